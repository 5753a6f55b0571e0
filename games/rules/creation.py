"""How a table comes to be: new, as a rematch, or rebuilt from its record after a loss."""

from collections.abc import Sequence
from typing import NamedTuple

from . import course, presence, seating
from .race import Race
from .refusals import Refusal, Refused
from .round import Round
from .table import Conduct, Level, Person, Result, Seat, Setup, Table, Timing


class FinishedRound(NamedTuple):
    cards: Round
    race: Race
    result: Result


def new_table(
    code: str,
    secret: str,
    host: Person,
    others: Sequence[Level | None],
    setup: Setup,
    timing: Timing,
    now: int,
) -> Table:
    """A lobby with the host in seat 0. Each of `others` is a bot's level, or `None` if open."""
    if setup.rated and (host.guest or host.by_token):
        raise Refused(Refusal.ACCOUNTS_ONLY)
    seats = (None,) * (len(others) + 1)
    table = Table(code, secret, setup.enforced(), timing, seats, 0, now, listed=setup.public)
    table = presence.take_roll(seating.seat_person(table, 0, host), now)
    for number, level in enumerate(others, start=1):
        if level:
            table = seating.seat_bot(table, number, level)
    return table


def rematch(old: Table, code: str, secret: str, asker: int, now: int) -> Table:
    """A lobby for the same group. The host stays on if still there, or else the asking seat."""

    def carried_over(number: int, seat: Seat | None) -> Seat | None:
        if seat is None or (seat.left and number != asker):
            return None
        wins = seat.earlier_wins + (number in (old.winners or ()))
        return seat._replace(
            caught=0, earlier_wins=wins, away=False, left=False, missed_turns=0, offline_since=None
        )

    seats = tuple(carried_over(number, seat) for number, seat in enumerate(old.seats))
    stays = seats[old.host] and old.sockets_of(old.seat(old.host).player)
    table = Table(code, secret, old.setup, old.timing, seats, old.host if stays else asker, now)
    return presence.take_roll(table._replace(listed=old.setup.public, removed=old.removed), now)


def reopened(table: Table, quick: bool, now: int) -> Table:
    """A lobby with its seats as they were."""
    starts_at = now + table.timing.quick_match if quick else None
    return presence.take_roll(table._replace(starts_at=starts_at), now)


def resumed(table: Table, rounds_played: int, first_dealer: int, paused: bool, now: int) -> Table:
    """Deal afresh the first round that was not recorded, and wait for somebody to come back."""
    number, dealer = rounds_played + 1, (first_dealer + rounds_played) % len(table.seats)
    table = presence.take_roll(table._replace(pause="host" if paused else "away"), now)
    return course.deal_round(table, number, dealer, now, redealt="restart")


def concluded(
    table: Table, last: FinishedRound | None, winners: tuple[int, ...] | None, now: int
) -> Table:
    """A table that is over, showing its last round."""
    if last:
        conduct = (Conduct(),) * len(table.seats)
        table = table._replace(
            round=last.cards, race=last.race, result=last.result, conduct=conduct
        )
    return course.close_table(table, now, winners)
