"""Finds the pupils in a pasted or uploaded list. Nothing but their names gets past here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import clean_name
from accounts.refusals import invalid
from games import lists
from games.lists import LeftOut, Row
from gatherings.classes import naming, roster
from gatherings.classes.headings import Columns, named_columns
from gatherings.classes.models import SchoolClass
from gatherings.classes.naming import Name, name_in

MAX_ROWS_ABOVE_HEADINGS = 15


class ClassList(NamedTuple):
    name: str | None
    pupils: list[str]
    swapped: list[str] | None
    """The pupils if their names are the other way round, where nothing says which comes first."""
    left_out: list[LeftOut]


def read_class(data: bytes) -> ClassList:
    """Raises Declined."""
    titles, headings, rows = _parts(lists.read_rows(data))
    columns = named_columns(headings.cells) if headings else None
    likely, other = (columns, _other_order(columns)) if columns else _guessed_columns(rows)

    left_out = [LeftOut(row=row.number, why=_("It is a title.")) for row in titles[1:]]
    names, swapped = [], []
    for row in [headings, *rows] if headings else rows:
        if headings and row.cells == headings.cells:  # A long list repeats them on each page.
            left_out.append(LeftOut(row=row.number, why=_("It names the columns.")))
        elif name := _name(row, likely):
            names.append(name)
            swapped.append(_name(row, other) or name)
        else:
            left_out.append(LeftOut(row=row.number, why=_("It has no first name.")))
    if not names:
        raise _no_names()
    roster.require_size(len(names))
    return ClassList(
        name=_title(titles[0]) if titles else None,
        pupils=naming.short_names(names),
        swapped=naming.short_names(swapped) if swapped != names else None,
        left_out=left_out,
    )


def _parts(rows: Sequence[Row]) -> tuple[Sequence[Row], Row | None, Sequence[Row]]:
    """The titles, the row of headings if there is one, and the rest."""
    candidates = [
        at
        for at, row in enumerate(rows[: MAX_ROWS_ABOVE_HEADINGS + 1])
        if (columns := named_columns(row.cells))
        # A column that says "Student" in every row is not a heading.
        and not _mostly(
            [*rows[:at], *rows[at + 1 :]], columns.first, row.cells[columns.first].__eq__
        )
    ]
    if candidates:
        at = max(candidates, key=lambda at: len(rows[at].filled))  # A title may be "Pupils".
        return rows[:at], rows[at], rows[at + 1 :]
    if len(rows) == 1 and len(rows[0].filled) > 2:  # Typed on one line: "Ada, Bo, Cy".
        return [], None, [Row(rows[0].number, [cell]) for cell in rows[0].filled]
    if len(rows) > 1 and _is_title(rows[0], rows[1:]):
        return rows[:1], None, rows[1:]
    titles, rest = lists.split_titles(rows)
    return titles, None, rest


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    """Such as "Class 4B" above plain names, or any words above numbered ones."""
    if len(row.filled) > 1:
        return False
    if all(each.filled[0][0].isdigit() for each in below):
        return not naming.NUMBERING.match(row.filled[0]) and not row.filled[0].split()[0].isdigit()
    return _has_digit(row.filled[0]) and not any(_has_digit(each.filled[0]) for each in below)


def _other_order(columns: Columns) -> Columns:
    is_open = columns.whole and columns.family_first is None
    return columns._replace(family_first=True) if is_open else columns


def _guessed_columns(rows: Sequence[Row]) -> tuple[Columns, Columns]:
    """The likelier reading of a list without headings, and the other one."""

    def is_name(cell: str) -> bool:
        return len(name := name_in(cell)) > 1 and not _has_digit(name)

    every = range(max(len(row.cells) for row in rows))
    found = [at for at in every if _mostly(rows, at, is_name)]
    found = found or [at for at in every if _mostly(rows, at, name_in)]
    if not found:
        raise _no_names()
    left, right = found[0], found[0] + 1
    whole = Columns(left, whole=True)
    # A column that keeps repeating itself has groups or towns.
    if right not in found or 2 * len({_cell(row, right) for row in rows}) <= len(rows) > 2:
        return whole, _other_order(whole)
    as_written = Columns(left, right)
    if _mostly(rows, left, lambda cell: " " in name_in(cell)):
        if _mostly(rows, right, lambda cell: " " in name_in(cell)) and not rows[0].typed_commas:
            return whole, _other_order(whole)  # The second is somebody else's, such as a parent's.
        as_written = whole
    turned = Columns(right, left)
    return (turned, as_written) if rows[0].typed_commas else (as_written, turned)


def _name(row: Row, columns: Columns) -> Name | None:
    first = name_in(_cell(row, columns.first))
    if columns.whole:
        name = naming.split(first, bool(columns.family_first))
    else:
        name = Name(first, "" if columns.family is None else name_in(_cell(row, columns.family)))
    first = _cleaned(name.first)
    return Name(first, _cleaned(name.family)) if first else None


def _title(row: Row) -> str | None:
    return _cleaned(" ".join(row.filled[0].split())[: SchoolClass.MAX_NAME_LENGTH]) or None


def _cleaned(text: str) -> str:
    with suppress(ValidationError):
        return clean_name(text, limit=len(text))
    return ""


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _mostly(rows: Sequence[Row], column: int, test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(_cell(row, column))) for row in rows) > len(rows)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _no_names() -> Exception:
    return invalid(_("No names were found. Put each pupil on a line of their own."))
