"""The host's controls in the waiting room."""

import pytest
from django.urls import reverse

from games import tables
from games.rules.setup import PRESETS, Setup
from tests.games.matches import OPENS, Match, accounts
from tests.games.visitors import (
    SETUP,
    Visitor,
    account,
    code_in,
    connect,
    errors,
    guest,
    labels,
    words,
)

pytestmark = pytest.mark.usefixtures("runtime")

HEAD_START_RANGE = "A head start is from 0 to 1500 milliseconds."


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


def test_another_game_brings_its_own_rules_but_for_those_that_were_set(ada):
    def switch_to(game):
        form = ada.room(code).context["room"]["setup_form"]
        shown = {field.name: field.value() for field in form if field.value() is not None}
        ada.press("change_setup", code, **shown | {"game": game})
        return tables.look(code).setup

    code = ada.open_table(turn_seconds=30, public="")
    for game in ("donkey", "spoons", "pig", "sleep"):
        assert switch_to(game) == PRESETS[game]._replace(turn_seconds=30)


@pytest.mark.parametrize(
    ("choices", "field", "problem"),
    [
        ({"seats": 2}, "seats", "More people are seated"),
        ({"seats": 8}, "seats", "takes 6 seats at most"),
        ({"game": "snap"}, "game", "There is no such game"),
        ({"rated": "on"}, "rated", "no guests, bots or programs"),
    ],
)
def test_a_refused_setup_is_kept_and_explained(ada, code, choices, field, problem):
    guest("Cy").press("join_table", code)
    before = tables.look(code)
    response = ada.press("change_setup", code, **SETUP | {"limit": 8} | choices)
    assert problem in words(response)
    assert problem in errors(response)[field]
    assert '<option value="8" selected>' in response.text
    assert tables.look(code) == before


@pytest.mark.parametrize(
    ("button", "fields", "problem"),
    [
        (
            "add_bot",
            {"seat": 2, "level": "genius"},
            "A bot is Easy, Medium, Hard, Expert or Master.",
        ),
        ("add_bot", {"seat": 1, "level": "easy"}, "Somebody is using that seat."),
        ("free_seat", {"seat": 9}, "This table has no such seat."),
        ("free_seat", {}, "This table has no such seat."),
        ("give_head_start", {"seat": 2, "ms": 400}, "This table has no such seat."),
        ("give_head_start", {"seat": 1, "ms": 1501}, HEAD_START_RANGE),
        ("give_head_start", {"seat": 1, "ms": -1}, HEAD_START_RANGE),
        ("give_head_start", {"seat": 1}, HEAD_START_RANGE),
    ],
)
def test_a_bad_request_is_explained_with_or_without_htmx(ada, code, button, fields, problem):
    assert problem in words(ada.press(button, code, **fields))
    in_place = ada.post(reverse(button, args=[code]), fields, headers={"HX-Request": "true"})
    assert words(in_place) == problem
    assert labels(code) == ["Ada", "Bob", None]


def test_everybody_sees_a_head_start_until_the_host_takes_it_off(ada, bob, code):
    ada.press("give_head_start", code, seat=1, ms=400)
    assert tables.look(code).seat(1).head_start_ms == 400
    for visitor in (ada, bob, Visitor()):
        assert "0.4 s head start" in words(visitor.room(code))
    assert "0,4 s di vantaggio" in words(Visitor(headers={"Accept-Language": "it"}).room(code))

    ada.press("give_head_start", code, seat=1, ms=0)
    assert "s head start" not in words(bob.room(code))


def test_a_rated_table_neither_offers_nor_takes_a_head_start(ada):
    code = ada.open_table(rated="on")
    assert reverse("give_head_start", args=[code]) not in ada.room(code).text
    assert "A rated table has no head starts" in words(
        ada.press("give_head_start", code, seat=0, ms=400)
    )
    assert tables.look(code).seat(0).head_start_ms == 0


def test_a_table_with_a_head_start_cannot_become_rated(ada):
    code = ada.open_table()
    ada.press("give_head_start", code, seat=0, ms=400)
    response = ada.press("change_setup", code, **SETUP, rated="on")
    assert errors(response) == {"rated": "A rated table has no head starts. Take them off."}
    assert not tables.look(code).setup.rated


def rematch_after(*calls):
    """The host, and the rematch's code, after one round with these calls."""
    players = accounts("Ada", "Bob", "Cy", "Di")[: len(calls)]
    host, match = Visitor(players[0]), Match(*players).round(*calls)
    return host, code_in(host.post(reverse("rematch", args=[match.code])))


def test_even_it_up_gives_the_slower_what_they_lacked():
    ada, code = rematch_after(OPENS, 250, 400, 800)
    assert "Even it up" in words(ada.room(code))
    assert "Even it up" not in words(ada.room(ada.open_table()))
    room = words(ada.press("even_it_up", code))
    assert [seat.head_start_ms for seat in tables.look(code).seats] == [0, 0, 150, 550]
    assert "0.55 s head start" in room


def test_even_it_up_says_when_it_has_nothing_to_go_by():
    ada, code = rematch_after(OPENS, None)
    assert "too few races" in words(ada.press("even_it_up", code))


def test_the_controls_are_the_hosts_alone(bob, code):
    before = tables.look(code)
    arranging = ("add_bot", "free_seat", "change_setup", "give_head_start", "even_it_up")
    for button in ("start_match", *arranging):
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
    connect(code, ada, bob)

    assert "You are the host." in words(ada.get(f"/t/{code}/"))
    assert labels(code) == ["Ada", "Bob", "Cy"]
    assert tables.look(code).setup == setup


def test_a_host_who_never_comes_back_is_replaced_and_all_are_told(runtime, bob, code):
    connect(code, bob)
    runtime.advance(30_000)
    assert "You are the host." in words(bob.room(code))
    assert "The host is Bob." in words(Visitor().room(code))
