"""One version of a table, and its stored form."""

from typing import NamedTuple

import msgspec

from games import rules
from games.rules.table import Table

from .errors import Corrupt, LaterFormat

FORMAT = 1
"""Written into every stored state. Raise it with any change to the tuples in `Table`."""

LINGER_MS = 60_000
"""How long a table stays in the store once it is over and nobody is looking."""

_HEADER = b"sleep"
_PREFIX = _HEADER + bytes([FORMAT])
_encoder = msgspec.msgpack.Encoder()
_decoder = msgspec.msgpack.Decoder(tuple[int, Table])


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
    return _PREFIX + _encoder.encode((snapshot.version, snapshot.table))


def decode(state: bytes) -> Snapshot:
    if not state.startswith(_PREFIX):
        if state.startswith(_HEADER) and state[: len(_PREFIX)] > _PREFIX:
            raise LaterFormat
        raise Corrupt("not a table")
    try:
        version, table = _decoder.decode(state[len(_PREFIX) :])
        return snapshot_of(table, version)
    except Exception as error:
        # The error's own text may quote a card.
        raise Corrupt(type(error).__name__) from None
