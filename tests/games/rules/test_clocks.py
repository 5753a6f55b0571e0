"""Nobody can hold a table up."""

import pytest

from games.rules import next_due
from games.rules.actions import Attend, Call, Leave, Pass, Ready
from games.rules.table import Attendance

from .driver import HOUR, KINGS, MINUTE, SECOND, lobby, match, player


@pytest.mark.parametrize("seconds", [5, 15, 60])
def test_mediums_choice_is_passed_when_the_turn_clock_runs_out(seconds):
    game = match(2, turn_seconds=seconds).rig({0: "KS KH 7C QS"}, drawn="QH")
    game.wait(SECOND)
    assert game.view()["clock_ms"] == (seconds - 1) * SECOND
    assert game.wait_until(lambda: game.view()["passes"]) == (seconds - 1) * SECOND
    assert game.hand(1)[-1] == "7C"
    assert game.view()["clock_ms"] == seconds * SECOND


def test_false_calls_and_reloads_do_not_wind_the_turn_clock():
    game = match(2).rig()
    game.wait(10 * SECOND)
    game.call(0)
    game.disconnect(0)
    game.connect(0)
    assert game.view()["clock_ms"] == 5 * SECOND


def test_two_missed_turns_in_a_row_mark_a_seat_away():
    game = match(2).rig()
    game.wait(15 * SECOND)
    assert game.each("away") == [False, False]
    game.pass_card()
    game.wait(15 * SECOND)
    assert game.each("away") == [True, False]


def test_a_pass_in_between_forgives_a_missed_turn():
    game = match(2).rig()
    game.wait(15 * SECOND)
    for _ in range(3):
        game.pass_card()
    game.wait(15 * SECOND)
    assert (game.view()["passes"], game.each("away")) == (5, [False, False])


@pytest.mark.parametrize(("seats", "seconds"), [("you easy hard", 15), ("you you", 0)])
def test_there_is_no_turn_clock_against_bots_alone_or_when_it_is_off(seats, seconds):
    game = match(seats, turn_seconds=seconds).rig()
    game.wait(HOUR)
    assert (game.view()["passes"], game.view()["clock_ms"]) == (0, None)


def test_a_rated_table_always_has_a_turn_clock():
    assert match(2, rated=True, turn_seconds=0).view()["clock_ms"] == 15 * SECOND


def test_waiting_on_five_slow_opponents_is_not_being_idle():
    game = match(6).rig(turn=1)
    for _ in range(3):
        for _ in range(5):
            game.wait(14 * SECOND)
            game.pass_card()
        assert (game.view()["turn"], game.view()["clock_ms"]) == (0, 15 * SECOND)
        game.pass_card()
    assert not any(game.each("away"))


def test_a_seat_without_a_connection_for_10_s_is_away():
    game = match(2).rig()
    game.disconnect(1)
    assert game.each("online") == [True, False]
    assert game.wait_until(lambda: game.each("away")[1]) == 10 * SECOND


def test_time_offline_in_the_lobby_does_not_count():
    game = lobby("you you")
    game.disconnect(1)
    game.wait(MINUTE)
    game.start()
    assert game.wait_until(lambda: game.each("away")[1]) == 10 * SECOND


def test_a_second_socket_keeps_a_seat_present():
    game = match(2, turn_seconds=0)
    game.do(Attend(Attendance("other", (player(1),), watchers=3)))
    game.disconnect(1)
    game.wait(MINUTE)
    assert (game.each("away"), game.view()["watchers"]) == ([False, False], 3)


def with_seat_1_away(seats, **rigging):
    game = match(seats, turn_seconds=0).rig(**rigging)
    game.disconnect(1)
    game.wait(10 * SECOND)
    assert game.each("away")[1]
    return game


def test_a_stand_in_passes_for_an_away_seat():
    game = with_seat_1_away(3, turn=1)
    assert 300 <= game.wait_until(lambda: game.view()["turn"] == 2) <= 600


def test_a_stand_in_opens_the_race_as_easy_would():
    game = with_seat_1_away(3, hands={1: KINGS})
    assert 1700 <= game.wait_until(lambda: game.phase == "race") <= 2300
    assert [conduct.stood_in for conduct in game.table.conduct] == [False, True, False]


def test_a_stand_in_follows_in_the_race_as_easy_would():
    game = with_seat_1_away(3).open_race(0)
    game.wait_until(lambda: game.phase == "result")
    assert 1700 <= game.view()["result"]["reactions"][1] <= 2300
    assert game.caught == 2


@pytest.mark.parametrize("seats", [2, 3])
def test_a_stand_in_caught_before_it_could_call_is_noted_as_one(seats):
    game = with_seat_1_away(seats).catch(1)
    assert game.table.conduct[1].stood_in


@pytest.mark.parametrize(
    "action",
    [
        Attend(Attendance("anywhere", (player(1),))),
        Pass(player(1), 1, 99, "2H"),
        Call(player(1), 9),
        Ready(player(1), 1),
    ],
    ids=lambda action: type(action).__name__,
)
def test_connecting_or_any_move_even_a_refused_one_takes_the_seat_back(action):
    game = with_seat_1_away(3, hands={1: KINGS}, turn=1)
    game.attempt(action)
    game.wait(5 * SECOND)
    assert not game.each("away")[1]
    assert (game.phase, game.view()["passes"]) == ("passing", 0)


def test_the_next_deal_does_not_wait_for_an_away_seat():
    game = with_seat_1_away(3).catch(1)
    game.ready(0, 2)
    assert game.view()["round"] == 2


def test_with_every_person_gone_a_race_that_they_have_run_is_finished_and_the_table_pauses():
    game = match("you you easy").open_race(0)
    game.call(1)
    game.disconnect(0, 1)
    game.wait(200)
    assert (game.phase, game.view()["paused"]) == ("race", None)
    game.wait(HOUR)
    assert (game.phase, game.view()["paused"], sum(game.each("caught"))) == ("result", "away", 1)
    game.connect(1)
    assert game.wait_until(lambda: game.phase == "passing") == 4 * SECOND


def test_the_match_waits_with_its_scores_while_the_home_router_restarts():
    game = match("you you hard hard").open_race(0)
    game.wait_until(lambda: game.phase == "passing")
    game.rig()
    cards = game.table.cards
    game.disconnect(0, 1)
    game.wait(90 * SECOND)
    assert (game.view()["paused"], game.view()["clock_ms"]) == ("away", None)

    game.connect(0, 1)
    assert (game.table.cards, game.each("caught")) == (cards, [0, 1, 0, 0])
    assert (game.view()["paused"], game.view()["clock_ms"]) == (None, 15 * SECOND)
    assert not any(game.each("away"))


@pytest.mark.parametrize("arrange", [lobby, lambda: match(2, turn_seconds=0), lambda: match(2)])
def test_a_table_where_nobody_has_acted_for_24_hours_is_abandoned(arrange):
    game = arrange()
    assert game.wait_until(lambda: game.phase == "over") == 24 * HOUR
    assert (game.view()["winners"], next_due(game.table)) == (None, None)


def test_a_move_puts_off_abandonment():
    game = match(2, turn_seconds=0)
    game.wait(23 * HOUR)
    game.pass_card()
    assert game.wait_until(lambda: game.phase == "over") == 24 * HOUR


def test_leaving_and_returning_does_not_restart_the_turn_clock():
    game = match(3).rig(turn=1)
    for _ in range(15):
        game.wait(SECOND - 100)
        game.do(Leave(player(1)))
        game.wait(99)
        game.call(1)
    game.wait(15)
    assert game.view()["passes"] == 1
