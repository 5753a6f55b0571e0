"""From the bytes that people paste or upload to rows of text."""

import csv
import io
import zipfile
from datetime import date, time

import pytest
from django.utils import translation

from accounts.refusals import Declined
from games import lists
from tests.support.lists import workbook

ROWS = [["½", "3 × 4"], ["¿qué?", "what, now"], ["007", "=3+4", "l'ape"], ["0,5", "€"]]


def cells(data):
    return [list(row.cells) for row in lists.read_rows(data)]


def refusal(data):
    with pytest.raises(Declined) as caught:
        lists.read_rows(data)
    assert (caught.value.status, caught.value.code) == (400, "invalid")
    return caught.value.message


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return file.getvalue()


def altered(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "line_end"), [("\t", "\n"), (";", "\r\n"), (",", "\r")])
def test_text_is_kept_as_written_however_it_was_saved(encoding, separator, line_end):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(ROWS)
    assert cells(text.getvalue().encode(encoding)) == ROWS


def test_a_list_of_symbols_is_not_taken_for_another_encoding():
    assert cells("7\t3+4\t=9-2\n9\t10-1\t3×3".encode())[1][2] == "3×3"


def test_rows_keep_their_numbers_and_cells_their_columns():
    rows = lists.read_rows(b"\n a ;;b;;\n;;;;\nc;d;e;;\n")
    assert rows == [lists.Row(2, ["a", "", "b"]), lists.Row(4, ["c", "d", "e"])]


def test_a_workbook_gives_the_same_rows_as_text():
    assert cells(workbook(ROWS)) == ROWS


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        (
            "en",
            {
                "50%": (0.5, "0%"),
                "12.5%": (0.125, "0.0%"),
                "007": (7, "000"),
                "0.3": (0.1 + 0.2, "General"),
                "100": (100.0, "General"),
                "3": (2.5, "0"),
                "-1,200.50": (-1200.5, "#,##0.00"),
                "(4)": (-4, "0_);[Red](0)"),
                "1 1/2": (1.5, "# ?/?"),
                "2/8": (0.25, "# ?/8"),
                "$2.50": (2.5, '"$"#,##0.00'),
                "1.20E+03": (1200, "0.00E+00"),
                "3:30": (time(3, 30), "h:mm"),
                "3:30 PM": (time(15, 30), "h:mm AM/PM"),
                "TRUE": (True, "General"),
            },
        ),
        ("it", {"0,5": (0.5, "General"), "1.200,00 €": (1200, r"#,##0.00\ [$€-410]")}),
    ],
)
def test_a_workbook_gives_the_values_that_it_shows(language, shown):
    with translation.override(language):
        assert cells(workbook([shown.values()])) == [list(shown)]


def test_a_formula_gives_its_result():
    data = workbook([["=3+4", '=""', "x"]])
    data = altered(data, b"3+4</f><v />", b"3+4</f><v>7</v>")
    assert cells(altered(data, b'r="B1"', b'r="B1" t="str"')) == [["7", "", "x"]]


def test_dates_are_marked():
    assert lists.read_rows(workbook([["a", date(2020, 1, 2)]]))[0].dates == {1}


def test_the_size_that_a_sheet_claims_is_ignored():
    assert cells(altered(workbook(ROWS), b'ref="A1:C4"', b'ref="A1:A1"')) == ROWS


def test_what_is_too_large_is_refused():
    small = workbook([["a"]])
    assert "1 MB" in refusal(b"a" * (lists.MAX_BYTES + 1))
    for data in [
        b"a\n" * 1001,
        b"a," * 201,
        b"a" * 200_000,
        altered(small, b"<sheetData>", b"<sheetData>" + b" " * 6_000_000),
        altered(small, b"<sheetData>", b"<sheetData>" + b"<row/>" * 100_000),
        altered(small, b'<row r="1"', b'<row r="99999999999"'),
        altered(small, b'r="A1"', b'r="XFD1"'),
        altered(small, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    ]:
        assert "too much" in refusal(data)


def test_any_other_file_is_told_what_to_do():
    for data in [
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",  # .xls
        zipped({"content.xml": "<a/>"}),  # .ods, .numbers and .docx are zip files too
        workbook(ROWS)[:-30],
        altered(workbook(ROWS), b"</sheetData>", b""),
        b"%PDF-1.4\n1 0 obj\n",
        b"{\\rtf1 dog, cane}",
        b"<html><table>",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\xff\xd8\xff\xe0\0\x10JFIF",
    ]:
        assert "paste it here. Or save it as .xlsx" in refusal(data)


@pytest.mark.parametrize("data", [b"", b" \n\n", b";;\n;;\n"])
def test_an_empty_list_is_refused(data):
    assert "empty" in refusal(data)


@pytest.mark.parametrize("separator", "\t;")
@pytest.mark.parametrize(
    "rows",
    [
        [["1/2", "0,5"], ["1/4", "0,25"]],
        [["0,5", "1/2", "50%"], ["0,25", "1/4"], ["0,1", "1/10", "10%"]],
        [["andare", "go, went, gone"], ["fare", "do, did, done"]],
        [["a, b", "c, d"], ["e, f", "g, h"]],
    ],
)
def test_a_spreadsheets_cells_may_all_have_commas(separator, rows):
    assert cells("\n".join(map(separator.join, rows)).encode()) == rows


@pytest.mark.parametrize(
    "rows",
    [
        [["Ada", "North", "4B;Choir"], ["Bo", "West", "4B;Chess"]],
        [["dog", "いぬ、犬"], ["cat", "ねこ、猫"]],
    ],
)
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_cells_between_commas_may_have_other_separators(rows, quoting):
    csv.writer(text := io.StringIO(), quoting=quoting).writerows(rows)
    assert cells(text.getvalue().encode()) == rows


@pytest.mark.parametrize("comma", ["\uff0c", "\u3001", "\u060c "])
def test_other_scripts_commas_part_cells_too(comma):
    rows = [["狗", "dog"], ["كبير", "ضخم"], ["猫", "cat"]]
    assert cells("\n".join(map(comma.join, rows)).encode()) == rows


def test_columns_that_cannot_be_told_apart_are_not_guessed_at():
    assert "where one column ends" in refusal(b"a, b\nc, d\ne, f\tg, h\n")
    assert "where one column ends" in refusal(b"1.\tdog, cane\n2.\tcat, gatto\n")


def test_a_quotation_mark_that_is_never_closed_swallows_no_rows():
    assert "in row 2 is never closed" in refusal(b'a, b\n"to be, essere\nred, rosso\n')
    assert "in row 1 is never closed" in refusal(b'"to be, essere\nred, rosso\n"to go, andare\n')
    assert cells(b'6" nail,chiodo\nred,"ros\nso"\n') == [['6" nail', "chiodo"], ["red", "ros\nso"]]


def test_windows_on_arm_reads_even_rows_without_clevercsv(monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    assert cells(b"a;b\nc;d\n") == [["a", "b"], ["c", "d"]]
    assert cells(b"a\nb\n") == [["a"], ["b"]]
    assert "where one column ends" in refusal(b"a,b,c,d\ne,f\ng,h,i\n")
