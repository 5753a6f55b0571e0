"""Each game, and any setup, in the reader's language."""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext, ngettext_lazy, pgettext
from django.utils.translation import gettext_lazy as _

from games.definitions.games import DEFINITIONS
from games.definitions.parts import Definition, PageWords, TableWords
from games.rules.passing import PASSINGS, PassingName
from games.rules.setup import NO_LIMIT, EndingName, FalseCall, Setup, Signal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@cache
def _translated(words: tuple[str, ...], language: str) -> tuple[str, ...]:
    parted = (each.rpartition("|") for each in words)
    return tuple(
        pgettext(context, text) if context else gettext(text) for context, _, text in parted
    )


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


_RACE: "dict[Signal, StrOrPromise]" = {
    "loud": _("When anybody gets four of a kind, the last to press %(call)s is caught."),
    "quiet": _("When anybody gets four of a kind, the last to notice is caught."),
}
_LEAST_CAUGHT = ngettext_lazy(
    "One catch ends the match.",
    "Play until somebody is caught %(limit)d times: the least caught wins.",
    "limit",
)
_ENDING: "dict[EndingName, StrOrPromise]" = {
    "limit": _LEAST_CAUGHT,
    "tiebreak": _LEAST_CAUGHT,
    "knockout": ngettext_lazy(
        "Get caught once and you are out: the last one left wins.",
        "Get caught %(limit)d times and you are out: the last one left wins.",
        "limit",
    ),
    "points": ngettext_lazy(
        "The most points after one round wins.",
        "The most points after %(limit)d rounds wins.",
        "limit",
    ),
    "fours": ngettext_lazy(
        "There is one round: get four of a kind to win.",
        "Get four of a kind most often in %(limit)d rounds to win.",
        "limit",
    ),
}
_PASSING: "dict[PassingName, StrOrPromise]" = {
    "turns": _("Take turns to pass."),
    "together": _("Everybody passes at once."),
    "flow": _("Pass as fast as you can."),
}
_FALSE_CALL: "dict[FalseCall, StrOrPromise]" = {
    "free": _("Pressing too soon costs nothing."),
    "caught": _("Press too soon and you are caught."),
    "forfeit": _("Press too soon and you cannot get four in that round."),
}
_TIEBREAK = _("In a tie, whoever had four of a kind most often wins.")


def describe(setup: Setup) -> str:
    """Two short sentences, on a round and on the end. A house rule that they miss adds its own."""
    game = GAMES[setup.game]
    usual = game.definition.rules
    sentences = [_RACE[setup.signal] % {"call": game.table.call}, describe_ending(setup)]
    if setup.ending == "tiebreak" and (usual.ending != "tiebreak" or setup.limit == 1):
        sentences.append(str(_TIEBREAK))
    if setup.passing != usual.passing:
        sentences.append(str(_PASSING[setup.passing]))
    if setup.false_call != usual.false_call:
        sentences.append(str(_FALSE_CALL[setup.false_call]))
    return " ".join(sentences)


def describe_ending(setup: Setup) -> str:
    if setup.limit == NO_LIMIT and setup.ending == "fours":
        return gettext("Get four of a kind most often before time is up to win.")
    if setup.limit == NO_LIMIT:
        return gettext("The most points when time is up wins.")
    return _ENDING[setup.ending] % {"limit": setup.limit}
