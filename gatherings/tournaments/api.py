"""Tournaments in the HTTP API. docs/interface.md describes it."""

from typing import Annotated, TypedDict

import msgspec
from django.http import HttpRequest
from django.urls import path
from django.utils.translation import gettext as _

from accounts.limits import address_of
from accounts.models import Player
from accounts.tokens import bearer_token
from games.api.routes import LongLink
from games.api.socket_schemas import schema_routes
from games.decks import library
from games.records.private_names import key_in
from games.rules.setup import MAX_LIMIT, MIN_LIMIT, GameName
from games.web.endpoints import (
    Code,
    Done,
    endpoint,
    parse,
    player_of,
)
from gatherings import clock
from gatherings.groups.membership import group_of_member
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import entering, hooks, organising
from gatherings.tournaments.api_types import TournamentMessage, TournamentView
from gatherings.tournaments.forms import require_short_rounds
from gatherings.tournaments.private_names import access_of, read_scoreboard
from gatherings.tournaments.timetable import MAX_MINUTES, MIN_MINUTES


class NewTournament(msgspec.Struct):
    """What is left out, or null, has its default."""

    game: GameName | None = None
    heats: Annotated[int, msgspec.Meta(ge=1, le=Tournament.MAX_HEATS)] | None = None
    rounds: Annotated[int, msgspec.Meta(ge=MIN_LIMIT, le=MAX_LIMIT)] | None = None
    minutes: Annotated[int, msgspec.Meta(ge=MIN_MINUTES, le=MAX_MINUTES)] | None = None
    has_final: bool | None = msgspec.field(default=None, name="final")
    deck: Annotated[str, msgspec.Meta(description="A deck's code")] | None = None
    generated_names: bool | None = None
    group: str | None = None
    school_class: str | None = msgspec.field(default=None, name="class")

    def __post_init__(self) -> None:
        if self.minutes and (self.heats or self.rounds):
            raise ValueError(_("Send either minutes, or heats and rounds."))
        if self.minutes:
            require_short_rounds(self.game or Tournament.DEFAULT_GAME)


class PickedNames(msgspec.Struct):
    pupils: Annotated[list[int], msgspec.Meta(description="In a class game: one id, or two")] = []


class Entered(TypedDict):
    id: int


def _player_at(request: HttpRequest, code: str) -> tuple[Player, int]:
    player = player_of(request)
    return player, entering.find(code, player.pk, address_of(request)).pk


@endpoint(
    "POST",
    "Open a tournament, as its organiser",
    Code,
    status=201,
    body=NewTournament,
    errors={403: "not_member"},
)
def create(request: HttpRequest) -> Code:
    organiser = player_of(request)
    asked = msgspec.structs.asdict(parse(request.body, NewTournament))
    choices = {name: value for name, value in asked.items() if value is not None}
    if "deck" in choices:
        choices["deck"] = library.for_table(choices["deck"], public=False)
    if "school_class" in choices:
        code = choices.pop("school_class")
        opened = hooks.ask(hooks.opening_requested, organiser=organiser, code=code, choices=choices)
        return Code(code=opened.code)
    if "group" in choices:
        choices["group"] = group_of_member(choices["group"], organiser, address_of(request))
    return Code(code=organising.create(organiser, **choices).code)


@endpoint(
    "POST",
    "Enter a tournament",
    Entered,
    body=PickedNames,
    errors={403: "removed", 409: "tournament_full tournament_closed name_taken"},
)
def join(request: HttpRequest, code: str) -> Entered:
    player, address = player_of(request), address_of(request)
    found = entering.find(code, player.pk, address)
    if found.has_name_list and (names := parse(request.body, PickedNames).pupils):
        asked = {"key": found.pk, "player": player, "names": names, "address": address}
        return Entered(id=hooks.ask(hooks.names_picked, **asked, by_token=True).pk)
    return Entered(id=entering.join(found.pk, player, address, by_token=True).pk)


@endpoint("POST", "Leave a tournament", Done)
def leave(request: HttpRequest, code: str) -> Done:
    player, key = _player_at(request, code)
    entering.leave(key, player.pk)
    return {}


@endpoint(
    "POST", "Seat the first heat", Done, errors={403: "not_host", 409: "already_started too_few"}
)
def start(request: HttpRequest, code: str) -> Done:
    player, key = _player_at(request, code)
    organising.start(key, player.pk)
    return {}


@endpoint("POST", "Seat the next heat now", Done, errors={403: "not_host", 409: "wrong_phase"})
def next_heat(request: HttpRequest, code: str) -> Done:
    player, key = _player_at(request, code)
    organising.seat_now(key, player.pk)
    return {}


@endpoint("GET", "A tournament and its standings", TournamentView, query=LongLink, token="optional")
def tournament(request: HttpRequest, code: str) -> TournamentView:
    player = None if bearer_token(request) is None else player_of(request).pk
    found = entering.find(code, player, address_of(request))
    read = read_scoreboard(found, access_of(found, player, key_in(request)))
    return {**read.shared(clock.now()), **read.own(player)}


urlpatterns = [
    path("tournaments", create),
    path("tournaments/<code>", tournament),
    path("tournaments/<code>/join", join),
    path("tournaments/<code>/leave", leave),
    path("tournaments/<code>/start", start),
    path("tournaments/<code>/next", next_heat),
    *schema_routes("tournaments", TournamentMessage),
]
