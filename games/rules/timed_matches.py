"""A match that is played for a time, and not for a number of rounds. Only a reserved one can be."""

from .table import Table


def is_time_up(table: Table, now: int) -> bool:
    return table.ends_at is not None and now >= table.ends_at


def stops_at(table: Table) -> int | None:
    """A round that is open when time is up may be finished, but others are waiting for it."""
    if table.ends_at is None or table.phase == "result":
        return table.ends_at
    return table.ends_at + table.timing.last_round
