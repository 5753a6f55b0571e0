"""The "(2)" that tells equal names at a table apart."""

import unicodedata
from collections.abc import Iterable

from .setup import MAX_SEATS
from .table import Seat, Table, label_for


def twin_number(others: Iterable[Seat], name: str) -> int:
    """The lowest number that sets this name apart from the others' labels."""
    taken = {_likeness(seat.label) for seat in others}
    twins: list[int] = [0, *range(2, MAX_SEATS + 2)]
    return next(twin for twin in twins if _likeness(label_for(name, twin)) not in taken)


def renumber(table: Table) -> Table:
    """Lower or drop the numbers of those whose namesake has gone, or has another name now."""
    numbered = sorted((seat.twin, n) for n, seat in enumerate(table.seats) if seat and seat.twin)
    if not numbered:
        return table
    settled = [seat for seat in table.taken if not seat.twin]
    for _, number in numbered:
        seat = table.seat(number)
        settled.append(seat._replace(twin=twin_number(settled, seat.name) if seat.name else 0))
        table = table.with_seat(number, settled[-1])
    return table


def _likeness(name: str) -> str:
    # Not accounts' fold: the rules import only the standard library, and accounts none of games.
    # It only decides who gets a number after their name, so the two need not agree.
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
