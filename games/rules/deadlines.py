"""The deadlines that players can see counting down."""

from .table import Table

KNOCKOUT_FACTOR = 2
"""A round that puts somebody out leaves this much more to read."""


def turn_deadline(table: Table, seat: int | None = None) -> int | None:
    """When a card is passed for a person who owes one: by default, for the person on turn.

    Keeping only bots waiting is allowed.
    """
    seat = table.cards.turn if seat is None else seat
    if seat is None or not table.setup.turn_seconds or table.seat(seat).automated:
        return None
    for number, other in enumerate(table.seats):
        if number != seat and other and other.bot is None:
            return table.owing_since[seat] + table.setup.turn_seconds * 1000
    return None


def race_deadline(table: Table) -> int:
    assert table.race is not None
    return table.race.opened_at + table.timing.race


def next_deal(table: Table) -> int:
    factor = 1 if table.just_out is None else KNOCKOUT_FACTOR
    return table.waiting_since + factor * table.timing.result


def host_deadline(table: Table) -> int | None:
    """When somebody who is there takes over from a host who is not."""
    host = table.host
    since = table.presenter_offline_since if host is None else table.seat(host).offline_since
    if since is None or table.phase == "over":
        return None
    if set(table.connected_seats).isdisjoint(table.possible_hosts):
        return None
    return since + table.timing.host_gone


def shown_deadline(table: Table) -> int | None:
    """The one that is alike for everybody."""
    match table.phase:
        case "lobby":
            return table.starts_at
        case "passing" if not table.pause:
            return turn_deadline(table)
        case "race" if not table.cards_move:
            return race_deadline(table)
        case "result" if not table.pause:
            return next_deal(table)
    return None


def own_deadlines(table: Table) -> dict[int | None, int | None]:
    """Where several seats owe a card, each has a clock of its own."""
    if table.passing.takes_turns or table.phase != "passing" or table.pause:
        return {}
    return {seat: turn_deadline(table, seat) for seat in table.owing}
