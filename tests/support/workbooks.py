"""Reads a downloaded workbook."""

from io import BytesIO

from openpyxl import load_workbook


def workbook_rows(content):
    """Each row by heading. A formula has no stored result, so it is read as `None`."""
    headings, *rows = load_workbook(BytesIO(content), data_only=True).active.values
    return [dict(zip(headings, row, strict=True)) for row in rows]
