"""One card goes round, and only the seat on turn holds five."""

from ..cards import Card, without
from ..round import Round, left_of
from .policy import Passing, restocked, with_fifth_card

PASS_LIMIT = 200


class Turns(Passing):
    takes_turns = True
    most_seats = 6
    turn_seconds = 15

    def lay_out(self, cards: Round) -> Round:
        return with_fifth_card(cards)._replace(turn=cards.ring[0])

    def owing(self, cards: Round) -> list[int]:
        assert cards.turn is not None
        return [cards.turn]

    def give(self, cards: Round, seat: int, card: Card, racing: bool = False) -> Round:
        number, dealer, seed, old_hands, stock, discards, _, given, movers, out, _, _ = cards
        hands = list(old_hands)
        hands[seat] = without(hands[seat], card)
        arriving = card
        if seat == dealer:
            stock, discards = restocked(cards, stock, (*discards, card))
            arriving, stock = stock[0], stock[1:]
        taker = left_of(seat, len(hands), out)
        hands[taker] += (arriving,)
        given, movers = given + card, f"{movers}{seat}"
        return Round(number, dealer, seed, tuple(hands), stock, discards, taker, given, movers, out)

    def is_spent(self, cards: Round) -> bool:
        return cards.passes >= PASS_LIMIT

    def count_named_by(self, cards: Round, seat: int) -> int:
        return cards.passes
