"""With nobody else at the table, a lost connection costs nothing.

The match waits as soon as nobody is connected, and a race that they had not run is dealt again.
A server needs some seconds to notice a dead connection, though, and a race is over sooner. So
before a person alone among bots is caught without having called, the table checks that they are
there (see `match_steps.catch_last_awake`). Their page answers at once, and only then does the
round end. People who all share one screen have one connection, and count as one person here.
"""

from . import match_steps
from .table import Table

PROMPT_ANSWER_MS = 2000
"""A later answer to a check was held up on its way, and so was the race."""


def follow_sockets(before: Table, table: Table, now: int) -> Table:
    """Takes the table before and after its sockets changed."""
    if not table.in_play or table.reserved:
        return table
    if table.connected_seats:
        is_back = any(
            table.is_alone(number)
            and table.sockets_of(seat.player) > before.sockets_of(seat.player)
            for number, seat in table.people().items()
        )
        return _void_missed_race(table, now) if is_back else table
    if not before.connected_seats:
        return table
    return _void_missed_race(_paused(table), now)


def _paused(table: Table) -> Table:
    return table._replace(pause=table.pause or "away")


def _void_missed_race(table: Table, now: int) -> Table:
    if table.phase != "race" or not table.may_deal_again:
        return table
    if all(table.seat(number).automated for number in table.awake):
        return table
    return _deal_again(table, now)


def _deal_again(table: Table, now: int) -> Table:
    spare = None if table.spare_deals is None else table.spare_deals - 1
    return match_steps.void_race(table._replace(spare_deals=spare), now, "offline")


def check_deadline(table: Table) -> int:
    """A check ends with the person's next move, or when a dead connection would have shown."""
    assert table.checking_since is not None
    is_answered = table.acted_at >= table.checking_since
    return table.acted_at if is_answered else table.checking_since + table.timing.check


def end_check(table: Table, seat: int, now: int) -> Table:
    assert table.checking_since is not None
    is_late = table.acted_at - table.checking_since > PROMPT_ANSWER_MS
    if table.connected_seats and not is_late:
        return match_steps.end_round(table, seat, now)
    return _deal_again(table if table.connected_seats else _paused(table), now)
