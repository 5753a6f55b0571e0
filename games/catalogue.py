"""How the games are offered: each one's line, length and picture, and any setup in plain words."""

from typing import TYPE_CHECKING, NamedTuple

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.rules.passing import PASSINGS, PassingName
from games.rules.setup import PRESETS, EndingName, FalseCall, GameName, Setup, Signal
from games.wording import GAME_NAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Entry(NamedTuple):
    key: GameName
    line: "StrOrPromise"
    minutes: int
    """Of a usual match at four seats."""

    @property
    def name(self) -> str:
        return str(GAME_NAMES[self.key])

    @property
    def picture(self) -> str:
        return static(f"site/games/{self.key}.svg")

    @property
    def rules_url(self) -> str:
        return reverse("game_rules", args=[self.key])

    @property
    def most_seats(self) -> int:
        return PASSINGS[PRESETS[self.key].passing].most_seats


GAMES: dict[GameName, Entry] = {
    entry.key: entry
    for entry in (
        Entry("sleep", _("Take turns, stay alert, and don’t be the last one awake."), 7),
        Entry("pig", _("Somebody has a finger on their nose. Have you noticed?"), 3),
        Entry("spoons", _("Pass as fast as you can. There is one spoon too few!"), 2),
        Entry("donkey", _("Loud and silly. Slap the table, or be the donkey."), 3),
    )
}

_PASSING: "dict[PassingName, StrOrPromise]" = {
    "turns": _("Take turns to pass a card"),
    "together": _("Pass cards all at the same time"),
    "flow": _("Pass cards as fast as you can"),
}
_SIGNAL: "dict[Signal, StrOrPromise]" = {
    "loud": _("until somebody with four of a kind calls out"),
    "quiet": _("until somebody with four of a kind makes a silent sign"),
}
_FALSE_CALL: "dict[FalseCall, StrOrPromise]" = {
    "free": _("the last to follow is caught"),
    "caught": _("the last to follow is caught, and so is anybody who goes too early"),
}
_ENDING: "dict[EndingName, StrOrPromise]" = {
    "limit": ngettext_lazy(
        "The first catch ends the match, and everybody else wins.",
        "When somebody has been caught %(limit)d times, whoever was caught least wins.",
        "limit",
    ),
    "tiebreak": ngettext_lazy(
        "The first catch ends the match, and among the others four of a kind wins.",
        "When somebody has been caught %(limit)d times, whoever was caught least wins; "
        "a tie goes to whoever had four of a kind most often.",
        "limit",
    ),
    "knockout": ngettext_lazy(
        "Get caught once and you are out: the last one left wins.",
        "Get caught %(limit)d times and you are out: the last one left wins.",
        "limit",
    ),
    "points": ngettext_lazy(
        "The most points after one round wins: "
        "3 for four of a kind, none if you are caught, and otherwise 1.",
        "The most points after %(limit)d rounds wins: "
        "3 for four of a kind, none if you are caught, and otherwise 1.",
        "limit",
    ),
}


def describe(setup: Setup) -> str:
    """Two sentences, on a round and on the end. They follow the rules, whatever the game's name."""
    a_round = f"{_PASSING[setup.passing]} {_SIGNAL[setup.signal]}: {_FALSE_CALL[setup.false_call]}."
    return f"{a_round} {describe_ending(setup)}"


def describe_ending(setup: Setup) -> str:
    return _ENDING[setup.ending] % {"limit": setup.limit}
