import re

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from accounts.models import Player
from games import tables
from games.models import Game
from games.rules.setup import PRESETS
from games.views import lobby
from tests.games.visitors import Visitor, code_in, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


def listed(visitor, kind="public_tables"):
    return [game.code for game in visitor.get(reverse("table_lists")).context[kind]]


def test_the_public_list_is_hidden_until_it_has_a_table():
    hidden = re.compile(r'id="public-tables"[^>]* hidden>')
    assert hidden.search(Visitor().get("/").text)
    guest("Ada").open_table()
    assert not hidden.search(Visitor().get("/").text)


def test_public_tables_are_listed_with_those_that_wait_first():
    ada, bob = guest("Ada"), guest("Bob")
    waiting, playing = ada.open_table(), bob.open_table(game="pig", signal="loud")
    guest("Cy").open_table(public="")
    bob.press("start_match", playing, fill="on")

    assert listed(Visitor()) == [waiting, playing]
    page = words(Visitor().get("/"))
    assert "Ada Sleep Waiting 1 of 3 seats Join" in page
    assert "Bob, Dormouse, Sloth Pig In play House rules 3 of 3 seats Watch" in page


def test_the_list_keeps_to_the_newest_tables(runtime, monkeypatch):
    monkeypatch.setattr(lobby, "LISTED_TABLES", 2)
    ada, codes = guest("Ada"), []
    for _ in range(3):
        codes.append(ada.open_table())
        runtime.advance(1)
    assert listed(Visitor()) == [codes[2], codes[1]]


def test_the_home_page_leads_back_to_your_own_tables_until_you_leave():
    ada = guest("Ada")
    code = ada.open_table(public="")
    assert f'href="/t/{code}/"' in ada.get("/").text
    assert code not in guest("Bob").get("/").text
    assert "Back to your match" not in words(ada.get("/"))

    ada.press("start_match", code, fill="on")
    assert f'href="/t/{code}/">Back to your match' in ada.get("/").text

    ada.press("leave_table", code)
    assert code not in ada.get("/").text


def test_your_own_public_table_is_shown_once():
    ada = guest("Ada")
    code = ada.open_table()
    assert (listed(ada, "own_tables"), listed(ada)) == ([code], [])


def test_a_table_that_everybody_closed_leaves_the_list_and_later_expires(runtime):
    ada = guest("Ada")
    code = ada.open_table()
    connect(code, ada)
    connect(code)
    assert listed(Visitor()) == [code]

    runtime.advance(60_000)
    assert listed(Visitor()) == []

    runtime.advance(24 * 3_600_000)
    assert Game.objects.get(code=code).status == "abandoned"
    assert listed(ada, "own_tables") == []
    assert "it expired" in words(Visitor().get(f"/t/{code}/"))
    assert "This table has closed." in words(Visitor().press("join_table", code, name="Bob"))


def test_play_now_deals_a_visitor_in_against_three_medium_bots():
    visitor = Visitor()
    table = tables.look(code_in(visitor.post(reverse("play_now"))))

    assert Player.objects.get(pk=visitor.id).is_guest
    assert (table.phase, table.setup) == ("passing", PRESETS["sleep"])
    assert table.seat_of(visitor.id) == 0
    assert [seat.bot for seat in table.seats] == [None, "medium", "medium", "medium"]
    assert listed(Visitor()) == []


@pytest.mark.parametrize("game", PRESETS)
def test_each_games_tile_deals_it_against_bots(game):
    visitor = Visitor()
    home = visitor.get("/").text
    assert f'name="game" value="{game}"' in home
    assert f"site/games/{game}.svg" in home
    assert finders.find(f"site/games/{game}.svg")

    table = tables.look(code_in(visitor.post(reverse("play_now"), {"game": game})))
    assert (table.phase, table.setup) == ("passing", PRESETS[game])


def test_an_unknown_game_is_explained_and_makes_nothing():
    response = Visitor().post(reverse("play_now"), {"game": "snap"}, follow=True)
    assert "There is no such game" in words(response)
    assert not Player.objects.exists()


def test_quick_match_seats_people_together_and_bots_fill_the_rest(runtime):
    code = code_in(guest("Ada").post(reverse("quick_match")))
    assert code_in(guest("Bob").post(reverse("quick_match"))) == code

    runtime.advance(14_999)
    assert labels(code) == ["Ada", "Bob", None, None]
    runtime.advance(1)
    assert labels(code) == ["Ada", "Bob", "Dormouse", "Sloth"]
    assert tables.look(code).in_play
    assert tables.look(code).setup.game == "sleep"


def full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


def test_a_code_is_found_however_it_is_typed_or_pasted():
    code = guest("Ada").open_table(public="")
    for typed in (
        f" {code[:3]} {code[3:]} ".lower(),
        full_width(code),
        f"Come and play: https://sleep.example/t/{code}/?from=chat",
        f"Table {code}",
        f"Answer, my dearest: the secret is “{code}”, hurry!",
        f"Join me at sleep.example/ with {code.lower()}.",
    ):
        assert Visitor().get(reverse("find_table"), {"code": typed}).url == f"/t/{code}/"


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("<b>000", "No table has that code"), ("", "Type a table's code"), ("x" * 801, "Type a")],
)
def test_a_wrong_code_is_kept_and_explained(typed, problem):
    response = Visitor().get(reverse("find_table"), {"code": typed})
    assert problem in words(response)
    assert response.context["code_form"]["code"].value() == typed
    assert "<b>000" not in response.text


@pytest.mark.parametrize("tables", [1, 4])
@pytest.mark.parametrize(("page", "queries"), [("home", 11), ("table_lists", 6)])
def test_the_query_count_does_not_grow_with_the_tables(
    page, queries, tables, django_assert_num_queries
):
    ada, bob = guest("Ada"), guest("Bob")
    for _ in range(tables):
        ada.open_table(seat_2="easy")
        bob.open_table(seat_2="hard")
    with django_assert_num_queries(queries):
        ada.get(reverse(page))
    with django_assert_num_queries(2):
        Visitor().get(reverse(page))
