"""Requests for a guest's seat: which seats may be asked for, who decides, and who is told what."""

from .setup import MAX_SEATS
from .table import ClaimNews, ClaimOutcome, Seat, Table


def is_claimable(seat: Seat | None) -> bool:
    """No stand-in comes in a lobby or a pause, so having no connection is enough."""
    return seat is not None and seat.guest and (seat.away or seat.offline_since is not None)


def decider(table: Table) -> int | None:
    """The host or, while a stand-in plays for the host, somebody else who is playing.

    Anybody can sit down in a lobby, so there it stays the host until hosting is handed over.
    """
    if table.host is None:
        return None
    asked = table.people() if table.seat(table.host).away else [table.host]
    present = (n for n in asked if table.seat(n).offline_since is None and not table.seat(n).away)
    return next(present, None)


def forget(table: Table, player: int) -> Table:
    """Drop a person's request, and what they were told of an earlier one."""
    return table._replace(
        claims=tuple(each for each in table.claims if each.person.player != player),
        claim_news=tuple(each for each in table.claim_news if each.player != player),
    )


def tell(table: Table, player: int, outcome: ClaimOutcome) -> Table:
    """It is kept in the table, because whoever it is for may not be looking yet."""
    table = forget(table, player)
    return table._replace(claim_news=(*table.claim_news, ClaimNews(player, outcome))[-MAX_SEATS:])


def lapse(table: Table, taken: int | None = None) -> Table:
    """End the requests that there is no longer any granting."""
    for seat, person in table.claims:
        if seat == taken or not is_claimable(table.seats[seat]):
            table = tell(table, person.player, "lapsed")
    for player in [c.person.player for c in table.claims] + [n.player for n in table.claim_news]:
        if table.seat_of(player) is not None:
            table = forget(table, player)
    return table
