"""What differs between two views, for sockets that ask to be sent only that."""

from collections.abc import KeysView, Mapping
from typing import Any

from games.rules.view import SeatView, SharedView


def changes_between(before: SharedView, after: SharedView) -> dict[str, Any] | None:
    """`None` if a field or a seat has come or gone, which only a whole view can say."""
    old_seats, new_seats = before["seats"], after["seats"]
    if before.keys() != after.keys() or _fields_of(old_seats) != _fields_of(new_seats):
        return None
    changes = _changed_fields(before, after)
    changes["seats"] = {
        number: _changed_fields(old, new)
        for number, (old, new) in enumerate(zip(old_seats, new_seats, strict=True))
        if old and new and old != new
    }
    return changes


def _fields_of(seats: list[SeatView | None]) -> list[KeysView[str] | None]:
    return [seat.keys() if seat else None for seat in seats]


def _changed_fields(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before[name]}
