"""What a finished round shows of who knows which sets of a learning deck.

A seat has a *chance* at a set when it passes while holding two different fronts of it, and could
have done otherwise. The chance is *kept* unless at such a moment it passes a card of that set.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import Card, has_four_of_a_kind, rank_of
from .decks import deal_fronts, most_ranks
from .passing import PASSINGS
from .round import Round
from .setup import Setup
from .table import Conduct


class PlayedRound(NamedTuple):
    setup: Setup
    cards: Round
    """As the round ended."""
    conduct: tuple[Conduct, ...]
    """Only each seat's `automatic` and `forfeit` are read."""


class Chance(NamedTuple):
    seat: int
    set: int
    kept: bool


class _Moment(NamedTuple):
    """A pass at which a seat had a chance at one set."""

    seat: int
    set: int
    missed: tuple[Card, Card] | None
    """If it passed a card of the set: that card, and a different front that it still held."""


def chances_in(played: PlayedRound) -> list[Chance]:
    """One for a seat and a set at most, in order of seat and then of set."""
    kept: dict[tuple[int, int], bool] = {}
    for seat, number, missed in _moments(played):
        kept[seat, number] = kept.get((seat, number), True) and not missed
    return [Chance(seat, number, kept[seat, number]) for seat, number in sorted(kept)]


@lru_cache(maxsize=256)  # Every view of a result asks for it.
def missed_matches(played: PlayedRound) -> dict[int, tuple[Card, Card]]:
    """By seat, the last match that it passed away, which is the one that it may remember."""
    return {seat: missed for seat, _, missed in _moments(played) if missed}


def _moments(played: PlayedRound) -> Iterator[_Moment]:
    setup, ended, conduct = played
    if not (setup.deck and setup.deck.learning):
        return
    passing, fronts = PASSINGS[setup.passing], deal_fronts(setup.deck, ended.seed)
    seats, ranks, moves = len(ended.hands), most_ranks(setup.deck), ended.moves
    dealt = passing.deal(ended.number, ended.dealer, seats, ended.seed, ended.out, ranks)
    # A race only holds back a beat, after which nobody moves: so it changes no hand seen here.
    for (seat, passed), before in zip(moves, passing.replay(dealt, moves), strict=False):
        if not _is_own_choice(conduct[seat], before.passes):
            continue
        hand = before.hands[seat]
        groups = defaultdict(list)
        for card in hand:
            groups[rank_of(card)].append(card)
        if not (has_four_of_a_kind(hand) or any(len(group) == 1 for group in groups.values())):
            continue  # Any card would have broken up a match.
        for group in groups.values():
            if len({fronts[card] for card in group}) > 1:
                held = next(card for card in group if fronts[card] != fronts[passed])
                yield _Moment(seat, fronts[held][0], (passed, held) if passed in group else None)


def _is_own_choice(conduct: Conduct, move: int) -> bool:
    is_after_forfeit = conduct.forfeit is not None and move >= conduct.forfeit.passes
    return not is_after_forfeit and move not in conduct.automatic
