"""Cards are two letters, a rank and a suit: "KS" is the king of spades."""

from typing import TypeAlias

Card: TypeAlias = str
Hand: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
HAND_SIZE = 4


def rank_of(card: Card) -> str:
    return card[0]


def has_four_of_a_kind(hand: Hand) -> bool:
    ranks = [rank_of(card) for card in hand]
    return any(ranks.count(rank) == len(SUITS) for rank in ranks)


def without(hand: Hand, card: Card) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
