"""The short answers of the HTTP API. Those of a record or a list are beside their code."""

from typing import TypedDict

from games.ladder.progress import State
from games.rules.setup import GameName


class Done(TypedDict):
    pass


class Token(TypedDict):
    token: str


class Code(TypedDict):
    code: str


class Seated(TypedDict):
    seat: int


class LadderStage(TypedDict):
    number: int
    game: GameName
    state: State
    stars: int


class Ladder(TypedDict):
    stages: list[LadderStage]


class Problem(TypedDict):
    code: str
    message: str


class Error(TypedDict):
    error: Problem
