"""Each game's rules page, and the page of its guided round."""

import re

import pytest
from django.urls import reverse

from games.lessons import rulebook
from games.rules.setup import PRESETS, setup_for

pytestmark = pytest.mark.django_db


def rules_of(client, game, language="en"):
    return client.get(
        reverse("game_rules", args=[game]), headers={"Accept-Language": language}
    ).text


@pytest.mark.parametrize("page", ["game_rules", "game_learn"])
def test_an_unknown_game_is_not_found(client, page):
    assert client.get(reverse(page, args=["snap"])).status_code == 404


@pytest.mark.parametrize("page", ["rules", "learn"])
def test_the_plain_addresses_are_sleeps(client, page):
    assert client.get(reverse(page)).context["game"].key == "sleep"


@pytest.mark.parametrize("game", PRESETS)
def test_a_page_leads_to_its_round_its_match_and_the_other_games(client, game):
    page = rules_of(client, game)
    assert f'href="/learn/{game}/"' in page
    assert f'name="game" value="{game}"' in page
    assert set(re.findall(r'href="/rules/(\w+)/"', page)) == set(PRESETS)


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("game", PRESETS)
def test_every_drawing_and_name_on_a_page_is_there(client, game, language):
    page = rules_of(client, game, language)
    assert set(re.findall(r'href="#([^"]*)"', page)) <= set(re.findall(r'id="([^"]+)"', page))
    assert "%(" not in page


@pytest.mark.parametrize(
    ("words", "games"),
    [
        ("Take one, pass one", {"sleep"}),
        ("Everybody passes at once", {"pig", "donkey"}),
        ("a new one comes", {"spoons"}),
        ("1 to 4", {"pig", "donkey"}),
        ("1 to 5", {"sleep", "spoons"}),
        ("it makes no sound", {"pig", "spoons"}),
        ("Not too soon!", {"pig", "spoons"}),
        ("too early costs nothing", {"sleep", "donkey"}),
        ("From 2 to 8", {"pig", "spoons", "donkey"}),
        ("a letter of PIG. Get caught 3 times and you are out", {"pig"}),
        ("Get caught once and you are out", {"spoons"}),
    ],
)
def test_a_rule_is_told_for_the_games_that_have_it(client, words, games):
    assert {game for game in PRESETS if words in rules_of(client, game)} == games


def test_the_steps_follow_the_rules_and_not_the_name():
    steps = rulebook.steps(setup_for("pig", passing="flow", false_call="free", limit=4))
    assert [step.picture for step in steps] == ["hand", "flow", "call", "race", "ending"]
    assert "letter" not in steps[-1].text


def test_the_steps_are_numbered_in_the_markup_since_webkit_would_count_them_all_as_zero(client):
    page = client.get(reverse("rules")).text
    assert re.findall(r"<h2><span>(\d)\.</span>", page)[:3] == ["1", "2", "3"]


@pytest.mark.parametrize(("language", "letters"), [("it", "JQK"), ("de", "BDK"), ("fr", "VDR")])
def test_court_cards_have_the_letters_of_the_readers_own_pack(client, language, letters):
    shown = re.findall(r'class="card-rank">([B-Z])<', rules_of(client, "pig", language))
    assert set(shown) == set(letters)
