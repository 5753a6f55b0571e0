"""Stars and progress, as they follow from recorded matches, and the pages that show them."""

import re

import pytest
from django.urls import reverse

from benchmarks.ladder import share, trials
from games.ladder.progress import progress_of
from games.ladder.stages import STAGES
from games.models import Game
from games.rules.actions import End
from games.rules.setup import PRESETS, objections
from tests.games.matches import Match, accounts, guest
from tests.games.visitors import Visitor, words

pytestmark = pytest.mark.django_db


def at_stage(number, player):
    """Three seats of Sleep to two catches, recorded as that stage."""
    match = Match(player, "easy", "easy", limit=2)
    Game.objects.filter(code=match.code).update(stage=number)
    return match


def with_fours(match, fours):
    match.table = match.table.with_seat(0, match.table.seat(0)._replace(fours=fours))
    return match


def climb(player, stages):
    for number in range(1, stages + 1):
        at_stage(number, player).catch(1, 1)


def standing(player, stages=3):
    return [(rung.state, rung.stars) for rung in progress_of(player.pk).rungs[:stages]]


def afterword(player, match):
    return Visitor(player).get(reverse("afterword", args=[match.code]))


def leads_to(response):
    return re.findall(r'action="(/ladder/[^"]*)"', response.text)


@pytest.fixture
def ada():
    return guest("Ada")


def test_stages_are_numbered_in_order_and_the_first_four_teach_the_four_games():
    assert [stage.number for stage in STAGES] == list(range(1, 13))
    assert [stage.setup.game for stage in STAGES[:4]] == list(PRESETS)


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.number)
def test_a_stage_is_a_private_table_that_a_host_could_set_up(stage):
    assert objections(stage.setup, len(stage.bots) + 1) == {}
    assert (stage.setup.public, stage.setup.rated) == (False, False)


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("catches", "fours", "stars"),
    [
        pytest.param((0, 0), 5, 0, id="last"),
        pytest.param((0, 1, 1), 5, 0, id="second"),
        pytest.param((0, 2, 1, 1), 5, 1, id="caught once, and sharing first place"),
        pytest.param((2, 1, 1), 0, 2, id="never caught"),
        pytest.param((1, 1), 0, 2, id="never caught, and sharing first place"),
        pytest.param((1, 1), STAGES[0].fours, 3, id="never caught, with enough fours"),
    ],
)
def test_what_earns_each_star(ada, catches, fours, stars):
    with_fours(at_stage(1, ada), fours).catch(*catches)

    won = [("won", stars), ("open", 0), ("locked", 0)]
    assert standing(ada) == (won if stars else [("open", 0), ("locked", 0), ("locked", 0)])


def test_the_best_match_counts_and_a_later_loss_takes_nothing_away(ada):
    at_stage(1, ada).catch(1, 1)
    at_stage(1, ada).catch(0, 2, 1, 1)
    at_stage(1, ada).catch(0, 0)

    assert standing(ada, 2) == [("won", 2), ("open", 0)]


def test_nothing_else_opens_a_stage(ada):
    Match(ada, "easy", "easy", limit=2).catch(1, 1)
    at_stage(1, ada).catch(1)
    at_stage(1, ada).catch(1).act(End(ada.pk))
    climb(guest("Bea"), 1)

    assert standing(ada, 2) == [("open", 0), ("locked", 0)]


@pytest.mark.both_databases
def test_a_win_in_which_a_stand_in_ran_any_race_does_not_count_and_says_why(ada):
    match = at_stage(1, ada).catch(1, stand_ins=[0]).catch(1)

    assert match.table.winners == (0, 2)
    assert standing(ada, 2) == [("open", 0), ("locked", 0)]
    assert "A bot played for you" in words(afterword(ada, match))
    assert leads_to(afterword(ada, match)) == ["/ladder/1/"]


def test_a_deleted_players_wins_are_not_a_visitors(ada):
    climb(ada, 1)
    ada.delete()

    assert progress_of(None).stars == 0


def test_the_finish_screen_waits_for_the_record_and_then_leads_on(ada):
    match = at_stage(1, ada).catch(1).catch(1, record=False)
    assert afterword(ada, match).status_code == 202

    match.record()

    answer = afterword(ada, match)
    assert 'aria-label="2 of 3 stars"' in answer.text
    assert "For one more star: Win without being caught, and get four of a kind" in words(answer)
    assert "Up next: The pigsty" in words(answer)
    assert leads_to(answer) == ["/ladder/2/", "/ladder/1/"]


def test_the_finish_screen_offers_only_what_is_left_to_do(ada):
    lost = at_stage(1, ada).catch(0, 0)
    perfect = with_fours(at_stage(1, ada), 9).catch(1, 1)
    top = with_fours(at_stage(12, ada), 9).catch(1, 1)
    no_stage = Match(ada, "easy", "easy").catch(1)

    assert leads_to(afterword(ada, lost)) == ["/ladder/1/"]
    assert leads_to(afterword(ada, perfect)) == ["/ladder/2/"]
    assert leads_to(afterword(ada, top)) == leads_to(afterword(ada, no_stage)) == []
    assert "You have reached the moon!" in words(afterword(ada, top))


def test_the_page_offers_the_stage_reached_and_shows_a_locked_one_without_its_button(ada):
    climb(ada, 2)
    visitor = Visitor(ada)

    page = visitor.get("/ladder/")
    assert leads_to(page) == ["/ladder/3/"]
    assert "4 of 36 stars" in words(page)
    assert "Keep them with an account" in words(page)

    locked = visitor.get("/ladder/4/")
    assert leads_to(locked) == []
    assert "Win stage 3 to open this one." in words(locked)
    assert visitor.get("/ladder/13/").status_code == 404


def test_a_stage_and_its_bots_are_named_in_italian(client):
    page = words(client.get("/ladder/9/", headers={"Accept-Language": "it"}))

    assert "Gradino 9 · Cucchiai L’ultimo cucchiaio" in page
    assert "Volpe Esperto" in page


def test_the_ends_of_the_ladder_are_far_apart_for_simulated_players():
    """A rough guard. `benchmarks.ladder` has the figures."""
    first, last = STAGES[0], STAGES[-1]

    assert share(trials(first, 800, matches=10), stars=1) >= 0.7
    assert 0.1 <= share(trials(last, 250, matches=20), stars=1) <= 0.5
    assert share(trials(last, 500, matches=20), stars=1) <= 0.1


def test_from_the_top_the_page_offers_a_stage_that_lacks_stars():
    (ada,) = accounts("Ada")
    climb(ada, len(STAGES))
    with_fours(at_stage(1, ada), 9).catch(1, 1)

    page = Visitor(ada).get("/ladder/")

    assert "You have reached the moon!" in words(page)
    assert leads_to(page) == ["/ladder/2/"]


def test_the_home_page_and_history_know_the_ladder(client, ada):
    assert "Start climbing" in words(client.get("/"))

    climb(ada, 1)

    assert "Up next: The pigsty 2 of 36 stars Keep climbing" in words(Visitor(ada).get("/"))
    assert "Sleep, stage 1 of the ladder" in words(Visitor(ada).get("/history/"))
