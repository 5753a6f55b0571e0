"""Adding to a table needs no new format."""

from typing import Literal, NamedTuple

import msgspec
import pytest

from games.engine import formats
from games.engine.errors import LaterFormat
from games.rules.table import Table
from tests.games.rules.driver import match


def state(table, breadth_gained):
    breadth = formats.breadth_of(Table) + breadth_gained
    header = b"sleep" + bytes([formats.FORMAT]) + breadth.to_bytes(2)
    return header + msgspec.msgpack.encode((7, table))


def test_a_state_from_before_a_field_was_added_reads_with_its_default():
    table = match(3).table
    older = table._replace(seats=tuple(seat[:-1] for seat in table.seats))
    assert formats.read(state(older, -1)) == (7, table)


def test_a_state_with_a_field_more_is_left_to_later_servers():
    with pytest.raises(LaterFormat):
        formats.read(state((*match(3).table, "new"), 1))


def test_a_field_or_a_named_value_counts_however_deep_it_is():
    def breadth(*fields):
        inner = NamedTuple("Inner", fields)
        return formats.breadth_of(NamedTuple("Outer", [("parts", tuple[inner | None, ...])]))

    plain = breadth(("a", Literal["x"]))
    assert (
        breadth(("a", Literal["x", "y"])) == breadth(("a", Literal["x"]), ("b", int)) == plain + 1
    )
