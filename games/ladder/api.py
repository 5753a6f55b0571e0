"""The ladder in the HTTP API. docs/interface.md describes it."""

from typing import TypedDict

from django.http import HttpRequest

from accounts.limits import address_of
from games import tables
from games.ladder import climbing
from games.ladder.progress import State, progress_of
from games.rules.setup import GameName
from games.web.endpoints import Code, endpoint, player_of


class LadderStage(TypedDict):
    number: int
    game: GameName
    state: State
    stars: int


class Ladder(TypedDict):
    stages: list[LadderStage]


@endpoint("GET", "Your progress on the ladder", Ladder)
def ladder(request: HttpRequest) -> Ladder:
    stages = [
        LadderStage(number=stage.number, game=stage.setup.game, state=state, stars=stars)
        for stage, state, stars in progress_of(player_of(request).pk).rungs
    ]
    return Ladder(stages=stages)


@endpoint("POST", "Play a stage of the ladder", Code, status=201, errors={403: "locked"})
def begin_stage(request: HttpRequest, number: int) -> Code:
    person = tables.person_of(player_of(request), by_token=True)
    stage = climbing.find_stage(number)
    climbing.require_open(stage, person.player)
    return Code(code=climbing.open_stage(person, stage, address_of(request)))
