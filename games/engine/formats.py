"""A table as bytes: in every format that a release has written, and for every server still running.

Tuples are stored by position. To add a field, put it last and give it a default: older states then
read as they are, and older servers can tell that they must leave the new ones alone. If a default
will not do, raise `FORMAT` and add a function to `_UPGRADES`.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import inspect

from games.rules import scoring
from games.rules.cards import has_four_of_a_kind
from games.rules.setup import Setup
from games.rules.table import Table

from .errors import Corrupt, LaterFormat, Unavailable

FORMAT = 2


def _breadths(kind: inspect.Type) -> Iterator[int]:
    match kind:
        case inspect.NamedTupleType(fields=fields):
            yield len(fields)
            parts = [field.type for field in fields]
        case inspect.TupleType(item_types=types) | inspect.UnionType(types=types):
            parts = list(types)
        case inspect.VarTupleType(item_type=item):
            parts = [item]
        case inspect.LiteralType(values=values):
            yield len(values)
            return
        case inspect.EnumType(cls=members):
            yield len(members)
            return
        case _:
            return
    for part in parts:
        yield from _breadths(part)


def breadth_of(shape: type) -> int:
    """How many fields and named values there are in all. Releases only ever add to it."""
    return sum(_breadths(inspect.type_info(shape)))


_HEADER = b"sleep"
_FIRST_PREFIX = _HEADER + bytes([1])
_PREFIX = _HEADER + bytes([FORMAT]) + breadth_of(Table).to_bytes(2)
_encoder = msgspec.msgpack.Encoder()
_decoder = msgspec.msgpack.Decoder(tuple[int, Table])


def write(version: int, table: Table) -> bytes:
    for attendance in table.attendance:
        if _is_first_release(attendance.node):
            return _FIRST_PREFIX + _encoder.encode((version, _as_format_1(table)))
    return _PREFIX + _encoder.encode((version, table))


def read(state: bytes) -> tuple[int, Table]:
    prefix = _FIRST_PREFIX if state.startswith(_FIRST_PREFIX) else state[: len(_PREFIX)]
    if not prefix.startswith(_HEADER):
        raise Corrupt("not a table")
    if prefix > _PREFIX:
        raise LaterFormat
    try:
        version, table = _decoder.decode(state[len(prefix) :])
        for older in range(prefix[len(_HEADER)], FORMAT):
            table = _UPGRADES[older](table)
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


_UPGRADES: dict[int, Callable[[Table], Table]] = {1: _from_format_1}

# A later server sends its players away from a table that it cannot read. A 1.0.0 server would leave
# them looking at old cards, so while one has sockets at a table, the table is kept in its format.
_is_first_release = re.compile("[0-9a-f]{8}").fullmatch
_FIRST_LENGTHS = {
    "Table": 25,
    "Setup": 5,
    "Timing": 13,
    "Seat": 14,
    "Person": 4,
    "Round": 8,
    "Conduct": 5,
    "Race": 3,
    "Result": 3,
}
_FIRST_LEVELS = (None, "easy", "medium", "hard")


def _as_format_1(table: Table) -> object:
    """Only what decides nothing is left out, such as faces.

    So are `quick` and `absent_host`: hosts keep 1.0.0's rules, which beats stopping the table.
    """
    is_plain = all(not s.head_start_ms and s.bot in _FIRST_LEVELS for s in table.taken)
    is_plain = is_plain and all(table.seat(claim.seat).away for claim in table.claims)
    is_plain = is_plain and table.presenter is None
    is_plain = is_plain and not (table.locked or table.renamed or any(s.cover for s in table.taken))
    kept = _FIRST_LENGTHS["Setup"]
    if table.awaited or table.reserved or not (is_plain and table.setup[kept:] == Setup()[kept:]):
        raise Unavailable("a 1.0.0 server still has sockets at the table")
    return _shortened(table)


def _shortened(value: Any) -> object:
    if not isinstance(value, tuple):
        return value
    return [_shortened(part) for part in value[: _FIRST_LENGTHS.get(type(value).__name__)]]
