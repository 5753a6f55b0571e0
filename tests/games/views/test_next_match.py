"""After a match: other bots, the level that is remembered, and personal bests."""

import re

import pytest
from django.urls import reverse

from games import tables
from games.models import Game
from games.rules.setup import PRESETS
from tests.games.matches import OPENS, Match, accounts
from tests.games.visitors import Visitor, code_in, words

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def ada():
    return accounts("Ada")[0]


def afterword(player, match):
    return words(Visitor(player).get(reverse("afterword", args=[match.code])))


def offered(player, match):
    return " ".join(re.findall(r"Play (\w+ bots: \w+)", afterword(player, match)))


def played(player, level, own, bot, races=3, **rules):
    """Whoever of the two is slower is caught in every race."""
    match = Match(player, level, level, limit=races, **rules)
    for _ in range(races):
        match.round(own, OPENS, bot)
    return match


@pytest.mark.parametrize(
    ("level", "own", "bot", "offer"),
    [
        ("medium", 280, 1300, "harder bots: Master"),
        ("medium", 420, 1300, "harder bots: Expert"),
        ("medium", 700, 1300, "harder bots: Hard"),
        ("medium", 1200, 1300, ""),
        ("medium", 1500, 1300, ""),
        ("medium", 1750, 1300, "easier bots: Easy"),
        ("master", 250, 320, ""),
        ("master", 480, 320, "easier bots: Expert"),
        ("easy", 2900, 2000, ""),
    ],
)
def test_other_bots_are_offered_when_the_reactions_call_for_it(ada, level, own, bot, offer):
    assert offered(ada, played(ada, level, own, bot)) == offer


def test_somebody_too_slow_to_be_timed_is_offered_easier_bots(ada):
    assert offered(ada, played(ada, "master", None, 320)) == "easier bots: Medium"


def test_a_winner_is_not_offered_easier_bots(ada):
    assert offered(ada, played(ada, "master", 480, 640)) == ""


def test_a_quiet_time_is_compared_with_the_bots_quiet_times(ada):
    assert offered(ada, played(ada, "hard", 480, 800, signal="quiet")) == "harder bots: Master"


def test_short_matches_add_up_but_loud_and_quiet_ones_do_not(ada):
    played(ada, "medium", 300, 1300, signal="quiet")
    offers = [offered(ada, played(ada, "medium", 300, 1300, races=1)) for _ in range(3)]
    assert offers == ["", "", "harder bots: Master"]


def test_nothing_is_offered_among_people_on_the_ladder_or_after_giving_up(ada):
    [bo] = accounts("Bo")
    together = Match(ada, bo, "easy", limit=3).catch(2, 2, 2)
    stage = played(ada, "easy", 300, 2000)
    Game.objects.filter(code=stage.code).update(stage=1)
    given_up = Match(ada, "easy", "easy", limit=3).catch(2).leave(ada)
    for match in (together, stage, given_up):
        assert offered(ada, match) == ""
        refused = Visitor(ada).press("other_bots", match.code, level="hard")
        assert "only possible after a match of your own" in words(refused)


def chosen_levels(visitor):
    """As each game's tile says it. Medium goes without saying."""
    tiles = re.findall(r'<span id="about-.*?(?:"badge">(\w+))?</span>', visitor.get("/").text)
    return [level.lower() or "medium" for level in tiles]


def bots_dealt(response):
    table = tables.look(code_in(response))
    assert table.phase == "passing"
    return [seat.bot for seat in table.taken[1:]]


def test_the_offer_deals_the_same_match_again_and_its_level_is_remembered(ada):
    match, visitor = played(ada, "medium", 420, 1300, no_drumming=True), Visitor(ada)
    response = visitor.post(reverse("other_bots", args=[match.code]), {"level": "expert"})

    assert bots_dealt(response) == ["expert", "expert"]
    assert tables.look(code_in(response)).setup == match.table.setup
    assert chosen_levels(visitor) == ["expert", "medium", "medium", "medium"]
    assert '<option value="expert" selected>' in visitor.get("/").text
    assert bots_dealt(visitor.post(reverse("play_now"))) == ["expert"] * 3


def test_each_tile_remembers_its_own_level_from_a_newcomers_first_press():
    visitor = Visitor()
    assert chosen_levels(visitor) == ["medium"] * len(PRESETS)
    dealt = visitor.post(reverse("play_now"), {"game": "pig", "level": "easy"})

    assert bots_dealt(dealt) == ["easy"] * 3
    assert chosen_levels(visitor) == ["medium", "easy", "medium", "medium"]
    assert bots_dealt(visitor.post(reverse("play_now"))) == ["medium"] * 3


def test_an_unknown_level_or_a_stranger_is_told_why_and_gets_no_table(ada):
    code = played(ada, "medium", 420, 1300).code
    assert "A bot is Easy" in words(Visitor(ada).press("other_bots", code, level="genius"))
    assert "A bot is Easy" in words(Visitor(ada).post("/play/", {"level": "genius"}, follow=True))
    assert "of your own" in words(Visitor().press("other_bots", code, level="hard"))
    assert Game.objects.count() == 1


def bests(player, *times, **rules):
    match = Match(player, "easy", "easy", limit=len(times), **rules)
    for time in times:
        match.round(time, OPENS, 2000)
    return match, " ".join(re.findall(r"New personal.*? was \S+", afterword(player, match)))


def test_a_personal_best_is_told_but_not_for_the_very_first_race(ada):
    assert bests(ada, 400)[1] == ""
    assert bests(ada, 400, 450)[1] == ""
    assert bests(ada, 390, 350)[1] == "New personal best: 0.35 s Your best was 0.4"


def test_a_first_match_can_better_its_own_first_race(ada):
    assert bests(ada, 500, 420)[1] == "New personal best: 0.42 s Your best was 0.5"


def test_quiet_and_loud_bests_are_apart(ada):
    bests(ada, 300)
    assert bests(ada, 600, signal="quiet")[1] == ""
    told = bests(ada, 550, signal="quiet")[1]
    assert told == "New personal best at a silent sign: 0.55 s Your best was 0.6"


def test_a_guess_or_a_stand_ins_time_is_no_best(ada):
    bests(ada, 400)
    assert bests(ada, 99)[1] == ""
    match = Match(ada, "easy", "easy").round(200, OPENS, 2000, stand_ins=[0])
    assert "personal best" not in afterword(ada, match)


def test_an_old_finish_screen_says_what_it_said_then(ada):
    match, told = bests(ada, 400, 350)
    bests(ada, 300)
    assert "best: 0.35 s" in told
    assert told in afterword(ada, match)
