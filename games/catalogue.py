"""Each game, and any setup, in the reader's language."""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.definitions.games import DEFINITIONS
from games.definitions.parts import Definition, PageWords, TableWords
from games.rules.passing import PASSINGS, PassingName
from games.rules.setup import EndingName, FalseCall, Setup, Signal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@cache
def _translated(words: tuple[str, ...], language: str) -> tuple[str, ...]:
    return tuple(map(gettext, words))


class Entry(NamedTuple):
    definition: Definition

    @property
    def key(self) -> str:
        return self.definition.key

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def table(self) -> TableWords:
        return TableWords(*_translated(self.definition.table, get_language()))

    @property
    def pages(self) -> PageWords:
        return PageWords(*_translated(self.definition.pages, get_language()))

    @property
    def picture(self) -> str:
        return static(f"site/games/{self.key}.svg")

    @property
    def rules_url(self) -> str:
        return reverse("game_rules", args=[self.key])

    @property
    def most_seats(self) -> int:
        return PASSINGS[self.definition.rules.passing].most_seats


GAMES = {game.key: Entry(game) for game in DEFINITIONS}
GAME_NAMES = {game.key: _(game.table.name) for game in DEFINITIONS}


def for_the_table() -> dict[str, dict[str, Any]]:
    """For static/table/state/games.js. All games, since a host can switch in the lobby."""
    return {
        key: game.definition.art._asdict() | game.table._asdict() for key, game in GAMES.items()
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
