"""The pupils in a list, however a school writes it."""

from datetime import date

import pytest

from accounts.refusals import Declined
from gatherings.classes.reading import read_class
from tests.support.lists import workbook


def read(*lines):
    return read_class("\n".join(lines).encode())


@pytest.mark.parametrize(
    "headings",
    [
        "ID;Surname;Parent's first name;Student First Name",
        "id;last_name;guardian;firstName",
        "N.;COGNOME;Nome del padre;NOME",
        "Nº;Apellidos;Tutor;Nombre del alumno",
        "Nº;Sobrenome;Nome da mãe;Nome",
        "N°;Nom de famille;Responsable;Prénom de l'élève",
        "Nr.;Name;Mutter;Vorname",
    ],
)
def test_headings_say_which_columns_are_read(headings):
    found = read(headings, "1;Holt;Zed;Ivy Rose", "2;Marsh;Yan;Kit", "3;Moor;Xia;Kit")
    assert found.pupils == ["Ivy Rose", "Kit Ma.", "Kit Mo."]
    assert found.swapped is None
    assert [each["row"] for each in found.left_out] == [1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ivy Holt", "Kit Marsh", "Kit Dale"],
        ["1) ivy holt", "2) kit marsh", "", "3)kit dale"],
        ["- Ivy Holt <ivy@school.example>", "- Kit Marsh 03/04/2017", "- Kit Dale"],
        ["Holt, Ivy", "Marsh, Kit", "Dale, Kit"],
        ['"Holt, Ivy",4B', '"Marsh, Kit",4B', '"Dale, Kit",4B'],
        ["HOLT Ivy", "MARSH Kit", "DALE Kit"],
        ["7\tIvy\tHolt\tF", "8\tKit\tMarsh\tM", "9\tKit\tDale\tM"],
        ["S01;Ivy Holt;Red", "S02;Kit Marsh;Red", "S03;Kit Dale;Red"],
        ["Ivy Holt;Zed Holt", "Kit Marsh;Yan Marsh", "Kit Dale;Xia Dale"],
        ["Ivy,Holt,Student", "Kit,Marsh,Student", "Kit,Dale,Student"],
        ["Cognome e nome", "DE HOLT IVY", "MARSH KIT", "DALE KIT"],
        ["Pupils", "Name;Born", "Ivy Holt;2017", "Kit Marsh;2017", "Name;Born", "Kit Dale;2018"],
        ["Year 4", "Ivy Holt", "Kit Marsh", "Kit Dale", "Teacher: Ms Hill"],
        ["Ivy, Kit Marsh, Kit Dale"],
    ],
)
def test_the_same_class_written_in_other_ways(lines):
    assert read(*lines).pupils == ["Ivy", "Kit M.", "Kit D."]


def test_where_nothing_says_which_name_comes_first_both_are_offered():
    found = read("Della Valle Anna Maria", "Bosco Leo")
    assert (found.pupils, found.swapped) == (["Della", "Bosco"], ["Anna Maria", "Leo"])
    assert read("Bosco\tLeo", "Ponte\tEva").swapped == ["Leo", "Eva"]
    assert read("Leo", "Eva").swapped is None


@pytest.mark.parametrize(
    ("families", "endings"),
    [
        (["Sala", "Serra", "Bosco"], [" Sa.", " Se.", " B."]),
        (["DE LUCA", "DE SANTIS"], [" De L.", " De S."]),
        (["Ross", "Rossi"], [" Ross", " Rossi"]),
        (["Bosco", "Bosco"], ["", " (2)"]),
        (["Bosco", "Bosco", ""], [" B.", " B. (2)", ""]),
    ],
)
def test_only_as_much_of_the_family_name_as_tells_namesakes_apart(families, endings):
    found = read("Nome;Cognome", *(f"Leo;{family}" for family in families))
    assert found.pupils == [f"Leo{ending}" for ending in endings]


def test_a_long_name_is_shortened_to_fit_a_seat():
    long = "Maria Francesca Alessandra"
    found = read("Nome;Cognome", f"{long};Sala", f"{long};Bosco")
    assert found.pupils == ["Maria Francesca S.", "Maria Francesca B."]


def test_a_workbook_s_dates_and_other_columns_are_dropped():
    rows = [["Year 4"], [], ["Born", "Forename"], [date(2017, 4, 3), "ZOË"], [date(2017, 5, 6)]]
    found = read_class(workbook(rows))
    assert (found.name, found.pupils) == ("Year 4", ["Zoë"])
    assert [each["row"] for each in found.left_out] == [3, 5]
    assert "2017" not in repr(found)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [(["1;2", "3;4"], "No names"), (["First name"], "No names"), (["Kit"] * 121, "121")],
)
def test_a_refusal_names_its_cause(lines, cause):
    with pytest.raises(Declined, match=cause):
        read(*lines)
