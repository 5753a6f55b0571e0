"""The one reader of lists that people paste or upload, from bytes to rows of text.

Decks and classes each decide what the rows mean.
"""

import csv
import io
import re
import sysconfig
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple, TypedDict

from django.utils.translation import gettext as _

from accounts.refusals import Declined, invalid
from games import workbooks

MAX_BYTES = 2**20
MAX_ROWS = 1000
MAX_COLUMNS = 200
"""Both count what is filled in. A school's export can be wide, but no deck or class is so long."""
SEPARATORS = "\t;,"
OTHER_COMMAS = "\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}"
SAMPLE_LENGTH = 3000
"""Finding the separator is slow, so it looks only at the start."""

# Any bytes are text in some encoding. These are the marks of a document, a page or a picture.
NOT_A_LIST = re.compile(
    r"[\x00-\x08\x0e-\x19]|\A\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|table|svg)\b)", re.IGNORECASE
)
NOT_A_ROW = re.compile(r"^(sep=.|```\w*)$", re.MULTILINE)
"""Excel's hint of the separator, and the fence round a list that was copied from a chat."""

_MONTH = (
    "(jan|janv|gen|ene|feb|fev|févr|mar|mars|mrz|mär|apr|abr|avr|may|mag|mai|jun|juin|giu|jul|juil"
    "|lug|aug|ago|août|sep|sept|set|oct|ott|okt|out|nov|dec|déc|dic|dez)\\.?"
)
DATE_AS_TEXT = re.compile(rf"(\d\d?[-/]|0\d\. ){_MONTH}|{_MONTH}[-/]\d\d", re.IGNORECASE)
"""How Excel, in the site's languages, writes 1/2 as text once it has taken it for a date."""


class Row(NamedTuple):
    number: int
    """As the writer's program counts it: from 1, empty rows too."""
    cells: Sequence[str]
    """Without spaces round them. An empty cell keeps its place, unless it ends the row."""
    dates: frozenset[int] = frozenset()
    """The columns, from 0, in which a spreadsheet has put a date."""
    typed_commas: bool = False
    """Whether the cells were parted as a person writes, such as "North, Ada"."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class LeftOut(TypedDict):
    row: int
    why: str


def read_rows(data: bytes) -> list[Row]:
    """The rows that hold something, of which there is at least one. Raises Declined."""
    if len(data) > MAX_BYTES:
        raise invalid(_("That is more than 1 MB. Copy just the list, and paste it here."))
    is_zip = data.startswith(b"PK\x03\x04")
    try:
        rows = list(islice(_workbook_rows(data) if is_zip else _text_rows(data), MAX_ROWS + 1))
    except workbooks.TooLarge:
        raise _too_large() from None
    except workbooks.Unreadable:
        raise _unreadable() from None
    if len(rows) > MAX_ROWS:
        raise _too_large()
    if not rows:
        raise invalid(_("The list is empty. Paste it, or choose a file."))
    return rows


def split_titles(rows: Sequence[Row]) -> tuple[Sequence[Row], Sequence[Row]]:
    """The lines of title, and the rest. A title is a lone cell above rows that have several."""
    first_wide = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
    if first_wide and 2 * sum(len(row.filled) > 1 for row in rows) > len(rows):
        return rows[:first_wide], rows[first_wide:]
    # Above a single column, only an empty row sets a title apart.
    if len(rows) > 2 and len(rows[0].filled) == 1 and rows[1].number > rows[0].number + 1:
        rest_is_unbroken = rows[-1].number - rows[1].number == len(rows) - 2
        if rest_is_unbroken:
            return rows[:1], rows[1:]
    return [], rows


def _text_rows(data: bytes) -> Iterator[Row]:
    from charset_normalizer import from_bytes  # Like the other readers, it is slow to import.

    # Left to judge whether the text looks like prose, it takes sums for a wrong encoding. With a
    # sample of one byte and no threshold, it takes the first encoding that fits all the bytes.
    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=100
    ).best()
    if match is None or NOT_A_LIST.search(text := str(match)):
        raise _unreadable()
    lines = list(io.StringIO(NOT_A_ROW.sub("", io.StringIO(text, newline=None).read())))
    separator = _separator("".join(lines).lstrip("\n")[:SAMPLE_LENGTH])
    typed_commas = separator == "," and ", " in text
    reader, first_line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for number, cells in enumerate(reader, start=1):
            if reader.line_num > first_line + 1:
                _require_closed_quotes(lines[first_line : reader.line_num], reader.dialect, number)
            first_line = reader.line_num
            if row := _row(number, cells, frozenset() if typed_commas else _dates_among(cells)):
                if "\t" in "".join(row.cells) and '"' not in text:  # So tabs part the columns.
                    raise _unclear_columns()
                yield row._replace(typed_commas=typed_commas)
    except csv.Error:
        raise _too_large() from None


def _require_closed_quotes(lines: list[str], dialect: Any, row: int) -> None:
    """A cell in quotes can have several lines, so a stray mark would swallow the rows below it."""
    try:
        next(csv.reader(lines, dialect, strict=True))
    except csv.Error:
        message = _("A quotation mark in row %(row)d is never closed. Close it, or take it away.")
        raise invalid(message % {"row": row}) from None


def _dates_among(cells: list[str]) -> frozenset[int]:
    return frozenset(at for at, cell in enumerate(cells) if DATE_AS_TEXT.fullmatch(cell.strip()))


def _possible_separators(sample: str) -> str:
    """A comma is often part of a cell, as in 0,5 or "go, went", which misleads the library."""
    if not set(sample) & set(SEPARATORS):
        return OTHER_COMMAS
    lines = [line.strip() for line in sample.split("\n") if line.strip()]

    def most_have(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in lines) > len(lines)

    has_tabs = most_have(r"^(?!(\d+[.)]|•)\t).*[^,]\t")  # Not the one after a list's bullet.
    has_semicolons = most_have(r";\S") and not most_have(r"\D,\S|,[^\s\d]")
    return "\t;" if has_tabs or has_semicolons else SEPARATORS


def _separator(sample: str) -> str:
    # CleverCSV would need a compiler on Windows on Arm. Python's own gives up on uneven rows.
    if sysconfig.get_platform() == "win-arm64":
        from csv import Error, Sniffer
    else:
        from clevercsv import Error, Sniffer  # type: ignore[assignment]

    possible = _possible_separators(sample)
    if not set(sample) & set(possible):
        return "\t"
    try:
        dialect = Sniffer().sniff(sample, possible)
    except Error:
        dialect = None
    if dialect is None:
        raise _unclear_columns()
    return dialect.delimiter or "\t"


def _workbook_rows(data: bytes) -> Iterator[Row]:
    for number, cells in workbooks.shown_rows(data):
        dates = frozenset(at for at, cell in enumerate(cells) if isinstance(cell, date))
        if row := _row(number, [str(cell) for cell in cells], dates):
            yield row


def _row(number: int, written: list[str], dates: frozenset[int]) -> Row | None:
    cells = [cell.strip() for cell in written]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise _too_large()
    return Row(number, cells, dates) if cells else None


def _too_large() -> Declined:
    return invalid(_("There is too much in that file. Copy just the list, and paste it here."))


def _unreadable() -> Declined:
    return invalid(
        _(
            "That kind of file cannot be read. Open it, copy the list and paste it here. "
            "Or save it as .xlsx or .csv."
        )
    )


def _unclear_columns() -> Declined:
    return invalid(
        _(
            "It is not clear where one column ends and the next begins. "
            "Save the list as .xlsx, and choose that file."
        )
    )
