"""What becomes of stored states when a table gains a field."""

from typing import Literal, NamedTuple

import msgspec
import pytest
from msgspec import inspect

from games.engine import formats
from games.engine.errors import LaterFormat
from games.rules.table import Table
from tests.games.rules.driver import match


def _breadths(kind):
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


def breadth_of(shape):
    """How many fields and named values there are in all."""
    return sum(_breadths(inspect.type_info(shape)))


def state(table, formats_later):
    return b"sleep" + bytes([formats.FORMAT + formats_later]) + msgspec.msgpack.encode((7, table))


def test_a_state_from_before_a_field_was_added_reads_with_its_default():
    table = match(3).table
    older = table._replace(seats=tuple(seat[:-1] for seat in table.seats))
    assert formats.read(state(older, 0)) == (7, table)


def test_a_state_with_a_field_more_is_left_to_later_servers():
    with pytest.raises(LaterFormat):
        formats.read(state((*match(3).table, "new"), 1))


def test_a_table_does_not_change_its_shape_unnoticed():
    advice = "Raise FORMAT if a release has written this one. Then put the new figures here."
    assert (formats.FORMAT, breadth_of(Table)) == (3, 205), advice


def test_a_field_or_a_named_value_counts_however_deep_it_is():
    def breadth(*fields):
        inner = NamedTuple("Inner", fields)
        return breadth_of(NamedTuple("Outer", [("parts", tuple[inner | None, ...])]))

    plain = breadth(("a", Literal["x"]))
    assert (
        breadth(("a", Literal["x", "y"])) == breadth(("a", Literal["x"]), ("b", int)) == plain + 1
    )
