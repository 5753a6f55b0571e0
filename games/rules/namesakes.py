"""The "(2)" that tells equal names apart: at a table, in its record, and in any other list."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from .table import Seat, Table, label_for

# Spaces, and the invisible characters that only change how their neighbours are drawn.
_UNSEEN = re.compile("[\\s\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Keyboards disagree about these: Turkish has a dotless i, and phones curl an apostrophe.
_KEYBOARD_HABITS = str.maketrans("ıİ‘’", "ii''")


def free_number(name: str, labels: Iterable[str]) -> int:
    """The lowest number that sets a name apart from these labels. 0 if it needs none."""
    if not name:  # An erased name shows no number, so none would ever set it apart.
        return 0
    taken = set(map(_likeness, labels))
    return next(n for n in count() if n != 1 and _likeness(label_for(name, n)) not in taken)


def numbers_for(names: Iterable[str]) -> list[int]:
    """A number for each name. Of equal names, the first goes without."""
    numbers: list[int] = []
    labels: list[str] = []
    for name in names:
        numbers.append(free_number(name, labels))
        labels.append(label_for(name, numbers[-1]))
    return numbers


def free_number_among(others: Iterable[Seat], name: str) -> int:
    return free_number(name, (seat.label for seat in others))


def renumber(table: Table) -> Table:
    """Lower or drop the numbers of those whose namesake has gone, or has another name now."""
    if table.reserved or not any(seat.twin for seat in table.taken):
        return table
    order = sorted((seat.twin, n, seat) for n, seat in enumerate(table.seats) if seat)
    twins = numbers_for(seat.name for _, _, seat in order)
    for (_, number, seat), twin in zip(order, twins, strict=True):
        table = table.with_seat(number, seat._replace(twin=twin))
    return table


def _likeness(name: str) -> str:
    plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", name))
    return plain.translate(_KEYBOARD_HABITS).casefold()
