"""Requests for a guest's seat: which seats may be asked for, who decides, and who is told what."""

from .setup import MAX_SEATS
from .table import ClaimNews, ClaimOutcome, Table


def is_claimable(table: Table, number: int) -> bool:
    """No stand-in comes in a lobby or a pause, so having no connection is enough.

    A shared screen is asked for whole, by its owner's seat, and only if nobody is playing on it.
    """
    seat = table.seats[number]
    if seat is None or not seat.guest or seat.owner is not None:
        return False
    screen = map(table.seat, table.screen_of(number))
    return all(each.away or each.offline_since is not None for each in screen)


def decider(table: Table) -> int | None:
    """The host or, while a stand-in plays for the host, somebody else who is playing.

    Anybody can sit down in a lobby, so there it stays the host until hosting is handed over.
    """
    if table.host is None:
        return None
    asked = table.possible_hosts if table.seat(table.host).away else [table.host]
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
        if seat == taken or not is_claimable(table, seat):
            table = tell(table, person.player, "lapsed")
    for player in [c.person.player for c in table.claims] + [n.player for n in table.claim_news]:
        if table.seat_of(player) is not None:
            table = forget(table, player)
    return table
