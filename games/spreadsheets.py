"""The one writer of tables that are downloaded: a workbook for people, or CSV for programs.

A spreadsheet program guesses at what a CSV file means, by the computer's language: 2.125 may become
2125, and the name 007 a number. A workbook states the type of each cell.
"""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Literal, TypeAlias

from django.utils import timezone

from accounts.streaming import BATCH, CHUNK_BYTES, Download, in_chunks

Format: TypeAlias = Literal["xlsx", "csv"]
Cell: TypeAlias = str | int | float | bool | datetime | None
Rows: TypeAlias = Iterable[Mapping[str, Cell]]

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
COLUMN_WIDTH = 18
"""In characters. A date in a column that is too narrow shows as ###."""

# Also after a separator: a spreadsheet set to another one would cut a name in two there.
FORMULA_START = re.compile(r"""(^|[,;\t])(?=[\s"]*[-=+@－＝＋＠])""")
# What XML cannot hold, and an underscore that would be read as the start of such a character.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def download(name: str, file_format: Format, headings: Sequence[str], rows: Rows) -> Download:
    """Each row gives its cells by heading. Times are written in the viewer's zone."""
    filename = f"{name}.{file_format}"
    if file_format == "csv":
        return Download(in_chunks(_csv_lines(headings, rows)), filename, "text/csv; charset=utf-8")
    response = Download(_workbook_chunks(headings, rows), filename, WORKBOOK_TYPE)
    response["Content-Encoding"] = "identity"  # It is a zip file, so gzip has nothing to do.
    return response


def _csv_lines(headings: Sequence[str], rows: Rows) -> Iterator[str]:
    def line(cells: Iterable[Cell]) -> str:
        text = io.StringIO()
        csv.writer(text).writerow(cells)
        return text.getvalue()

    yield "\N{BYTE ORDER MARK}"  # Without it, Excel garbles names that are not ASCII.
    yield line(headings)
    for row in rows:
        yield line(_csv_cell(row.get(heading)) for heading in headings)


def _csv_cell(value: Cell) -> Cell:
    if isinstance(value, datetime):
        return time_as_text(value)
    # An apostrophe keeps a spreadsheet from running a name as a formula.
    return FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def time_as_text(moment: datetime) -> str:
    return timezone.localtime(moment).isoformat(" ", "seconds")


def _workbook_chunks(headings: Sequence[str], rows: Rows) -> Iterator[bytes]:
    # Imported here, because it is slow to import and most servers never need it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)  # Rows wait in a temporary file, not in memory.
    sheet = book.create_sheet("Sleep")
    sheet.freeze_panes = "A2"
    for number in range(1, len(headings) + 1):
        sheet.column_dimensions[get_column_letter(number)].width = COLUMN_WIDTH

    def typed(value: Cell) -> Any:
        if isinstance(value, datetime):
            cell = WriteOnlyCell(sheet, timezone.make_naive(value).replace(microsecond=0))
            cell.number_format = "yyyy-mm-dd hh:mm"
        elif isinstance(value, str):
            cell = WriteOnlyCell(sheet, NEEDS_ESCAPE.sub(lambda c: f"_x{ord(c[0]):04X}_", value))
            cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error.
            cell.number_format = "@"  # It then stays text when somebody edits it.
        else:
            return value
        return cell

    with tempfile.TemporaryFile() as file:
        try:
            sheet.append([typed(heading) for heading in headings])
            for number, row in enumerate(rows, start=1):
                sheet.append([typed(row.get(heading)) for heading in headings])
                if number % BATCH == 0:
                    yield b""  # Nothing can be sent yet, but other downloads get their turn.
        finally:
            book.save(file)  # Also if the reader has gone: saving deletes the file of rows.
        file.seek(0)
        yield from iter(partial(file.read, CHUNK_BYTES), b"")
