"""The decks that come with the game.

A recorded match names its cards by their places in a deck, and players at one table read different
languages. So a deck has the same sets and fronts, in the same order, in every language and release.
"""

from django.utils.translation import pgettext_lazy

from games.decks.built_in import animals, arithmetic, clocks, counting, fractions
from games.decks.contents import Deck

_DECKS = {
    "animals": (pgettext_lazy("deck", "Animals"), animals.sets),
    "counting": (pgettext_lazy("deck", "Counting to 10"), counting.sets),
    "sums": (pgettext_lazy("deck", "Sums to 20"), arithmetic.sums),
    "times": (pgettext_lazy("deck", "Times tables"), arithmetic.times),
    "fractions": (pgettext_lazy("deck", "Fractions"), fractions.sets),
    "clocks": (pgettext_lazy("deck", "Clocks"), clocks.sets),
}
CODES: tuple[str, ...] = tuple(_DECKS)


def make(code: str) -> Deck:
    """In the active language."""
    name, sets = _DECKS[code]
    return Deck(code, version=1, name=str(name), sets=tuple(sets()), built_in=True)
