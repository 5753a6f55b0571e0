"""A pasted or uploaded list becomes a deck."""

from datetime import date

import pytest

from accounts.refusals import Declined
from games.decks.reading import read_deck, read_draft
from tests.support.lists import workbook

PAIRS = [[word, str(number)] for number, word in enumerate("abcdef", start=1)]


def text(rows):
    return "\n".join("\t".join(row) for row in rows).encode()


def fronts(deck):
    return [each["fronts"] for each in deck["sets"]]


def refusal(data):
    with pytest.raises(Declined) as caught:
        read_deck(data)
    assert caught.value.code == "invalid"
    return caught.value.message


@pytest.mark.parametrize("saved", [text, workbook])
def test_a_title_is_the_name_and_column_names_are_left_out(saved):
    deck = read_deck(saved([["Letters"], ["Week 2"], [], ["", "Parola", "Traduzione"], *PAIRS]))
    assert deck["name"] == "Letters"
    assert deck["sets"][0] == {"label": "a", "fronts": ["a", "1"]}
    assert fronts(deck) == PAIRS
    assert [each["row"] for each in deck["left_out"]] == [2, 4]


@pytest.mark.parametrize(("before", "after"), [(b"sep=\t\r\n", b""), (b"```tsv\n", b"\n```")])
def test_what_a_program_wraps_a_list_in_is_neither_name_nor_set(before, after):
    assert read_deck(before + text(PAIRS) + after) == read_deck(text(PAIRS))


def test_words_to_learn_are_not_taken_for_column_names():
    assert fronts(read_deck(text([["question", "domanda"], *PAIRS])))[0] == ["question", "domanda"]
    assert fronts(read_deck(text([["Card 1", "Card 2"], *PAIRS]))) == PAIRS


def test_a_single_column_has_a_title_only_above_an_empty_row():
    animals = [[each] for each in "🦉🐶🐱🐭🐸🐷"]
    assert fronts(read_deck(text(animals))) == animals
    assert read_deck(text([["Zoo"], [], *animals]))["name"] == "Zoo"


def test_the_first_column_can_be_only_a_label():
    first = read_draft(text(PAIRS), first_column_is_label=True).good[0]
    assert (first.label, first.fronts) == ("a", ["1"])


def test_a_row_that_does_not_fit_is_left_out_and_says_why():
    deck = read_deck(text([*PAIRS, ["g", "x" * 41]]))
    assert fronts(deck) == PAIRS
    [left_out] = deck["left_out"]
    assert left_out["row"] == 7
    assert "too long" in left_out["why"]
    assert "Row 6" in refusal(text([*PAIRS[:5], ["g", "x" * 41]]))


def test_a_front_in_two_sets_names_the_rows_of_the_file():
    assert "row 2 and in row 9" in refusal(text([[], *PAIRS, [], ["z", "a"]]))


def test_a_date_is_refused_naming_its_cell():
    assert "cell B7" in refusal(workbook([*PAIRS, ["half", date(2026, 1, 2)]]))
    for date_as_text in ("02-Jan", "01-févr", "02-ene", "01/fev", "01. Feb", "mar-04"):
        assert "cell B7" in refusal(text([*PAIRS, ["half", date_as_text]]))


def test_a_date_that_was_written_as_text_is_kept():
    rows = [*PAIRS, ["Christmas", "25-Dec"], ["Maifeiertag", "1. Mai"]]
    assert fronts(read_deck(workbook(rows))) == rows
    assert fronts(read_deck(text([*PAIRS, rows[-1]])))[-1] == rows[-1]
    assert fronts(read_deck("\n".join(map(", ".join, rows)).encode())) == rows


@pytest.mark.parametrize(("named", "left_out"), [("", []), ("owl", []), ("Birds", [1])])
def test_a_title_that_does_not_become_the_name_is_listed_as_left_out(named, left_out):
    draft = read_draft(text([["owl"], *PAIRS]), named=named)
    assert [each["row"] for each in draft.left_out] == left_out
