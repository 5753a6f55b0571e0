"""What the rules know of a deck: how many fronts each set has, and never a text or a picture.

They still deal "7C". A round's seed gives each rank a set, and each suit one of that set's fronts.
Stored rounds are replayed from their seeds, so what a seed gives may never change.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from . import chance
from .cards import HIGHEST_FIRST, RANKS, SUITS, Card

Front: TypeAlias = tuple[int, int]
"""A set of the deck, and a front of that set. Both count from 0."""


class Deck(NamedTuple):
    code: str
    version: int
    fronts: tuple[int, ...]
    """How many different fronts each set has. A set with 0 is left out at this table."""

    @property
    def learning(self) -> bool:
        return max(self.fronts, default=0) > 1

    @property
    def sets_in_play(self) -> int:
        return len(self.fronts) - self.fronts.count(0)


def most_ranks(deck: Deck | None) -> int:
    return min(deck.sets_in_play, len(RANKS)) if deck else len(RANKS)


@lru_cache(maxsize=1024)  # Every view of a round asks for it.
def deal_fronts(deck: Deck, seed: str) -> Mapping[Card, Front]:
    """For the largest pack that the deck allows. A smaller pack is the start of that one."""
    in_play = [number for number, count in enumerate(deck.fronts) if count]
    dealt = {}
    for rank, number in zip(HIGHEST_FIRST, chance.shuffled(seed, "sets", in_play), strict=False):
        fronts = chance.shuffled(seed, f"fronts/{rank}", range(deck.fronts[number]))
        for place, suit in enumerate(SUITS):
            dealt[rank + suit] = (number, fronts[place % len(fronts)])
    return dealt
