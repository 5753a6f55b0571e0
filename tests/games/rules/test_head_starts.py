import pytest

from games.rules import creation
from games.rules.actions import Configure, EvenUp, SetHeadStart
from games.rules.head_starts import evened, times_in
from games.rules.race import Answer, Race
from games.rules.refusals import Refusal

from .driver import lobby, match, player

HOST = player(0)


def race_with_head_start(ms, **setup):
    game = lobby("you you you", **setup)
    game.do(SetHeadStart(HOST, 2, ms))
    game.start().open_race(0).wait(300)
    game.call(1, 300)
    return game


@pytest.mark.parametrize(("time", "caught"), [(699, 1), (701, 2)])
def test_it_is_taken_off_in_judging_and_nowhere_else(time, caught):
    game = race_with_head_start(400)
    game.wait(time - 300)
    game.call(2, time)
    assert (game.caught, game.view()["result"]["reactions"]) == (caught, [None, 300, time])
    assert game.each("head_start_ms") == [0, 0, 400]


def test_the_race_stays_open_for_as_much_longer():
    game = race_with_head_start(1500)
    assert game.wait_until(lambda: game.table.result) == 1500 + 500


def test_it_carries_over_to_a_rematch():
    game = race_with_head_start(400, limit=1)
    game.call(2)
    again = creation.rematch(game.table, "NEXT22", "another", 0, game.now)
    assert [seat.head_start_ms for seat in again.seats] == [0, 0, 400]


@pytest.mark.parametrize(
    ("game", "action", "refusal"),
    [
        (lobby("you you"), SetHeadStart(player(1), 1, 100), Refusal.NOT_HOST),
        (match(2), SetHeadStart(HOST, 1, 100), Refusal.ALREADY_STARTED),
        (lobby("you you", rated=True), SetHeadStart(HOST, 1, 100), Refusal.CASUAL_ONLY),
        (lobby("you open"), SetHeadStart(HOST, 1, 100), Refusal.NO_SUCH_SEAT),
        (lobby("you you"), EvenUp(HOST, {HOST: [300]}), Refusal.NO_REACTIONS),
    ],
)
def test_what_is_refused(game, action, refusal):
    assert game.attempt(action) is refusal


def test_a_table_with_head_starts_cannot_become_rated():
    game = lobby("you you")
    game.do(SetHeadStart(HOST, 1, 100))
    rated = game.table.setup._replace(rated=True)
    assert game.attempt(Configure(HOST, 2, rated)) is Refusal.CASUAL_ONLY


def test_evening_up_goes_by_medians_and_leaves_alone_whoever_has_none():
    game = lobby("you you you easy")
    game.do(SetHeadStart(HOST, 2, 200))
    game.do(EvenUp(HOST, {HOST: [240, 250, 900], player(1): [804], "Dormouse": [2000]}))
    assert game.each("head_start_ms") == [0, 550, 200, 1500]


def test_the_quickest_keeps_a_head_start_only_against_somebody_without_times():
    present = {0: 0, 1: 150, 2: 0}
    assert evened({0: [], 1: [400], 2: [800]}, present) == {1: 150, 2: 550}
    assert evened({0: [500], 1: [400], 2: [800]}, present) == {0: 100, 1: 0, 2: 400}


def test_whoever_was_cut_off_counts_as_slower_and_holders_of_four_not_at_all():
    race = Race(5000, 0, (Answer(1, 0), Answer(4, 120), Answer(2, 300)), holders=(0, 4))
    assert times_in(race, range(5)) == {2: 300, 3: 1040}
