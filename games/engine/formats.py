"""A table as bytes: written in today's format, and read in every format that a release has written.

Tuples are stored by position. To add a field, put it last and give it a default: older states then
read as they are. If a default will not do, add a function to `_UPGRADES`. The first such change
after a release raises `FORMAT`. A state from a later release is refused, and never overwritten.
"""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import inspect

from games.rules import scoring
from games.rules.cards import has_four_of_a_kind
from games.rules.table import Table

from .errors import Corrupt, LaterFormat

FORMAT = 3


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
            if upgrade := _UPGRADES.get(older):
                table = upgrade(table)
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
"""By the format that they upgrade from."""
