"""Joining, leaving, asking for a seat back, and the rematch."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from accounts.models import Player
from games import codes, tables
from games.models import Game
from games.rules.actions import AnswerClaim, End
from tests.games.visitors import Visitor, account, code_in, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


def match_in_play(**choices):
    ada, bob = guest("Ada"), guest("Bob")
    code = ada.open_table(seat_3="hard", **choices)
    bob.press("join_table", code)
    connect(code, ada, bob)
    ada.press("start_match", code)
    return code, ada, bob


def test_an_invite_in_a_private_window_needs_only_a_name():
    code = guest("Ada").open_table()
    stranger = Visitor()
    assert "Your name" in words(stranger.get(f"/t/{code}/"))

    response = stranger.press("join_table", code.lower(), name="Bob")
    assert response.redirect_chain == [(f"/t/{code}/", 302)]
    assert labels(code) == ["Ada", "Bob", None]
    assert "Your name" not in words(response)


def test_a_link_preview_takes_no_seat_and_makes_no_guest():
    code = guest("Ada").open_table()
    before = tables.look(code)
    routes = ["table", "waiting_room", "table_qr", "join_table", "ask_for_seat", "rematch"]
    urls = [reverse(route, args=[code]) for route in routes]
    for url in [*urls, reverse("play_now"), reverse("quick_match"), reverse("setup")]:
        assert Visitor().get(url, {"name": "Preview"}, follow=True).status_code == 200
    assert tables.look(code) == before
    assert (Player.objects.count(), Game.objects.count()) == (1, 1)


def test_joining_twice_holds_one_seat():
    code, bob = guest("Ada").open_table(), Visitor()
    bob.press("join_table", code, name="Bob")
    bob.press("join_table", code, name="Bob")
    assert labels(code) == ["Ada", "Bob", None]


def test_a_bad_name_is_kept_and_explained():
    code = guest("Ada").open_table()
    response = Visitor().press("join_table", code, name="x" * 25)
    assert "24" in response.context["form"].errors["name"][0]
    assert f'value="{"x" * 25}"' in response.text
    assert labels(code) == ["Ada", None, None]


@pytest.mark.parametrize(
    ("choices", "problem"),
    [({"seats": 2, "seat_2": "easy"}, "Every seat at this"), ({"rated": "on"}, "accounts only")],
)
def test_a_stranger_who_is_turned_away_is_told_why_and_not_made_a_guest(choices, problem):
    code = account("Ada").open_table(**choices)
    assert problem in words(Visitor().press("join_table", code, name="Bob"))
    assert Player.objects.count() == 1


def test_equal_names_are_told_apart_and_are_different_players():
    code = Visitor().open_table(name="Anna")
    for name in ("anna", "Anna "):
        Visitor().press("join_table", code, name=name)
    assert labels(code) == ["Anna", "anna (2)", "Anna (3)"]
    assert "Anna, anna (2), Anna (3)" in words(Visitor().get("/"))
    assert len({seat.player for seat in tables.look(code).seats}) == 3


@pytest.mark.parametrize("button", ["join_table", "leave_table", "rematch", "ask_for_seat"])
def test_an_unknown_table_is_not_found(button):
    assert guest("Ada").press(button, "000000").status_code == 404


def test_leaving_a_lobby_frees_the_seat_and_may_be_repeated():
    code, bob = guest("Ada").open_table(), guest("Bob")
    bob.press("join_table", code)
    for visitor in (bob, bob):
        assert visitor.press("leave_table", code).redirect_chain == [("/", 302)]
    assert labels(code) == ["Ada", None, None]


def test_leaving_in_mid_match_hands_the_seat_to_a_stand_in():
    code, _, bob = match_in_play()
    bob.press("leave_table", code)
    assert tables.look(code).seat(1).away
    assert bob.get("/").context["own_tables"] == []


def test_only_the_host_can_hand_a_guest_their_away_seat_back(runtime):
    code, ada, _ = match_in_play()
    new_browser = Visitor()
    assert "Somebody is using" in words(new_browser.press("ask_for_seat", code, seat=1, name="Bob"))

    connect(code, ada)
    for _ in range(11):
        runtime.advance(1000)
    new_browser.press("join_table", code, name="Bob")
    new_browser.press("ask_for_seat", code, seat=1, name="Bob")
    assert tables.look(code).seat_of(new_browser.id) is None

    tables.act(code, AnswerClaim(ada.id, new_browser.id, granted=True))
    assert tables.look(code).seat_of(new_browser.id) == 1


@pytest.mark.parametrize("seat", ["", "first", "-1", "9"])
def test_asking_for_a_seat_that_is_not_there_is_explained(seat):
    code, _, _ = match_in_play()
    assert "no such seat" in words(guest("Cy").press("ask_for_seat", code, seat=seat))


def test_two_rematch_presses_together_make_one_private_match(monkeypatch):
    code, ada, bob = match_in_play(public="", limit=7)
    tables.act(code, End(ada.id))
    both_are_about_to_create, new_secret = Barrier(2, timeout=30), codes.new_secret

    def draw_secrets_together():
        both_are_about_to_create.wait()
        return new_secret()

    def press_rematch(visitor):
        try:
            return code_in(visitor.post(reverse("rematch", args=[code])))
        finally:
            connection.close()

    monkeypatch.setattr(codes, "new_secret", draw_secrets_together)
    with ThreadPoolExecutor() as pool:
        (new_code,) = set(pool.map(press_rematch, [ada, bob]))

    old, new = tables.look(code), tables.look(new_code)
    assert Game.objects.count() == 2
    assert Visitor().get(f"/t/{code}/").url == f"/t/{new_code}/"
    assert new.setup == old.setup
    assert [(s.player, s.bot) for s in new.seats] == [(s.player, s.bot) for s in old.seats]
    assert new_code not in Visitor().get("/").text


def test_a_rematch_waits_for_the_end_and_is_for_those_who_played():
    code, ada, _ = match_in_play()
    assert "cannot be done at this point" in words(ada.press("rematch", code))
    tables.act(code, End(ada.id))
    for watcher in (Visitor(), guest("Cy")):
        assert "you have no seat" in words(watcher.press("rematch", code))
    assert Game.objects.count() == 1


def test_whoever_arrives_in_mid_match_watches_and_then_takes_a_bots_seat():
    code, ada, _ = match_in_play()
    late = Visitor()
    assert "Every seat at this table is taken" in words(late.press("join_table", code, name="Cy"))

    tables.act(code, End(ada.id))
    new_code = code_in(ada.post(reverse("rematch", args=[code])))
    assert "Join, and a bot gives you its seat." in words(late.room(new_code))
    late.press("join_table", new_code, name="Cy")
    assert labels(new_code) == ["Ada", "Bob", "Cy"]
