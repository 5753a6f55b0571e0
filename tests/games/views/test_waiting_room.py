from io import BytesIO
from itertools import product
from typing import get_args

import pytest
import segno
from django.urls import reverse
from django.utils import translation

from games import tables
from games.catalogue import describe
from games.rules.passing import PassingName
from games.rules.setup import PRESETS, EndingName, FalseCall, Setup, Signal
from games.rules.table import Person
from tests.games.visitors import Visitor, account, code_in, connect, guest, words

pytestmark = pytest.mark.usefixtures("runtime")

LAN, PUBLIC = "http://192.168.1.20:8000", "https://sleep.example:8443"


def test_the_room_shows_the_terms_and_who_is_there():
    ada, bob = guest("Ada"), guest("Bob")
    code = ada.open_table(seats=4, limit=5, public="", seat_4="hard")
    bob.press("join_table", code)
    connect(code, bob)

    room = words(bob.room(code))
    assert "caught 5 times: the least caught wins. How to play Sleep 15 s to pass" in room
    assert "The host is Ada. 1 seat is free." in room
    assert "Ada Offline Bob You Change face Free seat Dormouse Hard bot" in room
    assert f"Table code {code}" in room


def test_the_room_describes_the_rules_and_not_the_games_name():
    ada = guest("Ada")
    room = words(ada.room(ada.open_table(game="spoons", passing="turns", ending="points")))
    assert "How to play Spoons" in room
    assert "House rules 15 s to pass" in room
    assert (
        "When anybody gets four of a kind, the last to notice is caught. "
        "The most points after 3 rounds wins. Take turns to pass."
    ) in room


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_game_takes_two_short_sentences_and_no_two_setups_read_alike(language):
    kinds = [get_args(kind) for kind in (PassingName, Signal, FalseCall, EndingName)]
    setups = [
        Setup(limit, passing=passing, signal=signal, false_call=false_call, ending=ending)
        for limit, passing, signal, false_call, ending in product((1, 2, 10), *kinds)
    ]
    with translation.override(language):
        descriptions = {describe(setup) for setup in setups}
        games = [describe(setup) for setup in PRESETS.values()]
    assert len(descriptions) == len(setups)
    assert {text.count(".") for text in games} == {2}
    assert max(len(part.split()) for text in descriptions for part in text.split(".")) <= 14


def test_the_room_has_nothing_to_say_once_cards_are_dealt():
    ada = guest("Ada")
    response = ada.room(code_in(ada.post(reverse("play_now"))))
    assert (response.status_code, response.content) == (204, b"")


def test_a_refresh_that_crosses_a_login_leaves_the_new_cookies_alone(settings):
    ada = guest("Ada")
    code = ada.open_table()
    ada.get("/")
    ada.session.delete()
    for refresh in (ada.room(code), ada.get(reverse("table_lists"))):
        assert (refresh.status_code, list(refresh.cookies)) == (200, [])
    assert {settings.SESSION_COOKIE_NAME, "sleep_csrf"} <= set(ada.get("/").cookies)


def test_a_rated_room_asks_a_guest_to_log_in_and_come_back():
    code = account("Ada").open_table(rated="on")
    room = guest("Bob").room(code).text
    assert f"{reverse('account_login')}?next=/t/{code}/" in room
    assert reverse("join_table", args=[code]) not in room
    assert reverse("join_table", args=[code]) in account("Cy").room(code).text


def test_an_unusual_turn_clock_is_still_offered_to_the_host():
    ada = guest("Ada")
    code = tables.open_table(Person(ada.id, "Ada"), [None], Setup(turn_seconds=7))
    assert '<option value="7" selected>7 s' in ada.room(code).text


def test_names_stay_plain_text():
    host = guest("""=<b>"A'&""")
    code = host.open_table()
    guest("<i>").press("join_table", code)
    for page in (host.room(code), Visitor().room(code), Visitor().get("/")):
        assert '<bdi translate="no">=&lt;b&gt;&quot;A&#x27;&amp;</bdi>' in page.text
        assert "=<b>" not in page.text
        assert "<i>" not in page.text


@pytest.mark.parametrize(
    ("host", "lan", "public", "origin"),
    [
        ("localhost:8000", "", "", "http://localhost:8000"),
        ("localhost:8000", LAN, "", LAN),
        ("127.0.0.1:8000", LAN, "", LAN),
        ("[::1]:8000", LAN, "", LAN),
        ("0.0.0.0:8000", LAN, "", LAN),
        ("kitchen.local:8000", LAN, "", "http://kitchen.local:8000"),
        ("localhost:8000", LAN, PUBLIC, PUBLIC),
    ],
)
def test_link_and_qr_code_use_an_address_that_friends_can_open(settings, host, lan, public, origin):
    settings.SLEEP_LAN_URL, settings.SLEEP_PUBLIC_URL = lan, public
    code, visitor = guest("Ada").open_table(), Visitor(headers={"Host": host})
    link, room = f"{origin}/t/{code}/", visitor.room(code).text
    assert f'value="{link}"' in room
    assert ("on this computer only" in room) == ("localhost" in origin)
    assert "--host" not in room

    expected = BytesIO()
    segno.make_qr(link).save(expected, kind="svg", light="#fff", omitsize=True)
    assert visitor.get(reverse("table_qr", args=[code])).content == expected.getvalue()


@pytest.mark.parametrize("seats", [2, 8])
def test_the_query_count_does_not_grow_with_the_seats(seats, django_assert_num_queries):
    ada = guest("Ada")
    code = ada.open_table(game="pig", seats=seats)
    for number in range(1, seats):
        guest(f"Guest {number}").post(reverse("join_table", args=[code]))
    with django_assert_num_queries(5):  # One is for the host's own decks.
        ada.room(code)
    with django_assert_num_queries(1):
        Visitor().get(reverse("table_qr", args=[code]))
