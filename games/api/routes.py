"""The HTTP API, version 1. docs/interface.md describes it."""

import codecs
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts import guests, tokens
from accounts.limits import address_of
from accounts.models import Player
from accounts.names import clean_name
from games import codes, tables
from games.api.answers import Code, Done, Error, Ladder, LadderStage, Seated, Token
from games.api.description import View as View
from games.api.description import describe, methods_of, operations_of
from games.api.record import Record, record_of
from games.ladder import climbing
from games.ladder.progress import progress_of
from games.live.identity import bearer_token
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
from games.wording import explain, objection

T = TypeVar("T")

FORBIDDEN = {Refusal.NOT_HOST, Refusal.NOT_SEATED, Refusal.REMOVED, Refusal.ACCOUNTS_ONLY}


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

    def __post_init__(self) -> None:
        for field, found in objections(self.setup, self.seats).items():
            raise ValueError(f"`{field}`: {objection(found)}")
        if len(self.bots) >= self.seats:
            raise ValueError("`bots` may fill every seat but the host's")
        if self.rated:
            raise ValueError("a program cannot sit at a `rated` table")

    @property
    def setup(self) -> Setup:
        return setup_for(**{name: getattr(self, name) for name in Setup._fields})


class HeadStart(msgspec.Struct):
    seat: Annotated[int, msgspec.Meta(ge=0)]
    ms: Annotated[int, msgspec.Meta(ge=0, le=MAX_HEAD_START_MS)]


class StartOptions(msgspec.Struct):
    fill: Level | None = None


class LongLink(msgspec.Struct):
    key: Annotated[str, msgspec.Meta(description="From a long link: it gives the real names")] = ""


class Unauthorized(Exception):
    pass


def error(status: int, code: str, message: object) -> JsonResponse:
    return JsonResponse(Error(error={"code": code, "message": str(message)}), status=status)


def endpoint(*methods: str) -> Callable[[View], View]:
    """Answers errors in JSON. Only tokens count here, never cookies, so CSRF does not apply."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def answer(request: HttpRequest, **kwargs: Any) -> JsonResponse:
            if methods and request.method not in methods:
                usual = " or ".join(method for method in methods if method != "HEAD")
                response = error(405, "method_not_allowed", f"Use {usual}.")
                response["Allow"] = ", ".join(methods)
                return response
            try:
                return view(request, **kwargs)
            except Unauthorized:
                response = error(401, "unauthorized", _("Send a valid token as a Bearer token."))
                response["WWW-Authenticate"] = "Bearer"
                return response
            except Http404 as missing:
                return error(404, "not_found", missing)
            except ValidationError as invalid:
                return error(400, "invalid", " ".join(invalid.messages))
            except Refused as refused:
                status = 403 if refused.refusal in FORBIDDEN else 409
                return error(status, refused.refusal, explain(refused.refusal))

        vars(answer)["methods"] = methods
        return answer

    return decorate


def by_method(*views: View) -> View:
    """One route for endpoints that share a path."""
    chosen = {method: view for view in views for method in methods_of(view)}

    @endpoint(*chosen)
    def answer(request: HttpRequest, **kwargs: Any) -> JsonResponse:
        return chosen[request.method or ""](request, **kwargs)

    vars(answer)["operations"] = [each for view in views for each in operations_of(view)]
    return answer


def parse(body: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8).strip() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
        raise ValidationError(str(problem)[:200]) from None


def player_of(request: HttpRequest) -> Player:
    token = bearer_token(request)
    player = tokens.player_for(token) if token else None
    if player is None:
        raise Unauthorized
    return player


def _person(request: HttpRequest) -> Person:
    return tables.person_of(player_of(request), by_token=True)


def _person_at(request: HttpRequest, code: str) -> tuple[Person, str]:
    person = _person(request)
    game = codes.find_game(code, address_of(request), person.player)
    if game.rated:
        raise Refused(Refusal.ACCOUNTS_ONLY)
    return person, game.code


@describe("Make a guest, and get their token", Token, status=201, body=NewGuest, token="ignored")
@endpoint("POST")
def create_guest(request: HttpRequest) -> JsonResponse:
    name = clean_name(parse(request.body, NewGuest).name)
    guest = guests.create_guest(name, address_of(request))
    return JsonResponse(Token(token=tokens.issue(guest)), status=201)


@describe("Open a table, as its host", Code, status=201, body=NewTable)
@endpoint("POST")
def create_table(request: HttpRequest) -> JsonResponse:
    host = _person(request)
    asked = parse(request.body, NewTable)
    others = [*[None] * (asked.seats - 1 - len(asked.bots)), *asked.bots]
    code = tables.open_table(host, others, asked.setup, asked.seated, address=address_of(request))
    return JsonResponse(Code(code=code), status=201)


@describe(
    "Take a seat, or learn the one that you hold",
    Seated,
    errors={403: "removed accounts_only", 409: "table_full table_closed table_locked"},
)
@endpoint("POST")
def join(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    seat = tables.act(code, actions.Join(person)).seat_of(person.player)
    assert seat is not None
    return JsonResponse(Seated(seat=seat))


@describe(
    "Start the match",
    Done,
    body=StartOptions,
    errors={403: "not_host accounts_only", 409: "seats_empty already_started nobody_seated"},
)
@endpoint("POST")
def start(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    tables.act(code, actions.Start(person.player, parse(request.body, StartOptions).fill))
    return JsonResponse({})


@describe(
    "Give a seat a head start",
    Done,
    body=HeadStart,
    errors={403: "not_host", 409: "already_started casual_only"},
)
@endpoint("POST")
def head_start(request: HttpRequest, code: str) -> JsonResponse:
    host = _person(request).player
    code = codes.find_game(code, address_of(request), host).code
    asked = parse(request.body, HeadStart)
    try:
        tables.act(code, actions.SetHeadStart(host, asked.seat, asked.ms))
    except Refused as refused:
        if refused.refusal is Refusal.NO_SUCH_SEAT:
            raise ValidationError("`seat` must be one that is taken") from None
        raise
    return JsonResponse({})


@describe("Leave a table", Done, errors={403: "not_seated accounts_only"})
@endpoint("POST")
def leave(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    tables.act(code, actions.Leave(person.player))
    return JsonResponse({})


@describe(
    "Open the rematch, or get its code",
    Code,
    errors={403: "not_seated accounts_only", 409: "wrong_phase"},
)
@endpoint("POST")
def rematch(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    return JsonResponse(Code(code=tables.rematch(code, person, address_of(request))))


@describe("The record of a match", Record, query=LongLink, token="optional")
@endpoint("GET", "HEAD")
def match(request: HttpRequest, code: str) -> JsonResponse:
    player = player_of(request).pk if bearer_token(request) else None
    game = codes.find_game(code, address_of(request), player)
    access = access_to_match(game, player, key_in(request))
    return JsonResponse(record_of(game, access.hides_names))


@describe("Your progress on the ladder", Ladder)
@endpoint("GET", "HEAD")
def ladder(request: HttpRequest) -> JsonResponse:
    stages = [
        LadderStage(number=stage.number, game=stage.setup.game, state=state, stars=stars)
        for stage, state, stars in progress_of(_person(request).player).rungs
    ]
    return JsonResponse(Ladder(stages=stages))


@describe("Play a stage of the ladder", Code, status=201, errors={403: "locked"})
@endpoint("POST")
def begin_stage(request: HttpRequest, number: int) -> JsonResponse:
    person, stage = _person(request), climbing.find_stage(number)
    if climbing.is_locked(stage, person.player):
        return error(403, "locked", climbing.why_locked(stage))
    return JsonResponse(
        Code(code=tables.open_stage(person, stage, address_of(request))), status=201
    )


@endpoint()
def unknown(request: HttpRequest) -> JsonResponse:
    raise Http404(_("The API has no such route. Routes have no trailing slash."))
