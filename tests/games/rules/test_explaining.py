"""What a result says of a catch: a late call, an absence, and who had four too."""

import pytest

from games.rules import actions
from games.rules.head_starts import times_in
from games.rules.race import LATE_MS

from .driver import KINGS, SECOND, match, player

GAMES = ["sleep", "pig", "spoons", "donkey"]


def left_awake(game="sleep", **setup):
    """Seat 0 opens and seat 1 takes 300 ms, so the round closes on seat 2 after 800."""
    table = match(3, game=game, **setup).open_race(0)
    table.wait(300)
    table.call(1, 300)
    table.wait(500)
    assert table.caught == 2
    return table


def late(table):
    return table.view()["result"]["late"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("limit", "phase"), [(3, "result"), (1, "over")])
def test_a_late_call_is_refused_and_timed_and_changes_nothing_else(game, limit, phase):
    table = left_awake(game, limit=limit, ending="limit")
    table.wait(450)
    before = table.view()
    assert table.call(2, 1200) == "wrong_phase"
    assert table.phase == phase
    assert table.view() == before | {"result": before["result"] | {"late": [None, None, 1200]}}
    assert times_in(table.table.race, [0, 1, 2]) == {1: 300, 2: 1200}


def test_only_a_first_call_is_timed_and_it_cannot_claim_to_have_been_in_time():
    table = left_awake()
    table.now -= 200  # It waited its turn while the round closed.
    assert [table.call(seat, 0) for seat in (0, 1, 2)] == ["wrong_phase"] * 3
    table.wait(SECOND)
    table.call(2, 1500)
    assert late(table) == [None, None, 300]


def test_a_call_long_after_the_result_or_for_another_deal_is_not_timed():
    table = left_awake()
    assert table.attempt(actions.Call(player(2), 2)) == "wrong_phase"
    assert table.attempt(actions.Call(player(2), 1, deal=7)) == "wrong_phase"
    table.wait(LATE_MS + 1)
    assert table.call(2) == "wrong_phase"
    assert late(table) == [None] * 3


def test_no_call_is_timed_where_no_race_was_run():
    pair, hasty = match(2).open_race(0), match(3, false_call="caught").rig()
    hasty.call(0)
    for table in (pair, hasty):
        assert table.call(1, 400) == "wrong_phase"
        assert not any(late(table))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("gone_for", "absence"), [(0, "offline"), (10 * SECOND, "away")])
def test_a_result_says_that_the_caught_seat_was_not_there(game, gone_for, absence):
    table = match(3, game=game, turn_seconds=0)
    table.disconnect(2)
    table.wait(gone_for)
    table.catch(2).connect(2)
    assert table.view()["result"]["absence"] == absence
    assert left_awake(game).view()["result"]["absence"] is None


@pytest.mark.parametrize("game", GAMES)
def test_a_result_names_everybody_who_had_four_and_their_times_win_no_award(game):
    table = match(3, game=game).hold({0: KINGS, 1: "QS QH QD QC"})
    for seat in range(3):
        table.call(seat)
        table.wait(200)
    assert table.view()["result"]["holders"] == (0, 1)
    assert table.each("quickest_ms") == [None, None, 400]


def test_a_knockout_stays_twice_as_long_unless_its_loser_is_ready_too():
    table = match(4, game="pig", limit=1).catch(3)
    table.ready(0, 1, 2)
    assert table.view()["clock_ms"] == 8 * SECOND
    assert table.wait_until(lambda: table.phase == "passing") == 8 * SECOND
    table.catch(2).ready(0, 1, 2)
    assert table.phase == "passing"
