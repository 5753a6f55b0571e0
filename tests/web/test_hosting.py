"""The host's controls in the waiting room."""

import pytest
from django.urls import reverse

from games.live import tables
from games.rules.setup import Setup
from tests.web.visitors import SETUP, Visitor, account, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def ada():
    return account("Ada")


@pytest.fixture
def bob():
    return guest("Bob")


@pytest.fixture
def code(runtime, ada, bob):
    code = ada.open_table()
    bob.press("join_table", code)
    return code


def test_the_host_adds_and_removes_a_bot(ada, code):
    ada.press("add_bot", code, seat=2, level="hard")
    assert tables.look(code).seat(2).bot == "hard"
    ada.press("free_seat", code, seat=2)
    assert labels(code) == ["Ada", "Bob", None]


def test_a_removed_person_is_told_and_stays_out(ada, bob, code):
    ada.press("free_seat", code, seat=1)
    assert "The host has removed you" in words(bob.room(code))
    bob.press("join_table", code)
    assert labels(code) == ["Ada", None, None]


def test_free_seats_stop_a_start_unless_bots_may_take_them(ada, code):
    assert "Some seats are still free" in words(ada.press("start_match", code))
    ada.press("start_match", code, fill="on")
    table = tables.look(code)
    assert (table.phase, table.seat(2).bot) == ("passing", "medium")


def test_the_host_changes_the_setup(ada, code):
    ada.press("change_setup", code, seats=2, limit=5, turn_seconds=30, no_drumming="on")
    assert tables.look(code).setup == Setup(5, 30, public=False, no_drumming=True)
    assert labels(code) == ["Ada", "Bob"]


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ({"seats": 2}, "More people are seated"),
        ({"seats": 8}, "from 2 to 6 seats"),
        ({"rated": "on"}, "no guests, bots or programs"),
    ],
)
def test_a_refused_setup_is_kept_and_explained(ada, code, choices, problem):
    guest("Cy").press("join_table", code)
    before = tables.look(code)
    response = ada.press("change_setup", code, **SETUP | {"limit": 8} | choices)
    assert problem in words(response)
    assert 'id="id_limit_7" checked' in response.text
    assert tables.look(code) == before


@pytest.mark.parametrize(
    ("button", "fields", "problem"),
    [
        ("add_bot", {"seat": 2, "level": "genius"}, "A bot is Easy, Medium or Hard."),
        ("add_bot", {"seat": 1, "level": "easy"}, "Somebody is using that seat."),
        ("free_seat", {"seat": 9}, "This table has no such seat."),
        ("free_seat", {}, "This table has no such seat."),
    ],
)
def test_a_bad_request_is_explained_with_or_without_htmx(ada, code, button, fields, problem):
    assert problem in words(ada.press(button, code, **fields))
    in_place = ada.post(reverse(button, args=[code]), fields, headers={"HX-Request": "true"})
    assert words(in_place) == problem
    assert labels(code) == ["Ada", "Bob", None]


def test_the_controls_are_the_hosts_alone(bob, code):
    before = tables.look(code)
    for button in ("start_match", "add_bot", "free_seat", "change_setup"):
        for visitor in (bob, Visitor()):
            assert reverse(button, args=[code]) not in visitor.room(code).text
            response = visitor.press(button, code, **SETUP, seat=2, level="easy", fill="on")
            assert response.status_code == 403
            assert "Only the host can do that." in words(response)
    assert tables.look(code) == before


def test_a_minute_in_another_app_costs_the_host_nothing(runtime, ada, bob, code):
    setup = tables.look(code).setup
    connect(code, ada, bob)
    connect(code, bob)
    runtime.advance(60_000)
    Visitor().press("join_table", code, name="Cy")
    runtime.advance(30_000)

    assert "You are the host." in words(ada.get(f"/t/{code}/"))
    assert labels(code) == ["Ada", "Bob", "Cy"]
    assert tables.look(code).setup == setup


def test_a_host_who_never_comes_back_is_replaced_and_all_are_told(runtime, bob, code):
    connect(code, bob)
    runtime.advance(120_000)
    assert "You are the host." in words(bob.room(code))
    assert "The host is Bob." in words(Visitor().room(code))
