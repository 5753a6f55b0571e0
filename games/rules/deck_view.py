"""What a deck, and a forfeit, add to one viewer's view. Only `view.own_views` calls this."""

from typing import NotRequired, TypedDict

from .cards import Card
from .chances import PlayedRound, missed_matches
from .decks import Front, deal_fronts
from .table import Table


class DeckView(TypedDict):
    code: str
    version: int


class ForfeitView(TypedDict):
    card: Card


class OwnExtras(TypedDict):
    forfeit: NotRequired[ForfeitView]
    missed: NotRequired[tuple[Card, Card]]
    fronts: NotRequired[dict[Card, Front]]


def own_extras(table: Table, seat: int | None, shown: list[Card | None]) -> OwnExtras:
    """`shown`: the viewer's own cards that the rest of the view names."""
    extras: OwnExtras = {}
    named = [card for card in shown if card]
    if seat is not None and (forfeit := table.forfeit_of(seat)):
        extras["forfeit"] = {"card": forfeit.card}
        named.append(forfeit.card)
    if deck := table.setup.deck:
        if table.result:
            named += [card for hand in table.cards.hands for card in hand]
            misses = missed_matches(PlayedRound(table.setup, table.cards, table.conduct))
            if seat in misses:
                extras["missed"] = misses[seat]
                named += misses[seat]
        fronts = deal_fronts(deck, table.cards.seed) if named else {}
        extras["fronts"] = {card: fronts[card] for card in named}
    return extras


def same_extra_fields(before: Table, after: Table) -> bool:
    """Whether `own_extras` has the same fields for both, for every viewer."""
    if not (after.setup.false_call == "forfeit" or after.setup.learning):
        return True
    return _who_has_extras(before) == _who_has_extras(after)


def _who_has_extras(table: Table) -> object:
    if table.result and table.setup.learning:
        return table.deals, [seat.player for seat in table.taken]
    return [(number, table.seat(number).player) for number in table.forfeited]
