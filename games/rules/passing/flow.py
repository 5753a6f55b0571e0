"""Nobody waits for anybody: a passed card joins the next seat's pile."""

from ..cards import HAND_SIZE, Card, without
from ..round import Round, left_of
from .policy import Passing, restocked, with_fifth_card

PASSES_EACH = 50


class Flow(Passing):
    def lay_out(self, cards: Round) -> Round:
        return with_fifth_card(cards)._replace(piles=((),) * len(cards.hands))

    def owing(self, cards: Round) -> list[int]:
        return [seat for seat, hand in enumerate(cards.hands) if len(hand) > HAND_SIZE]

    def give(self, cards: Round, seat: int, card: Card, racing: bool = False) -> Round:
        hands, piles = list(cards.hands), list(cards.piles)
        stock, discards = cards.stock, cards.discards
        first, taker = cards.ring[0], left_of(seat, len(hands), cards.out)
        hands[seat] = without(hands[seat], card)
        if seat == cards.dealer:
            stock, discards = restocked(cards, stock, (*discards, card))
        else:
            piles[taker] += (card,)
        for drawer in (each for each in (seat, taker) if len(hands[each]) == HAND_SIZE):
            if drawer == first:
                hands[drawer] += stock[:1]
                # Shuffled as soon as the stock runs out, so that the next card can be named.
                stock, discards = restocked(cards, stock[1:], discards)
            else:
                hands[drawer] += piles[drawer][:1]
                piles[drawer] = piles[drawer][1:]
        return cards._replace(
            hands=tuple(hands),
            piles=tuple(piles),
            stock=stock,
            discards=discards,
            given=cards.given + card,
            movers=f"{cards.movers}{seat}",
        )

    def is_spent(self, cards: Round) -> bool:
        return all(cards.passes_by(seat) >= PASSES_EACH for seat in cards.ring)

    def upcoming(self, cards: Round, seat: int) -> Card | None:
        source = cards.stock if seat == cards.ring[0] else cards.piles[seat]
        return source[0] if source else None
