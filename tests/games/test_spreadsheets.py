import tempfile
from io import BytesIO

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from accounts.streaming import BATCH
from games import spreadsheets

pytestmark = pytest.mark.django_db  # Closing a response closes the database's connection.


def cell_of(value):
    response = spreadsheets.download("test", "xlsx", ["value"], [{"value": value}])
    return load_workbook(BytesIO(response.getvalue())).active["A2"]


@pytest.mark.parametrize("text", ["007", "348E42", "=1+1", "#N/A", "_x0041_", "a\x01\uffff"])
def test_text_stays_text(text):
    cell = cell_of(text)

    assert (unescape(cell.value), cell.data_type, cell.number_format) == (text, "s", "@")


def test_a_number_is_a_number():
    cell = cell_of(2.125)

    assert (cell.value, cell.data_type) == (2.125, "n")


def test_a_workbook_that_is_given_up_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    response = spreadsheets.download("test", "xlsx", ["value"], [{"value": 1}] * 2 * BATCH)

    next(iter(response))
    assert list(tmp_path.iterdir())
    response.close()

    assert not list(tmp_path.iterdir())
