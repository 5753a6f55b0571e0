"""Cards are two letters, a rank and a suit: "KS" is the king of spades."""

from typing import TypeAlias

Card: TypeAlias = str
Hand: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
HIGHEST_FIRST = "AKQJT98765432"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
HAND_SIZE = 4


def rank_of(card: Card) -> str:
    return card[0]


def has_four_of_a_kind(hand: Hand) -> bool:
    ranks = [rank_of(card) for card in hand]
    return any(ranks.count(rank) == len(SUITS) for rank in ranks)


def odd_one_out(hand: Hand) -> Card:
    """The card that matches fewest others. Of several, the last to arrive."""
    ranks = [rank_of(card) for card in hand]
    return min(reversed(hand), key=lambda card: ranks.count(rank_of(card)))


def without(hand: Hand, card: Card) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
