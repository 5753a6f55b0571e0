"""The types of what the interface says of a tournament. `scoreboard` fills them in."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

import msgspec

from games.rules.deck_view import DeckView
from games.rules.setup import GameName
from gatherings.models.tournaments import Entrant, Tournament

Status: TypeAlias = Annotated[
    str, msgspec.Meta(extra_json_schema={"enum": Tournament.Status.values})
]
State: TypeAlias = Annotated[str, msgspec.Meta(extra_json_schema={"enum": Entrant.State.values})]


class HeatTable(TypedDict):
    code: str
    entrants: list[int]


class EntrantStanding(TypedDict):
    id: int
    name: str
    label: str
    face: int
    state: State
    score: float
    points: int
    place: int


class ListedName(TypedDict):
    id: int
    name: str


class SharedPart(TypedDict):
    status: Status
    heat: int
    heats: int
    game: GameName
    rounds: int | None
    minutes: int | None
    final: bool
    deck: DeckView | None
    generated_names: bool
    locked: bool
    held: bool
    attended: bool
    next_at: int | None
    heat_ends_at: int | None
    ends_at: int | None
    tables: list[HeatTable]
    in_play: list[str]
    rounds_played: dict[str, int]
    leaders: int
    standings: list[EntrantStanding]
    free: NotRequired[list[ListedName]]


class OwnPart(TypedDict):
    you: int | None
    table: str | None
    missing: NotRequired[list[str]]


class TournamentView(SharedPart, OwnPart):
    pass


class TournamentMessage(TournamentView):
    type: Literal["tournament"]
