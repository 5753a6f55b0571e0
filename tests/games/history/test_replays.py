"""A replay shows what the live table showed, in every game."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.rules.view import view
from tests.games.matches import OPENS, Match, accounts

pytestmark = pytest.mark.django_db

SCORES = ["caught", "fours", "points", "place", "out", "head_start_ms", "face", "quickest_ms"]


@pytest.fixture
def four():
    return accounts("Ada", "Bo", "Cy", "Di")


def replay(client, match, number=1):
    context = client.get(reverse("replay", args=[match.code, number])).context
    return context["frames"], list(map(strip_tags, context["captions"]))


def scores(seen):
    return [[seat[name] for name in SCORES] for seat in seen["seats"]]


@pytest.mark.parametrize("passing", ["turns", "together", "flow"])
@pytest.mark.parametrize("ending", ["tiebreak", "knockout", "points"])
def test_each_round_begins_and_ends_as_it_did_at_the_table(client, four, passing, ending):
    match = Match(*four, limit=2, passing=passing, ending=ending, head_starts=[0, 50])
    seen = []
    while match.table.phase != "over":
        dealt = match.deal().table
        seen.append((dealt, match.catch(max(dealt.cards.ring), passes=9).table))

    for number, tables in enumerate(seen, start=1):
        frames, _ = replay(client, match, number)
        for frame, table in zip((frames[0], frames[-1]), tables, strict=True):
            live = view(table, None, 0)
            assert frame["hands"] == table.cards.hands
            assert scores(frame["view"]) == scores(live)
            for name in ("ring", "result", "passing", "passes", "stock", "waiting_for"):
                assert frame["view"][name] == live[name]
            assert all(seat["online"] for seat in frame["view"]["seats"])


def test_a_beat_is_one_step_and_a_quiet_race_goes_on_choosing(client, four):
    match = Match(*four, game="pig", limit=3).round(OPENS, 700, 800, 1900, passes=9, late_passes=2)

    frames, captions = replay(client, match)

    steps = [(frame["view"]["passes"], frame["view"]["called"]) for frame in frames]
    assert steps[:7] == [(0, []), (4, []), (8, []), (9, []), (9, [0]), (10, [0]), (11, [0])]
    assert captions[1].startswith("Everybody passes a card: ")
    assert [caption.split()[:2] for caption in captions[3:7]] == [
        ["Ada", "chooses"],
        ["Ada", "has"],
        ["Bo", "chooses"],
        ["Cy", "chooses"],
    ]
    assert captions[-2:] == ["Di puts a finger on their nose after 1.9 s.", "Di is caught."]


def test_in_spoons_cards_move_after_the_first_spoon_has_gone(client, four):
    match = Match(*four, game="spoons").round(OPENS, 700, 800, 900, passes=12, late_passes=3)

    frames, captions = replay(client, match)

    assert captions[13] == "Ada has four of a kind and takes a spoon."
    assert [frame["view"]["passes"] for frame in frames[12:18]] == [12, 12, 13, 14, 15, 15]
    assert frames[-1]["hands"] == match.table.cards.hands != frames[13]["hands"]
    assert "draws" not in " ".join(captions)
    assert captions[-1] == "Di is caught. Di is out."


def test_a_false_call_has_no_race(client, four):
    match = Match(*four, game="pig", limit=3).false_call(2, passes=4)

    frames, captions = replay(client, match)

    assert [frame["view"]["phase"] for frame in frames] == ["passing"] * 3 + ["result"]
    assert captions[2:] == [
        "Cy puts a finger on their nose without four of a kind.",
        "Cy is caught.",
    ]
    assert frames[-1]["view"]["result"]["reason"] == "false_call"


def test_cards_pass_over_a_seat_that_is_out(client, four):
    match = Match(*four, game="spoons").catch(1).catch(2, passes=9)

    frames, captions = replay(client, match, 2)

    assert {frame["hands"][1] for frame in frames} == {()}
    assert "Bo" not in " ".join(captions)
    assert [seat["place"] for seat in frames[0]["view"]["seats"]] == [None, 4, None, None]
