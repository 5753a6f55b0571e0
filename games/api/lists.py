"""The API's lists: the public tables, and one's own matches."""

from datetime import datetime
from typing import Annotated, Literal, TypedDict, cast

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.views.decorators.cache import cache_control

from games.api.record import Heading, RecordedSeat, heading_of, seat_of
from games.history.own_matches import seats_of
from games.models import Game, Seat
from games.rules.table import Level
from games.tables.public_list import PublicList, Reader
from games.web.endpoints import (
    endpoint,
    player_of,
)

MATCHES_A_PAGE = 50

Outcome = Literal["won", "shared", "lost", "abandoned"]


class ListedSeat(TypedDict):
    name: str
    bot: Level | None


class ListedTable(Heading):
    rated: bool
    joinable: bool
    seats: list[ListedSeat | None]


class PublicTables(TypedDict):
    tables: list[ListedTable]


class OwnMatch(Heading):
    rated: bool
    started_at: Annotated[datetime, msgspec.Meta(tz=True)] | None
    you: int
    outcome: Outcome | None
    seats: list[RecordedSeat | None]


class OwnMatches(TypedDict):
    matches: list[OwnMatch]
    count: int
    next_page: int | None


class Paging(msgspec.Struct):
    page: Annotated[int, msgspec.Meta(ge=1)] = 1


@endpoint("GET", "The public tables, as on the home page", PublicTables, token="ignored")
def public_tables(request: HttpRequest) -> PublicTables:
    listed = PublicList()
    offers = listed.offers_to(Reader())
    tables = [_listed(listed.tables[place], way != "watch") for place, way in offers]
    return PublicTables(tables=tables)


def _listed(game: Game, joinable: bool) -> ListedTable:
    seats: list[ListedSeat | None] = [
        {"name": seat.name, "bot": Level(seat.bot) if seat.bot else None} if seat else None
        for seat in _by_number(game)
    ]
    return {**heading_of(game), "rated": game.rated, "joinable": joinable, "seats": seats}


@cache_control(private=True, no_cache=True)
@endpoint("GET", "Your matches: those in play, and then the newest first", OwnMatches, query=Paging)
def own_matches(request: HttpRequest) -> OwnMatches:
    seats = seats_of(player_of(request))
    try:
        page = msgspec.convert(request.GET.dict(), Paging, strict=False).page
    except msgspec.ValidationError as problem:
        raise ValidationError(str(problem)) from None
    count = seats.count()
    first, end = (min(count, number * MATCHES_A_PAGE) for number in (page - 1, page))
    shown = seats.select_related("game").prefetch_related("game__seats")[first:end]
    matches, next_page = list(map(_own, shown)), page + 1 if end < count else None
    return OwnMatches(matches=matches, count=count, next_page=next_page)


def _own(own: Seat) -> OwnMatch:
    return {
        **heading_of(own.game),
        "rated": own.game.rated,
        "started_at": own.game.started_at,
        "you": own.number,
        "outcome": cast(Outcome, own.outcome) or None,
        "seats": [seat_of(seat, seat.caught) if seat else None for seat in _by_number(own.game)],
    }


def _by_number(game: Game) -> list[Seat | None]:
    taken = {seat.number: seat for seat in game.seats.all()}
    return [taken.get(number) for number in range(game.size)]
