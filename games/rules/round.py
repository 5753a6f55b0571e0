"""The cards of one round: the deal and the passing.

Always true: hands, stock and discards hold the 52 cards once each, and only `turn` holds five.
"""

from collections.abc import Iterator
from typing import NamedTuple

from . import chance
from .cards import DECK, HAND_SIZE, Card, Hand

PASS_LIMIT = 200


class Round(NamedTuple):
    number: int
    dealer: int
    seed: str
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    turn: int
    given: str
    """Every card passed so far, run together. With the seed, it replays the round."""

    @property
    def passes(self) -> int:
        return len(self.given) // 2

    def given_by(self, seat: int) -> list[Card]:
        """What one seat has passed on, oldest first."""
        seats = len(self.hands)
        return split_cards(self.given)[(seat - self.dealer - 1) % seats :: seats]


def split_cards(given: str) -> list[Card]:
    return [given[start : start + 2] for start in range(0, len(given), 2)]


def deal(number: int, dealer: int, seats: int, seed: str) -> Round:
    deck = chance.shuffled(seed, "deal", DECK)
    hands = [deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)]
    stock = deck[seats * HAND_SIZE :]
    first = (dealer + 1) % seats
    hands[first] += stock[:1]
    return Round(number, dealer, seed, tuple(hands), stock[1:], (), first, "")


def give(before: Round, card: Card) -> Round:
    """The seat on turn gives `card`, which it must hold, to its left or to the discards."""
    number, dealer, seed, old_hands, stock, discards, giver, given = before
    hands = list(old_hands)
    place = hands[giver].index(card)
    hands[giver] = hands[giver][:place] + hands[giver][place + 1 :]
    arriving = card
    if giver == dealer:
        discards += (card,)
        if not stock:
            stock, discards = chance.shuffled(seed, f"stock/{before.passes}", discards), ()
        arriving, stock = stock[0], stock[1:]
    taker = (giver + 1) % len(hands)
    hands[taker] += (arriving,)
    return Round(number, dealer, seed, tuple(hands), stock, discards, taker, given + card)


def replay(number: int, dealer: int, seats: int, seed: str, given: str) -> Iterator[Round]:
    """The round as dealt, and then after each pass."""
    cards = deal(number, dealer, seats, seed)
    yield cards
    for card in split_cards(given):
        cards = give(cards, card)
        yield cards
