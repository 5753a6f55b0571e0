"""Reads an uploaded .xlsx file as its writer sees it: 50%, where the file has 0.5."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import repeat
from typing import Any

from django.utils import formats
from django.utils.translation import gettext as _

# A small file can unpack to hours of work. These are far above any list, and take a second or two.
MAX_UNPACKED_BYTES = 5 * 2**20
MAX_TAGS = 100_000
MAX_SHEETS = 30
MAX_CELLS = 200_000
"""With the empty ones, and an empty row as one."""

# In a number format: a currency such as [$€-410], a colour, "text", \x, padding, or the digits.
FORMAT_PIECE = re.compile(
    r'\[\$(?P<currency>[^-\]]*)[^\]]*\]|\[[^\]]*\]|"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|[_*].'
    r"|(?P<digits>General|@|[#0?][#0?,.]*(?:E[-+]0+)?)|(?P<plain>.)",
    re.IGNORECASE,
)
FRACTION_FORMAT = re.compile(r"(?P<mixed>[#0]\\? +)?[?#]+/(?P<below>\?{1,5}|[1-9]\d{0,4})")


class TooLarge(Exception):
    pass


class Unreadable(Exception):
    pass


def shown_rows(data: bytes) -> list[tuple[int, list[str | date]]]:
    """The numbered rows of the sheet that was open when it was saved. Dates stay dates."""
    try:
        has_formulas = b"</f>" in _checked_contents(data)
        # A file that a program wrote may have formulas that nothing has worked out yet.
        formulas = _cells(data, worked_out=False) if has_formulas else repeat(())
        rows = zip(_cells(data, worked_out=True), formulas, strict=False)
        return [
            (number, [_shown(*pair) for pair in zip(cells, written or cells, strict=True)])
            for number, (cells, written) in enumerate(rows, start=1)
            if cells
        ]
    except TooLarge:
        raise
    except Exception as problem:  # openpyxl raises every kind, for a file that is not a workbook.
        raise Unreadable from problem


def _checked_contents(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise TooLarge
        if any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):
            raise Unreadable  # Python would unpack those whole, whatever size they claim.
        # Zeros go so that XML in UTF-16 is counted too.
        contents = b"".join(archive.open(part).read(part.file_size) for part in parts)
    contents = contents.replace(b"\0", b"")
    tags = contents.count(b"<") - contents.count(b"</")
    if tags > MAX_TAGS or contents.count(b"sheetId") > MAX_SHEETS or b"<!ENTITY" in contents:
        raise TooLarge
    return contents


def _cells(data: bytes, worked_out: bool) -> Iterator[tuple[Any, ...]]:
    from openpyxl import load_workbook  # It is slow to import, and most servers never need it.

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=worked_out, keep_links=False)
    sheet: Any = book.active
    sheet.reset_dimensions()  # The size that a sheet claims is often wrong.
    count = 0
    for cells in sheet.iter_rows():
        count += len(cells) or 1
        if count > MAX_CELLS:
            raise TooLarge
        yield cells


def _shown(cell: Any, as_written: Any) -> str | date:
    value = cell.value
    if value is None:
        return str(as_written.value or "") if cell.data_type == "n" else ""
    if isinstance(value, bool):
        return _("TRUE") if value else _("FALSE")
    if isinstance(value, int | float):
        return shown_number(value, cell.number_format)
    if isinstance(value, time | timedelta):
        return _shown_time(value, cell.number_format)
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    return str(value)


def shown_number(value: float, number_format: str) -> str:
    """openpyxl does not apply formats. These are the kinds on a spreadsheet's menu."""
    sections = number_format[:255].split(";")
    has_own_sign = value < 0 and len(sections) > 1
    section = sections[1] if has_own_sign else sections[0]
    sign = "-" if value < 0 and not has_own_sign else ""
    number = Decimal(f"{abs(value):.15g}")  # A spreadsheet keeps 15 digits, so 0.1 + 0.2 is 0.3.
    if fraction := FRACTION_FORMAT.search(section):
        return sign + _fraction(number, bool(fraction["mixed"]), fraction["below"])

    pieces = list(FORMAT_PIECE.finditer(section))
    if any(piece["plain"] == "%" for piece in pieces):
        number *= 100
    if sum(bool(piece["digits"]) for piece in pieces) != 1:  # Such as a telephone number's.
        return _digits(Decimal(f"{value:.15g}"), "General")
    return sign + "".join(
        _digits(number, piece["digits"]) if piece["digits"] else piece[piece.lastgroup]
        for piece in pieces
        if piece.lastgroup
    )


def _digits(number: Decimal, pattern: str) -> str:
    whole, _point, decimals = pattern.upper().partition("E")[0].partition(".")
    with localcontext(rounding=ROUND_HALF_UP):
        if pattern[0] not in "#0?":
            text = f"{number.normalize():f}"
        elif "E" in pattern.upper():
            text = f"{float(number):.{len(decimals)}E}"
        else:
            grouping = "," if "," in whole else ""
            before, _point, after = f"{number:{grouping}.{len(decimals)}f}".partition(".")
            after = after.rstrip("0").ljust(decimals.count("0"), "0")
            text = before.zfill(whole.count("0")) + (f".{after}" if after else "")
    marks = {".": "DECIMAL_SEPARATOR", ",": "THOUSAND_SEPARATOR"}
    return "".join(formats.get_format(marks[each]) if each in marks else each for each in text)


def _fraction(number: Decimal, mixed: bool, denominator: str) -> str:
    if denominator.isdigit():
        below = int(denominator)
        above = round(number * below)
    else:
        nearest = Fraction(number).limit_denominator(10 ** len(denominator) - 1)
        above, below = nearest.as_integer_ratio()
    if not mixed:
        return f"{above}/{below}"
    whole, above = divmod(above, below)
    return f"{whole or ''} {above}/{below}".strip() if above else str(whole)


def _shown_time(value: time | timedelta, number_format: str) -> str:
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    pattern, half = number_format.lower(), ""
    if "h" not in pattern:
        return f"{minutes:02}:{seconds:02}"
    if "am/pm" in pattern:
        hours, half = hours % 12 or 12, " AM" if hours < 12 else " PM"
    clock = f"{hours:0{2 if 'hh' in pattern else 1}}:{minutes:02}"
    return clock + (f":{seconds:02}" if "ss" in pattern else "") + half
