"""What is played at a table. A game is a preset of four rules, and any combination can be had."""

from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeAlias

from .passing import PASSINGS, PassingName

MIN_SEATS, MAX_SEATS = 2, 8
MIN_LIMIT, MAX_LIMIT = 1, 10
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 5, 60
TURN_SECONDS = PASSINGS["turns"].turn_seconds

GameName: TypeAlias = Literal["sleep", "pig", "spoons", "donkey"]
Signal: TypeAlias = Literal["loud", "quiet"]
FalseCall: TypeAlias = Literal["free", "caught"]
EndingName: TypeAlias = Literal["limit", "tiebreak", "knockout", "points"]

OWN_LIMITS: dict[EndingName, int] = {"points": 10}
"""Where the limit does not count catches, a game's usual one would make no sense."""


class Setup(NamedTuple):
    limit: int = 3
    turn_seconds: int = TURN_SECONDS
    public: bool = False
    no_drumming: bool = False
    rated: bool = False
    game: GameName = "sleep"
    passing: PassingName = "turns"
    signal: Signal = "loud"
    false_call: FalseCall = "free"
    ending: EndingName = "limit"

    @property
    def rules(self) -> tuple[PassingName, Signal, FalseCall, EndingName]:
        return self.passing, self.signal, self.false_call, self.ending

    @property
    def is_preset(self) -> bool:
        return self.rules == PRESETS[self.game].rules

    def enforced(self) -> "Setup":
        """With a rating at stake nobody may drum, nor sit on a turn until the table expires."""
        if not self.rated:
            return self
        seconds = self.turn_seconds or PASSINGS[self.passing].turn_seconds
        return self._replace(no_drumming=True, turn_seconds=seconds)


def _preset(
    game: GameName,
    passing: PassingName,
    signal: Signal,
    false_call: FalseCall,
    ending: EndingName,
    limit: int,
    no_drumming: bool = False,
) -> Setup:
    seconds = PASSINGS[passing].turn_seconds
    return Setup(
        limit, seconds, False, no_drumming, False, game, passing, signal, false_call, ending
    )


PRESETS: dict[GameName, Setup] = {
    preset.game: preset
    for preset in (
        _preset("sleep", "turns", "loud", "free", "limit", 3),
        _preset("pig", "together", "quiet", "caught", "knockout", 3),
        _preset("spoons", "flow", "quiet", "caught", "knockout", 1),
        _preset("donkey", "together", "loud", "free", "tiebreak", 6, no_drumming=True),
    )
}


def setup_for(game: GameName = "sleep", **chosen: Any) -> Setup:
    """A game with house rules. What is left out, or `None`, follows from the rest."""
    chosen = {name: value for name, value in chosen.items() if value is not None}
    setup = PRESETS[game]._replace(**chosen)
    return setup._replace(
        limit=chosen.get("limit", OWN_LIMITS.get(setup.ending, setup.limit)),
        turn_seconds=chosen.get("turn_seconds", PASSINGS[setup.passing].turn_seconds),
    )


class Objection(Enum):
    SEATS_OUT_OF_RANGE = auto()
    TOO_MANY_FOR_TURNS = auto()
    LIMIT_OUT_OF_RANGE = auto()
    CLOCK_OUT_OF_RANGE = auto()
    RATED_HOUSE_RULES = auto()


def objections(setup: Setup, seats: int) -> dict[str, Objection]:
    """What is wrong with a setup, by the field to correct."""
    found = {}
    if not MIN_SEATS <= seats <= MAX_SEATS:
        found["seats"] = Objection.SEATS_OUT_OF_RANGE
    elif seats > PASSINGS[setup.passing].most_seats:
        found["seats"] = Objection.TOO_MANY_FOR_TURNS
    if not MIN_LIMIT <= setup.limit <= MAX_LIMIT:
        found["limit"] = Objection.LIMIT_OUT_OF_RANGE
    if setup.turn_seconds and not MIN_TURN_SECONDS <= setup.turn_seconds <= MAX_TURN_SECONDS:
        found["turn_seconds"] = Objection.CLOCK_OUT_OF_RANGE
    if setup.rated and not setup.is_preset:
        found["rated"] = Objection.RATED_HOUSE_RULES
    return found
