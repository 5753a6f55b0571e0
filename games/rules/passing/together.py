"""Everybody chooses one of four cards, and with the last choice all move at once: a beat."""

from ..cards import Card, without
from ..round import Round
from .policy import Passing, restocked

BEAT_LIMIT = 50
FEWEST_RANKS = 5


class Together(Passing):
    def ranks_for(self, players: int) -> int:
        return max(FEWEST_RANKS, players + 1)

    def lay_out(self, cards: Round) -> Round:
        return cards._replace(chosen=(None,) * len(cards.hands))

    def owing(self, cards: Round) -> list[int]:
        return [n for n, card in enumerate(cards.chosen) if card is None and n not in cards.out]

    def give(self, cards: Round, seat: int, card: Card, racing: bool = False) -> Round:
        cards = cards._replace(
            chosen=(*cards.chosen[:seat], card, *cards.chosen[seat + 1 :]),
            given=cards.given + card,
            movers=f"{cards.movers}{seat}",
        )
        return cards if racing or self.owing(cards) else _beat(cards)

    def is_spent(self, cards: Round) -> bool:
        return cards.passes >= BEAT_LIMIT * len(cards.ring)


def _beat(cards: Round) -> Round:
    leaving = [card for seat in cards.ring if (card := cards.chosen[seat])]
    stock, discards = restocked(cards, cards.stock, (*cards.discards, leaving[-1]))
    hands = list(cards.hands)
    for seat, given, taken in zip(cards.ring, leaving, [stock[0], *leaving[:-1]], strict=True):
        hands[seat] = (*without(hands[seat], given), taken)
    return cards._replace(
        hands=tuple(hands), stock=stock[1:], discards=discards, chosen=(None,) * len(hands)
    )
