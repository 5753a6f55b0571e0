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
from games.api.record import record_of
from games.live import climbing, tables
from games.live.identity import bearer_token
from games.records import codes
from games.rules import actions
from games.rules.passing import PassingName
from games.rules.refusals import Refusal, Refused
from games.rules.setup import EndingName, FalseCall, GameName, Setup, Signal, objections, setup_for
from games.rules.table import MAX_HEAD_START_MS, Level, Person
from games.stats.ladder import progress_of
from games.wording import explain, objection

T = TypeVar("T")
View = Callable[..., JsonResponse]

FORBIDDEN = {Refusal.NOT_HOST, Refusal.NOT_SEATED, Refusal.REMOVED, Refusal.ACCOUNTS_ONLY}


class NewGuest(msgspec.Struct):
    name: str


class NewTable(msgspec.Struct):
    """What is left out, or null, is as the game has it."""

    seats: int
    limit: int | None = None
    bots: tuple[Level, ...] = ()
    turn_seconds: int | None = None
    public: bool = False
    no_drumming: bool | None = None
    rated: bool = False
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


class Unauthorized(Exception):
    pass


def error(status: int, code: str, message: object) -> JsonResponse:
    return JsonResponse({"error": {"code": code, "message": str(message)}}, status=status)


def endpoint(*methods: str) -> Callable[[View], View]:
    """Answers errors in JSON. Only tokens count here, never cookies, so CSRF does not apply."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def answer(request: HttpRequest, **kwargs: Any) -> JsonResponse:
            if methods and request.method not in methods:
                response = error(405, "method_not_allowed", f"Use {methods[0]}.")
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

        return answer

    return decorate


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


@endpoint("POST")
def create_guest(request: HttpRequest) -> JsonResponse:
    name = clean_name(parse(request.body, NewGuest).name)
    guest = guests.create_guest(name, address_of(request))
    return JsonResponse({"token": tokens.issue(guest)}, status=201)


@endpoint("POST")
def create_table(request: HttpRequest) -> JsonResponse:
    host = _person(request)
    asked = parse(request.body, NewTable)
    others = [*[None] * (asked.seats - 1 - len(asked.bots)), *asked.bots]
    code = tables.open_table(host, others, asked.setup, asked.seated)
    return JsonResponse({"code": code}, status=201)


@endpoint("POST")
def join(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    return JsonResponse({"seat": tables.act(code, actions.Join(person)).seat_of(person.player)})


@endpoint("POST")
def start(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    tables.act(code, actions.Start(person.player, parse(request.body, StartOptions).fill))
    return JsonResponse({})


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


@endpoint("POST")
def leave(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    tables.act(code, actions.Leave(person.player))
    return JsonResponse({})


@endpoint("POST")
def rematch(request: HttpRequest, code: str) -> JsonResponse:
    person, code = _person_at(request, code)
    return JsonResponse({"code": tables.rematch(code, person)})


@endpoint("GET", "HEAD")
def match(request: HttpRequest, code: str) -> JsonResponse:
    return JsonResponse(record_of(codes.find_game(code, address_of(request))))


@endpoint("GET", "HEAD")
def ladder(request: HttpRequest) -> JsonResponse:
    stages = [
        {"number": stage.number, "game": stage.setup.game, "state": state, "stars": stars}
        for stage, state, stars in progress_of(_person(request).player).rungs
    ]
    return JsonResponse({"stages": stages})


@endpoint("POST")
def begin_stage(request: HttpRequest, number: int) -> JsonResponse:
    person, stage = _person(request), climbing.find_stage(number)
    if climbing.is_locked(stage, person.player):
        return error(403, "locked", climbing.why_locked(stage))
    return JsonResponse({"code": tables.open_stage(person, stage)}, status=201)


@endpoint()
def unknown(request: HttpRequest) -> JsonResponse:
    raise Http404(_("The API has no such route. Routes have no trailing slash."))
