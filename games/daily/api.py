"""The daily game in the HTTP API. docs/interface.md describes it."""

import datetime
from typing import TypedDict

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.limits import address_of
from games import days, tables
from games.daily import playing
from games.daily.streaks import streak
from games.daily.tries import tries_of
from games.web.endpoints import Code, Existing, endpoint, parse, player_of


class DailyDate(msgspec.Struct):
    date: datetime.date


class DailyTry(TypedDict):
    date: datetime.date
    code: str
    points: int | None


class Daily(TypedDict):
    streak: int
    days: list[DailyTry]


@endpoint("GET", "Your daily games, and your streak", Daily)
def daily(request: HttpRequest) -> Daily:
    tries = tries_of(player_of(request).pk)
    return Daily(
        # A program has no time zone, so it has missed a day only when that is over everywhere.
        streak=streak(tries, days.earliest_today()),
        days=[
            DailyTry(date=day, code=each.code, points=each.points) for day, each in tries.items()
        ],
    )


@endpoint(
    "POST", "Play the daily game, or get its code", Code, 201, body=DailyDate, repeatable=True
)
def begin_daily(request: HttpRequest) -> Code | Existing:
    person = tables.person_of(player_of(request), by_token=True)
    day = parse(request.body, DailyDate).date
    if not days.is_today_somewhere(day):
        raise ValidationError("`date` must be today somewhere on Earth")
    code, is_new = playing.begin(person, day, address_of(request))
    return Code(code=code) if is_new else Existing(Code(code=code))
