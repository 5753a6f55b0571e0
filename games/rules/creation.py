"""How a table comes to be: new, as a rematch, or rebuilt from its record after a loss."""

from collections.abc import Sequence
from typing import NamedTuple

from . import match_steps, naming, presence, seating
from .race import Race
from .refusals import Refusal, Refused
from .round import Round, left_of
from .setup import Setup
from .table import Conduct, Level, Person, Result, Seat, Table, Timing


class FinishedRound(NamedTuple):
    cards: Round
    race: Race
    result: Result
    conduct: tuple[Conduct, ...] = ()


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
    if setup.rated and setup.deck:
        raise Refused(Refusal.CASUAL_ONLY)
    seats = (None,) * (len(others) + 1)
    table = Table(code, secret, setup.enforced(), timing, seats, 0, now, listed=setup.public)
    table = presence.update_who_is_here(seating.seat_person(table, 0, host), now)
    for number, level in enumerate(others, start=1):
        if level:
            table = seating.seat_bot(table, number, level)
    return table


def reserved_table(
    code: str, secret: str, people: Sequence[Person], setup: Setup, timing: Timing, now: int
) -> Table:
    """A lobby that starts when its people have come, or else after the roll call."""
    seats = (Seat("", awaited=True),) * len(people)
    table = Table(code, secret, setup, timing, seats, None, now, reserved=True)
    for number, person in enumerate(people):
        table = seating.seat_person(table, number, person)
    return reopened(table, False, now)


def rematch(
    old: Table, code: str, secret: str, asker: int | None, now: int, *, awaiting: bool = False
) -> Table:
    """A lobby for the same group. The asking seat hosts it only until an offline host is back.

    An `asker` of None is the presenter. With `awaiting`, as on the site, the other people must
    come before they are dealt in. Programs need not: the interface promises them the same seats.
    """
    asking = [] if asker is None else old.screen_of(asker)

    def carried_over(number: int, seat: Seat | None) -> Seat | None:
        if seat is None or (seat.left and number not in asking):
            return None
        is_a_program = seat.bot or old.seat(old.screen_of(number)[0]).by_token
        return Seat(
            seat.name,
            seat.player,
            seat.bot,
            seat.twin,
            seat.guest,
            seat.by_token,
            earlier_wins=seat.earlier_wins + (number in (old.winners or ())),
            face=seat.face,
            alias=seat.alias,
            cover=seat.cover,
            head_start_ms=seat.head_start_ms if seat.kept_for is None else 0,
            awaited=awaiting and number not in asking and not is_a_program,
            owner=seat.owner,
        )

    seats = tuple(carried_over(number, seat) for number, seat in enumerate(old.seats))
    table = Table(code, secret, old.setup, old.timing, seats, asker, now, presenter=old.presenter)
    if asker is None or old.sockets_of(old.presenter):
        table = table._replace(host=None)
    elif old.host is not None and (host := seats[old.host]):
        if old.sockets_of(host.player):
            table = table._replace(host=old.host)
        elif old.presenter is None and old.host != asker:
            table = table._replace(absent_host=host.player)
    if old.quick:
        table = table._replace(quick=True, starts_at=now + old.timing.quick_match)
    table = table._replace(
        locked=old.locked,
        renamed=old.renamed,
        on_big_screen=old.on_big_screen,
        screened=old.among_strangers and not old.setup.public,
    )
    return presence.update_who_is_here(
        table._replace(listed=old.setup.public, removed=old.removed), now
    )


def reopened(table: Table, quick: bool, now: int) -> Table:
    """A lobby with its seats as they were."""
    wait = table.timing.roll_call if table.reserved else table.timing.quick_match
    starts_at = now + wait if quick or table.reserved else None
    return presence.update_who_is_here(
        naming.hide_unfit_names(table._replace(starts_at=starts_at)), now
    )


def resumed(
    table: Table,
    rounds_played: int,
    first_dealer: int,
    paused: bool,
    now: int,
    last_dealer: int | None = None,
) -> Table:
    """Deal afresh the first round that was not recorded, and wait for somebody to come back.

    Once seats are out the first dealer no longer tells whose deal it is, and the last one must.
    """
    seats = len(table.seats)
    if last_dealer is None:
        last_dealer = (first_dealer + rounds_played - 1) % seats
    # The count of deals was lost and must still rise, so it goes on from the clock.
    table = table._replace(deals=now)
    if not table.reserved:
        table = table._replace(pause="host" if paused else "away")
    table = presence.update_who_is_here(table, now)
    dealer = left_of(last_dealer, seats, table.out)
    return match_steps.deal_round(table, rounds_played + 1, dealer, now, redealt="restart")


def concluded(
    table: Table, last: FinishedRound | None, winners: tuple[int, ...] | None, now: int
) -> Table:
    """A table that is over, showing its last round."""
    if last:
        table = table._replace(
            round=last.cards,
            race=last.race,
            result=last.result,
            conduct=last.conduct or (Conduct(),) * len(table.seats),
            deals=last.cards.number,
        )
    return match_steps.close_table(table, now, winners)
