"""Several people round one screen: a seated player, and the companions whom they have added.

Each has a seat, a socket and a hand of their own. But only the owner of the screen can log in, so
its seats come and go together, and a companion is never host.
"""

from .refusals import Refusal, Refused
from .table import Table

MOST_ON_A_SCREEN = 4


def takes_companions(table: Table) -> bool:
    """One person could play all of a screen's seats, which is unfair on strangers."""
    is_matched = table.reserved or table.quick or table.is_quick_lobby or table.challenge
    return not (is_matched or table.setup.public or table.setup.rated)


def require_owner(table: Table, owner: int, companion: int) -> int:
    """The seat of somebody who may bring this companion to the table."""
    number = table.seat_of(owner)
    if number is None or table.seat(number).left or table.seat(number).owner is not None:
        raise Refused(Refusal.NOT_SEATED)
    if not takes_companions(table):
        raise Refused(Refusal.PRIVATE_ONLY)
    held = table.seat_of(companion)
    if held is not None and table.seat(held).owner != owner:
        raise Refused(Refusal.SEAT_IN_USE)  # A seat request has passed it to another screen.
    if held is None and len(table.screen_of(number)) >= MOST_ON_A_SCREEN:
        raise Refused(Refusal.SCREEN_FULL)
    return number


def note_arrival(table: Table, number: int) -> Table:
    """Once one seat of a screen has come, the table waits for none of them."""
    for each in table.screen_of(number):
        table = table.with_seat(each, table.seat(each)._replace(awaited=False))
    return table


def follow_owner(table: Table, number: int, former: int | None) -> Table:
    """This seat has changed hands, and the companions of its `former` player go with it."""
    for each in table.companions_of(former):
        table = table.with_seat(each, table.seat(each)._replace(owner=table.seat(number).player))
    return table
