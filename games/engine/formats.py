"""A table as bytes: written in today's format, and read in every format that a release has written.

Tuples are stored by position. To add a field, put it last and give it a default: older states then
read as they are. If a default will not do, upgrade them in `read`. The first change after a release
raises `FORMAT`. A state from a later release is refused, and never overwritten.
"""

import msgspec

from games.rules import scoring
from games.rules.cards import has_four_of_a_kind
from games.rules.table import Table

from .errors import Corrupt, LaterFormat

FORMAT = 3


_HEADER = b"sleep"
_PREFIX = _HEADER + bytes([FORMAT])
_encoder = msgspec.msgpack.Encoder()
_decoder = msgspec.msgpack.Decoder(tuple[int, Table])


def write(version: int, table: Table) -> bytes:
    return _PREFIX + _encoder.encode((version, table))


def read(state: bytes) -> tuple[int, Table]:
    prefix = state[: len(_PREFIX)]
    if not prefix.startswith(_HEADER):
        raise Corrupt("not a table")
    if prefix > _PREFIX:
        raise LaterFormat
    try:
        written_in = prefix[len(_HEADER)]
        unused = 2 if written_in == 2 else 0  # That format has two more bytes in its header.
        version, table = _decoder.decode(state[len(prefix) + unused :])
        if written_in == 1:
            table = _from_format_1(table)
    except Exception as error:
        # The error's own text may quote a card.
        raise Corrupt(type(error).__name__) from None
    return version, table


def _from_format_1(table: Table) -> Table:
    """It knew only turns, in which the rest follows from the cards."""
    if cards := table.round:
        movers = "".join(str(cards.ring[n % len(cards.ring)]) for n in range(cards.passes))
        since = (table.waiting_since,) * len(table.seats)
        table = table._replace(round=cards._replace(movers=movers), owing_since=since)
    if table.race:
        holders = (n for n, hand in enumerate(table.cards.hands) if has_four_of_a_kind(hand))
        table = table._replace(race=table.race._replace(holders=tuple(holders)))
    return scoring.with_places(table) if table.winners else table
