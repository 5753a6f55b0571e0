"""The cards of one round. A `passing` deals and moves them.

Always true: hands, piles, stock and discards hold each card of the pack once.
"""

from functools import cache
from typing import NamedTuple

from .cards import HAND_SIZE, Card, Hand


class Round(NamedTuple):
    number: int
    dealer: int
    seed: str
    hands: tuple[Hand, ...]
    """One for every seat, and empty for those that are out."""
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    turn: int | None
    """Where passing is by turns, the seat that holds five."""
    given: str
    """The card of each move so far, run together. With the seed, the moves replay the round."""
    movers: str = ""
    """The seat of each move, a digit each."""
    out: tuple[int, ...] = ()
    piles: tuple[Hand, ...] = ()
    """Where there are piles, the cards that wait for each seat, the next first."""
    chosen: tuple[Card | None, ...] = ()
    """Where cards move together, each seat's card for this beat."""

    @property
    def ring(self) -> tuple[int, ...]:
        return ring_of(self.dealer, len(self.hands), self.out)

    @property
    def passes(self) -> int:
        return len(self.given) // 2

    @property
    def moves(self) -> list[tuple[int, Card]]:
        return [(int(self.movers[n]), card) for n, card in enumerate(split_cards(self.given))]

    def passes_by(self, seat: int) -> int:
        return self.movers.count(str(seat))

    def given_by(self, seat: int) -> list[Card]:
        """What one seat has passed on, oldest first."""
        return [card for mover, card in self.moves if mover == seat]

    def taken_by(self, seat: int) -> list[Card]:
        """What has reached one seat's hand from its neighbour, oldest first."""
        place = self.ring.index(seat)
        if place == 0:
            return []  # It draws from the stock.
        still_held = bool(self.chosen and self.chosen[seat])
        arrived = len(self.hands[seat]) - HAND_SIZE + self.passes_by(seat) - still_held
        return self.given_by(self.ring[place - 1])[:arrived]


@cache
def ring_of(dealer: int, seats: int, out: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The seats in play, from the first player round to the dealer."""
    around = ((dealer + step) % seats for step in range(1, seats + 1))
    return tuple(seat for seat in around if seat not in out)


@cache
def left_of(seat: int, seats: int, out: tuple[int, ...] = ()) -> int:
    """The next seat in play."""
    return ring_of(seat, seats, out)[0]


def split_cards(given: str) -> list[Card]:
    return [given[start : start + 2] for start in range(0, len(given), 2)]
