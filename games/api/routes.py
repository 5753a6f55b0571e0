"""The HTTP API, version 1. docs/interface.md describes it."""

from typing import Annotated, TypedDict

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts import guests, tokens
from accounts.limits import address_of
from accounts.refusals import Declined
from games import codes, tables
from games.api.record import Record, record_of
from games.decks import library
from games.records.private_names import access_to_match, key_in
from games.rules import actions
from games.rules.passing import PassingName
from games.rules.refusals import Refusal, Refused
from games.rules.setup import (
    MAX_LIMIT,
    MAX_SEATS,
    MIN_LIMIT,
    MIN_SEATS,
    EndingName,
    FalseCall,
    GameName,
    Setup,
    Signal,
    objections,
    setup_for,
)
from games.rules.table import MAX_HEAD_START_MS, Level, Person
from games.tables import companions
from games.web import refusals
from games.web.endpoints import Code, Done, endpoint, parse, player_of
from games.wording import objection


def _between(least: int, most: int) -> msgspec.Meta:
    """For the schema alone: `objections` checks these, in better words than msgspec's."""
    return msgspec.Meta(extra_json_schema={"minimum": least, "maximum": most})


class NewGuest(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(description="1 to 24 code points, once trimmed")]


class NewTable(msgspec.Struct):
    """What is left out, or null, is as the game has it."""

    seats: Annotated[int, _between(MIN_SEATS, MAX_SEATS)]
    limit: Annotated[int, _between(MIN_LIMIT, MAX_LIMIT)] | None = None
    bots: tuple[Level, ...] = ()
    turn_seconds: Annotated[int, msgspec.Meta(description="5 to 60, or 0 for no clock")] | None = (
        None
    )
    public: bool = False
    no_drumming: bool | None = None
    rated: Annotated[bool, msgspec.Meta(extra_json_schema={"const": False})] = False
    game: GameName = "sleep"
    passing: PassingName | None = None
    signal: Signal | None = None
    false_call: FalseCall | None = None
    ending: EndingName | None = None
    seated: bool = True
    deck: Annotated[str, msgspec.Meta(description="A deck's code")] | None = None

    def checked_setup(self) -> Setup:
        chosen = {name: getattr(self, name) for name in Setup._fields}
        if self.deck is not None:
            chosen["deck"] = library.for_table(self.deck, public=self.public)
        setup = setup_for(**chosen)
        for field, found in objections(setup, self.seats).items():
            raise ValidationError(f"`{field}`: {objection(found)}")
        if len(self.bots) >= self.seats:
            raise ValidationError("`bots` may fill every seat but the host's")
        if self.rated:
            raise ValidationError("a program cannot sit at a `rated` table")
        return setup


class HeadStart(msgspec.Struct):
    seat: Annotated[int, msgspec.Meta(ge=0)]
    ms: Annotated[int, msgspec.Meta(ge=0, le=MAX_HEAD_START_MS)]


class JoinOptions(msgspec.Struct):
    companion: (
        Annotated[str, msgspec.Meta(description="The name of somebody to seat on your screen")]
        | None
    ) = None


class StartOptions(msgspec.Struct):
    fill: Level | None = None


class LongLink(msgspec.Struct):
    key: Annotated[str, msgspec.Meta(description="From a long link: it gives the real names")] = ""


class Token(TypedDict):
    token: str


class Seated(TypedDict):
    seat: int


def _person(request: HttpRequest) -> Person:
    return tables.person_of(player_of(request), by_token=True)


def _person_at(request: HttpRequest, code: str) -> tuple[Person, str]:
    person = _person(request)
    game = codes.find_game(code, address_of(request), person.player)
    if game.rated:
        raise Refused(Refusal.ACCOUNTS_ONLY)
    return person, game.code


@endpoint(
    "POST", "Make a guest, and get their token", Token, status=201, body=NewGuest, token="ignored"
)
def create_guest(request: HttpRequest) -> Token:
    guest = guests.create_guest(parse(request.body, NewGuest).name, address_of(request))
    return Token(token=tokens.issue(guest))


@endpoint("POST", "Open a table, as its host", Code, status=201, body=NewTable)
def create_table(request: HttpRequest) -> Code:
    host = _person(request)
    asked = parse(request.body, NewTable)
    setup = asked.checked_setup()
    others = [*[None] * (asked.seats - 1 - len(asked.bots)), *asked.bots]
    code = tables.open_table(host, others, setup, asked.seated, address=address_of(request))
    return Code(code=code)


@endpoint(
    "POST",
    "Take a seat for yourself or a companion, or learn the one that is held",
    Seated,
    body=JoinOptions,
    errors={
        403: "removed accounts_only not_seated",
        409: "table_full table_closed table_locked private_only too_many_companions seat_in_use "
        "screen_full",
    },
)
def join(request: HttpRequest, code: str) -> Seated:
    player, address = player_of(request), address_of(request)
    if (name := parse(request.body, JoinOptions).companion) is not None:
        code = codes.find_game(code, address, player.pk).code
        return Seated(seat=companions.seat(code, player, name, address, by_token=True))
    person, code = _person_at(request, code)
    seat = tables.act(code, actions.Join(person)).seat_of(person.player)
    assert seat is not None
    return Seated(seat=seat)


@endpoint(
    "POST",
    "Start the match",
    Done,
    body=StartOptions,
    errors={403: "not_host accounts_only", 409: "seats_empty already_started nobody_seated"},
)
def start(request: HttpRequest, code: str) -> Done:
    person, code = _person_at(request, code)
    tables.act(code, actions.Start(person.player, parse(request.body, StartOptions).fill))
    return {}


@endpoint(
    "POST",
    "Give a seat a head start",
    Done,
    body=HeadStart,
    errors={403: "not_host", 409: "already_started casual_only"},
)
def head_start(request: HttpRequest, code: str) -> Done:
    host = _person(request).player
    code = codes.find_game(code, address_of(request), host).code
    asked = parse(request.body, HeadStart)
    try:
        tables.act(code, actions.SetHeadStart(host, asked.seat, asked.ms))
    except Refused as refused:
        if refused.refusal is Refusal.NO_SUCH_SEAT:
            raise ValidationError("`seat` must be one that is taken") from None
        raise
    return {}


@endpoint("POST", "Leave a table", Done, errors={403: "not_seated accounts_only"})
def leave(request: HttpRequest, code: str) -> Done:
    person, code = _person_at(request, code)
    tables.act(code, actions.Leave(person.player))
    return {}


@endpoint(
    "POST",
    "Open the rematch, or get its code",
    Code,
    errors={403: "not_seated accounts_only", 409: "wrong_phase"},
)
def rematch(request: HttpRequest, code: str) -> Code:
    person, code = _person_at(request, code)
    return Code(code=tables.rematch(code, person, address_of(request)))


@endpoint("GET", "The record of a match", Record, query=LongLink, token="optional")
def match(request: HttpRequest, code: str) -> Record:
    player = player_of(request).pk if tokens.bearer_token(request) else None
    game = codes.find_game(code, address_of(request), player)
    access = access_to_match(game, player, key_in(request))
    return record_of(game, access.hides_names)


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    problem = _("The API has no such route. Routes have no trailing slash.")
    return refusals.answer(request, Declined(404, "not_found", problem))
