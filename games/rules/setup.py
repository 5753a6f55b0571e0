"""What is played at a table. A game is a preset of four rules, and any combination can be had."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from games.definitions.games import DEFINITIONS
from games.definitions.parts import EndingName as EndingName
from games.definitions.parts import FalseCall as FalseCall
from games.definitions.parts import Signal as Signal

from .decks import Deck
from .passing import PASSINGS, PassingName

MIN_SEATS, MAX_SEATS = 2, 8
MIN_LIMIT, MAX_LIMIT = 1, 10
NO_LIMIT = 0
"""Of a match that is played for a time. Nobody can choose it, and the interface says null."""
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 5, 60
TURN_SECONDS = PASSINGS["turns"].turn_seconds

if TYPE_CHECKING:
    GameName: TypeAlias = str
else:
    GameName = Literal[tuple(game.key for game in DEFINITIONS)]  # For whatever checks input.

OWN_LIMITS: dict[EndingName, int] = {"points": 10, "fours": 8}
"""Where the limit does not count catches, a game's usual one would make no sense."""

FOR_LEARNING: dict[str, Any] = {"ending": "fours", "false_call": "forfeit", "turn_seconds": 15}
"""With a learning deck, unless set: knowing must pay more than speed."""

HOUSE_RULES = ("passing", "signal", "false_call", "ending", "limit", "turn_seconds", "no_drumming")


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
    deck: Deck | None = None
    """`None` for the ordinary cards."""

    @property
    def learning(self) -> bool:
        return self.deck is not None and self.deck.learning

    @property
    def rules(self) -> tuple[PassingName, Signal, FalseCall, EndingName]:
        return self.passing, self.signal, self.false_call, self.ending

    @property
    def is_preset(self) -> bool:
        return self.rules == PRESETS[self.game].rules

    @property
    def has_house_rules(self) -> bool:
        """The rules that come with a learning deck are not the host's doing."""
        return self.rules != setup_for(self.game, deck=self.deck).rules

    def enforced(self) -> "Setup":
        """With a rating at stake nobody may drum, nor sit on a turn until the table expires."""
        if not self.rated:
            return self
        seconds = self.turn_seconds or PASSINGS[self.passing].turn_seconds
        return self._replace(no_drumming=True, turn_seconds=seconds)


PRESETS: dict[GameName, Setup] = {
    game.key: Setup(
        game=game.key,
        turn_seconds=PASSINGS[game.rules.passing].turn_seconds,
        **game.rules._asdict(),
    )
    for game in DEFINITIONS
}


def setup_for(game: GameName = "sleep", **chosen: Any) -> Setup:
    """A game with house rules. What is left out, or `None`, follows from the rest."""
    chosen = {name: value for name, value in chosen.items() if value is not None}
    if "deck" in chosen and chosen["deck"].learning:
        chosen = FOR_LEARNING | chosen
    setup = PRESETS[game]._replace(**chosen)
    return setup._replace(
        limit=chosen.get("limit", OWN_LIMITS.get(setup.ending, setup.limit)),
        turn_seconds=chosen.get("turn_seconds", PASSINGS[setup.passing].turn_seconds),
    )


def choices_for(setup: Setup) -> dict[str, Any]:
    """The fewest choices that give this setup with its deck. All else follows the game."""
    chosen: dict[str, Any] = {"game": setup.game, "public": setup.public, "rated": setup.rated}
    # In this order, since the game's own limit and clock depend on the rules before them.
    for name in HOUSE_RULES:
        if getattr(setup_for(**chosen, deck=setup.deck).enforced(), name) != getattr(setup, name):
            chosen[name] = getattr(setup, name)
    return chosen


class Objection(Enum):
    SEATS_OUT_OF_RANGE = auto()
    TOO_MANY_FOR_TURNS = auto()
    LIMIT_OUT_OF_RANGE = auto()
    CLOCK_OUT_OF_RANGE = auto()
    RATED_HOUSE_RULES = auto()
    RATED_DECK = auto()
    TOO_FEW_SETS = auto()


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
    if setup.deck and setup.deck.sets_in_play <= seats:
        found["deck"] = Objection.TOO_FEW_SETS
    if setup.rated and setup.deck:
        found["rated"] = Objection.RATED_DECK
    elif setup.rated and not setup.is_preset:
        found["rated"] = Objection.RATED_HOUSE_RULES
    return found
