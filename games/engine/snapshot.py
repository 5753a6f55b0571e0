"""One version of a table, and its stored form."""

from typing import NamedTuple

from games import rules
from games.rules.table import Table

from . import formats
from .errors import Corrupt

LINGER_MS = 60_000
"""How long a table stays in the store once it is over and nobody is looking."""


class Snapshot(NamedTuple):
    version: int
    table: Table
    due: int | None
    """When it next needs attention."""


def snapshot_of(table: Table, version: int) -> Snapshot:
    if table.phase == "over" and not table.attendance:
        return Snapshot(version, table, table.waiting_since + LINGER_MS)
    return Snapshot(version, table, rules.next_due(table))


def version_after(version: int, now: int) -> int:
    """Versions follow the clock, so they keep rising even if the store forgets some or all."""
    return max(version + 1, now * 1000)


def encode(snapshot: Snapshot) -> bytes:
    return formats.write(snapshot.version, snapshot.table)


def decode(state: bytes) -> Snapshot:
    version, table = formats.read(state)
    try:
        return snapshot_of(table, version)
    except Exception as error:
        raise Corrupt(type(error).__name__) from None
