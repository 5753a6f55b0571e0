"""A guest's key: one way back to a seat, a tournament and a group."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from accounts import keys, sessions
from accounts.models import GuestKey, Player
from games import tables
from games.rules.actions import End
from gatherings.models import Tournament
from tests.accounts.support import sign_up, who
from tests.games.conftest import runtime as runtime
from tests.games.visitors import Visitor, account, code_in, connect, errors, guest, words
from tests.gatherings.groups.support import group_of

pytestmark = pytest.mark.usefixtures("runtime")

A_KEY = r"\b[A-Z2-9]{4}-[A-Z2-9]{4}-[A-Z2-9]{4}\b"


def key_of(browser):
    return re.search(A_KEY, words(browser.post("/account/key/")))[0]


def come_back(key, door):
    """In a new browser, by the link that the door offers."""
    browser = Visitor()
    link = re.search(r'href="([^"]+)">Been here before', browser.get(door).text)[1]
    page = browser.post(link, {"key": key}, follow=True)
    assert page.redirect_chain == [(door, 302)]
    return browser, page


def test_it_gets_a_seat_back_with_nobody_there_to_ask_however_it_is_typed():
    ada = guest("Ada")
    code = code_in(ada.post(reverse("play_now")))
    phone, _ = come_back(f" {key_of(ada).lower().replace('-', ' ')} ", f"/t/{code}/")
    assert tables.look(code).seat_of(phone.id) == 0


def test_it_gets_back_the_seat_that_a_bot_keeps_in_a_rematch():
    ada, bo = guest("Ada"), guest("Bo")
    first = ada.open_table(seats=2)
    bo.press("join_table", first)
    connect(first, ada, bo)
    ada.press("start_match", first)
    tables.act(first, End(ada.id))
    code = code_in(ada.post(reverse("rematch", args=[first])))
    ada.press("start_match", code, fill="on")
    assert tables.look(code).seat(1).bot

    phone, page = come_back(key_of(bo), f"/t/{code}/")

    assert "Take your seat back" in words(page)
    assert "a place at 1 table" in words(bo.get("/"))
    phone.press("join_table", code)
    assert tables.look(code).seat_of(phone.id) == 1


def test_it_gets_an_entrant_their_place_and_an_organiser_their_tournament_behind_a_locked_door():
    teacher, ada = guest("Teacher"), guest("Ada")
    door = teacher.post(reverse("new_tournament")).url.removesuffix("screen/")
    ada.post(f"{door}join/")
    teacher.post(f"{door}order/", {"order": "lock"})
    tournament = Tournament.objects.get(locked=True)

    _, page = come_back(key_of(ada), door)
    laptop, _ = come_back(key_of(teacher), door)

    assert page.context["entrant"] == tournament.entrants.get()
    assert teacher.post(f"{door}order/", {"order": "unlock"}).status_code == 403
    assert laptop.post(f"{door}order/", {"order": "unlock"}).status_code == 204


def test_it_gets_an_owner_who_logged_out_their_group_and_leaves_the_next_person_alone():
    browser = guest("Teacher")
    group, key = group_of(browser), key_of(browser)
    browser.post("/logout/")
    browser.post(reverse("join_group", args=[group.code]), {"name": "Pupil"})

    phone, _ = come_back(key, group.get_absolute_url())

    assert "Delete the group" in words(phone.get(reverse("manage_group", args=[group.code])))
    assert who(browser).name == "Pupil"


def test_it_stays_the_same_until_it_is_used_and_then_both_browsers_are_told(credentials_changed):
    ada = guest("Ada")
    player, old_session = ada.id, ada.session.session_key
    door, key = group_of(ada, name="Class 4B").get_absolute_url(), key_of(ada)
    assert key_of(ada) == key

    phone, page = come_back(key, door)

    assert "That key is used up" in words(page)
    assert key_of(phone) != key
    assert "does not work" in errors(Visitor().post("/key/", {"key": key}))["key"]
    assert (sessions.player_for(old_session), credentials_changed) == (None, [player])
    told = words(ada.get("/"))
    assert "Ada has moved to another phone or computer" in told
    assert "These went too: the group Class 4B, as owner." in told
    assert "has moved" not in words(ada.get("/"))


def test_whoever_had_the_browser_is_named_and_logged_out_with_nothing_merged():
    key, laptop = key_of(guest("Ada")), guest("Bo")
    group = group_of(laptop)
    assert "This logs out Bo" in words(laptop.get("/key/"))
    laptop.post("/key/", {"key": "A" * 12})
    assert who(laptop).name == "Bo"
    laptop.post("/key/", {"key": key})
    assert (who(laptop).name, group.members.get().player.name) == ("Ada", "Bo")


def test_no_page_holds_it_unasked_and_no_big_screen_offers_it():
    ada = guest("Ada")
    seated, presented = ada.open_table(), ada.open_table(no_seat="on")
    playing = code_in(ada.post(reverse("play_now")))
    wall = ada.post(reverse("new_tournament")).url
    key = key_of(ada)
    own_pages = [f"/t/{seated}/", f"/t/{playing}/", wall.removesuffix("screen/"), "/account/"]
    for page in own_pages:
        assert "/account/key/" in ada.get(page).text
    for page in [*own_pages, "/account/key/", "/logout/"]:
        assert key.replace("-", "") not in ada.get(page).text.replace("-", "")
    assert key.replace("-", "").encode() not in ada.get("/account/data/").getvalue()
    for screen in [wall, *(f"/t/{code}/screen/" for code in (seated, presented, playing))]:
        assert "/key/" not in ada.get(screen).text
    assert "no-store" in ada.post("/account/key/")["Cache-Control"]


def test_an_organiser_on_the_big_screen_is_told_that_a_guest_needs_a_key():
    for teacher, is_told in ((guest("Ada"), True), (account("Cy"), False)):
        wall = words(teacher.post(reverse("new_tournament"), follow=True))
        assert ("you need your key" in wall) == is_told


def test_it_opens_no_account_and_no_banned_guest():
    ada, bo = guest("Ada"), guest("Bo")
    dead = [key_of(ada), key_of(bo)]
    sign_up(ada, "Ada")
    Player.objects.filter(name="Bo").update(is_active=False)
    for key in dead:
        assert "does not work" in errors(Visitor().post("/key/", {"key": key}))["key"]
    assert "need no key" in words(account("Cy").post("/account/key/", follow=True))
    assert [key.player.name for key in GuestKey.objects.all()] == ["Bo"]


@pytest.mark.parametrize("typed", ["ABC234", "é" * 13, "<b>"])
def test_a_key_of_the_wrong_length_is_explained_and_kept(typed):
    page = Visitor().post("/key/", {"key": typed})
    assert "12 letters and numbers" in errors(page)["key"]
    assert page.context["form"]["key"].value() == typed


def test_keys_cannot_be_guessed_at_length(settings, monkeypatch):
    settings.SLEEP_RATE_LIMITS = True
    key, stranger = key_of(guest("Ada")), Visitor()
    monkeypatch.setattr(keys, "WRONG_KEYS", replace(keys.WRONG_KEYS, count=5))
    for number in range(keys.WRONG_KEYS.count):
        stranger.post("/key/", {"key": f"{number:012}"})
    assert "Too many wrong keys" in words(stranger.post("/key/", {"key": key}))
    assert Visitor(REMOTE_ADDR="192.0.2.1").post("/key/", {"key": key}).status_code == 302


def test_a_child_who_repeats_one_wrong_key_locks_nobody_out(settings, monkeypatch):
    settings.SLEEP_RATE_LIMITS = True
    key, child = key_of(guest("Ada")), Visitor()
    monkeypatch.setattr(keys, "WRONG_KEYS", replace(keys.WRONG_KEYS, count=5))
    for _ in range(keys.WRONG_KEYS.count + 1):
        child.post("/key/", {"key": "A" * 12})
    assert Visitor().post("/key/", {"key": key}).status_code == 302
