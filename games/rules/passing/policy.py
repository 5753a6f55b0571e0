"""What the rest of the rules asks of a way of passing, and what the ways share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from .. import chance
from ..cards import HAND_SIZE, HIGHEST_FIRST, RANKS, SUITS, Card
from ..round import Round, ring_of


class Passing(ABC):
    takes_turns = False
    most_seats = 8
    turn_seconds = 5
    """The turn clock, unless the host sets another."""

    def deal(
        self,
        number: int,
        dealer: int,
        seats: int,
        seed: str,
        out: tuple[int, ...] = (),
        most_ranks: int = len(RANKS),
    ) -> Round:
        pack = self.pack(seats - len(out), most_ranks)
        return self.lay_out(_four_each(pack, number, dealer, seats, seed, out))

    def pack(self, players: int, most_ranks: int = len(RANKS)) -> list[Card]:
        """The highest ranks. `most_ranks` is lower for a deck with few sets."""
        ranks = HIGHEST_FIRST[: min(most_ranks, self.ranks_for(players))]
        return [rank + suit for rank in ranks for suit in SUITS]

    def ranks_for(self, players: int) -> int:
        return len(RANKS)

    @abstractmethod
    def lay_out(self, cards: Round) -> Round:
        """Finish a deal in which each seat has four cards."""

    @abstractmethod
    def owing(self, cards: Round) -> list[int]:
        """The seats that owe a card, ascending."""

    @abstractmethod
    def give(self, cards: Round, seat: int, card: Card, racing: bool = False) -> Round:
        """A seat that owes a card gives one that it holds. `racing`: somebody has called."""

    @abstractmethod
    def is_spent(self, cards: Round) -> bool:
        """Whether it has gone on so long that the race opens by itself."""

    def count_named_by(self, cards: Round, seat: int) -> int:
        """What a pass gives as its `passes`, so that a late or repeated one is known."""
        return cards.passes_by(seat)

    def upcoming(self, cards: Round, seat: int) -> Card | None:
        """The card that a seat will draw next, where it may know."""
        return None

    def replay(
        self, cards: Round, moves: Iterable[tuple[int, Card]], race_after: int | None = None
    ) -> Iterator[Round]:
        """The round as dealt, and then after each move."""
        yield cards
        for seat, card in moves:
            racing = race_after is not None and cards.passes >= race_after
            cards = self.give(cards, seat, card, racing)
            yield cards


def _four_each(
    pack: Sequence[Card], number: int, dealer: int, seats: int, seed: str, out: tuple[int, ...]
) -> Round:
    stock = chance.shuffled(seed, "deal", pack)
    hands: list[tuple[Card, ...]] = [()] * seats
    for seat in sorted(ring_of(dealer, seats, out)):
        hands[seat], stock = stock[:HAND_SIZE], stock[HAND_SIZE:]
    return Round(number, dealer, seed, tuple(hands), stock, (), None, "", out=out)


def with_fifth_card(cards: Round) -> Round:
    """The first player draws from the stock."""
    hands = list(cards.hands)
    hands[cards.ring[0]] += cards.stock[:1]
    return cards._replace(hands=tuple(hands), stock=cards.stock[1:])


def restocked(
    cards: Round, stock: tuple[Card, ...], discards: tuple[Card, ...]
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The stock and the discards, which are shuffled into a new stock if that is empty."""
    if stock:
        return stock, discards
    return chance.shuffled(cards.seed, f"stock/{cards.passes}", discards), ()
