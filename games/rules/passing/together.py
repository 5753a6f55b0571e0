"""Everybody chooses one of four cards, and with the last choice all move at once: a beat."""

from ..cards import SUITS, Card, without
from ..round import Round
from .policy import Passing, four_each, restocked

BEAT_LIMIT = 50
HIGHEST_FIRST = "AKQJT98765432"
FEWEST_RANKS = 5


def pack_for(players: int) -> list[Card]:
    return [r + suit for r in HIGHEST_FIRST[: max(FEWEST_RANKS, players + 1)] for suit in SUITS]


class Together(Passing):
    def deal(
        self, number: int, dealer: int, seats: int, seed: str, out: tuple[int, ...] = ()
    ) -> Round:
        cards = four_each(pack_for(seats - len(out)), number, dealer, seats, seed, out)
        return cards._replace(chosen=(None,) * seats)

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
