"""A name has a number after it only while another seat has that name."""

import pytest

from games.rules.actions import HandOverSeat, Join, Leave, Remove
from games.rules.namesakes import free_number
from games.rules.seating import seat_person

from .driver import lobby, match, person, player


def rename(seat, name):
    return HandOverSeat(player(seat), person(seat, name=name))


def with_three_annas():
    game = lobby("you open open open")
    for seat in 1, 2, 3:
        game.do(Join(person(seat, name="Anna")))
    assert game.each("label") == ["Ada", "Anna", "Anna (2)", "Anna (3)"]
    return game


@pytest.mark.parametrize(
    ("action", "labels"),
    [
        (rename(1, "Cy"), ["Ada", "Cy", "Anna", "Anna (2)"]),
        (rename(2, "Cy"), ["Ada", "Anna", "Cy", "Anna (2)"]),
        (rename(3, "Cy"), ["Ada", "Anna", "Anna (2)", "Cy"]),
        (rename(2, "ANNA"), ["Ada", "Anna", "ANNA (2)", "Anna (3)"]),
        (rename(0, "Anna"), ["Anna (4)", "Anna", "Anna (2)", "Anna (3)"]),
        (rename(1, "Anna (2)"), ["Ada", "Anna (2)", "Anna", "Anna (3)"]),
        (HandOverSeat(player(1), person(5)), ["Ada", "Flo", "Anna", "Anna (2)"]),
        (HandOverSeat(player(1), None), ["Ada", None, "Anna", "Anna (2)"]),
        (Leave(player(1)), ["Ada", None, "Anna", "Anna (2)"]),
        (Remove(player(0), 2), ["Ada", "Anna", None, "Anna (2)"]),
    ],
)
def test_numbers_follow_the_names_in_a_waiting_room(action, labels):
    game = with_three_annas()
    game.do(action)
    assert game.each("label") == labels


@pytest.mark.parametrize(
    ("action", "labels"),
    [
        (rename(0, "Zed"), ["Zed", "Ada", "Cy"]),
        (HandOverSeat(player(0), None), ["", "Ada", "Cy"]),
        (Leave(player(0)), ["Ada", "Ada (2)", "Cy"]),
    ],
)
def test_in_a_match_a_number_stays_while_the_namesakes_seat_shows_the_name(action, labels):
    game = match(3)
    game.do(rename(1, "Ada"))
    game.do(action)
    assert game.each("label") == labels


def test_a_deleted_player_takes_the_name_from_a_seat_that_they_left_as_a_guest_and_no_other():
    game = match(4)
    game.do(HandOverSeat(player(2), person(1)))
    game.do(HandOverSeat(player(1), None, former_seats=(2, 3)))
    assert game.each("name")[:3] == ["Ada", "", ""]
    assert game.each("name")[3] == person(3).name


def test_an_erased_name_needs_no_number_and_is_not_handed_on():
    assert free_number("", ["Ada", ""]) == 0
    table = with_three_annas().table
    for seat in 1, 2:
        table = table.with_seat(seat, table.seat(seat)._replace(name="", player=None, alias=True))
    assert seat_person(table, 1, person(1, name="Cy")).seat(1).label == "Cy"
