"""Lists as teachers upload them."""

import io

from openpyxl import Workbook


def workbook(rows):
    """An .xlsx file. A cell is a value, or a value and its number format."""
    book = Workbook()
    for number, row in enumerate(rows, start=1):
        for column, given in enumerate(row, start=1):
            value, number_format = given if isinstance(given, tuple) else (given, None)
            cell = book.active.cell(number, column, value)
            if number_format:
                cell.number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
