"""One card goes round, and only the seat on turn holds five."""

from collections.abc import Iterator

from ..cards import DECK, Card, without
from ..round import Round, left_of, split_cards
from .policy import Passing, four_each, restocked, with_fifth_card

PASS_LIMIT = 200


def deal(number: int, dealer: int, seats: int, seed: str, out: tuple[int, ...] = ()) -> Round:
    cards = four_each(DECK, number, dealer, seats, seed, out)
    return with_fifth_card(cards)._replace(turn=cards.ring[0])


def give(before: Round, card: Card) -> Round:
    """The seat on turn gives `card`, which it must hold, to its left or to the discards."""
    number, dealer, seed, old_hands, stock, discards, giver, given, movers, out, _, _ = before
    assert giver is not None
    hands = list(old_hands)
    hands[giver] = without(hands[giver], card)
    arriving = card
    if giver == dealer:
        stock, discards = restocked(before, stock, (*discards, card))
        arriving, stock = stock[0], stock[1:]
    taker = left_of(giver, len(hands), out)
    hands[taker] += (arriving,)
    given, movers = given + card, f"{movers}{giver}"
    return Round(number, dealer, seed, tuple(hands), stock, discards, taker, given, movers, out)


def replay(number: int, dealer: int, seats: int, seed: str, given: str) -> Iterator[Round]:
    """The round as dealt, and then after each pass. With nobody out, the cards alone tell it."""
    cards = deal(number, dealer, seats, seed)
    yield cards
    for card in split_cards(given):
        cards = give(cards, card)
        yield cards


class Turns(Passing):
    takes_turns = True
    most_seats = 6
    turn_seconds = 15

    deal = staticmethod(deal)

    def owing(self, cards: Round) -> list[int]:
        assert cards.turn is not None
        return [cards.turn]

    def give(self, cards: Round, seat: int, card: Card, racing: bool = False) -> Round:
        return give(cards, card)

    def is_spent(self, cards: Round) -> bool:
        return cards.passes >= PASS_LIMIT

    def count_named_by(self, cards: Round, seat: int) -> int:
        return cards.passes
