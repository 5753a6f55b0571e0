import pytest

from games.rules.actions import End, Join, Leave, Pass, Remove, SetPause
from games.rules.refusals import Refusal

from .driver import HOUR, KINGS, MINUTE, SECOND, lobby, match, person, player

HOST = player(0)
PAUSE, RESUME = SetPause(HOST, True), SetPause(HOST, False)


def test_nothing_moves_while_the_host_has_paused():
    game = match("you you easy").rig({0: KINGS})
    game.disconnect(1)
    game.do(PAUSE)
    game.wait(HOUR)
    assert game.attempt(Pass(HOST, 1, 0, "JC")) is Refusal.PAUSED
    assert game.call(0) is Refusal.PAUSED
    assert (game.view()["paused"], game.view()["passes"]) == ("host", 0)
    assert not any(game.each("away"))


def test_clocks_start_afresh_when_the_host_resumes():
    game = match(2)
    game.wait(14 * SECOND)
    game.disconnect(1)
    game.do(PAUSE)
    game.wait(HOUR)
    game.do(RESUME)
    assert (game.view()["paused"], game.view()["clock_ms"]) == (None, 15 * SECOND)
    assert game.wait_until(lambda: game.each("away")[1]) == 10 * SECOND


def test_resuming_a_running_match_does_not_wind_the_clock():
    game = match(2)
    game.wait(14 * SECOND)
    game.do(RESUME)
    assert game.view()["clock_ms"] == SECOND


def test_a_pause_cannot_save_the_host_from_an_open_race():
    game = match(3).open_race(1)
    game.do(PAUSE)
    assert game.call(2) is None
    game.wait(HOUR)
    assert (game.phase, game.caught, game.view()["paused"]) == ("result", 0, "host")


def test_a_table_that_got_ready_during_a_pause_is_dealt_on_resuming():
    game = match(2).catch(0)
    game.do(PAUSE)
    game.ready(0, 1)
    assert game.phase == "result"
    game.do(RESUME)
    assert game.phase == "passing"


def test_a_match_that_the_host_ends_has_no_winners_and_shows_no_hands():
    game = match(3).open_race(1)
    game.do(End(HOST))
    assert (game.phase, game.view()["winners"], game.view()["result"]) == ("over", None, None)


@pytest.mark.parametrize("action", [PAUSE, RESUME, End(HOST)])
def test_only_the_host_of_a_casual_match_may_pause_resume_or_end_it(action):
    assert match(2).attempt(action._replace(player=player(1))) is Refusal.NOT_HOST
    assert lobby().attempt(action) is Refusal.WRONG_PHASE
    assert match(2, limit=1).catch(0).attempt(action) is Refusal.WRONG_PHASE
    assert match(2, rated=True).attempt(action) is Refusal.CASUAL_ONLY


def test_a_host_who_is_off_sending_the_link_has_30_s_from_when_somebody_comes():
    game = lobby()
    game.disconnect(0)
    game.wait(MINUTE)
    game.do(Join(person(1)))
    game.connect(1)
    game.wait(29 * SECOND)
    game.connect(0)
    game.wait(HOUR)
    assert game.view()["host"] == 0


def test_after_30_s_without_the_host_somebody_present_takes_over():
    game = lobby("you easy you you")
    game.disconnect(0, 2)
    assert game.wait_until(lambda: game.view()["host"] == 3) == 30 * SECOND


def test_a_host_who_never_connected_is_replaced_too():
    game = lobby("open open")
    game.do(Join(person(1)))
    game.connect(1)
    assert game.wait_until(lambda: game.view()["host"] == 1) == 30 * SECOND


def test_hosting_is_not_handed_to_somebody_absent():
    game = lobby("you you")
    game.disconnect(0, 1)
    game.wait(HOUR)
    assert game.view()["host"] == 0


def test_a_host_who_leaves_hands_over_at_once():
    for game in lobby("you you you"), match(3):
        game.disconnect(1)
        game.do(Leave(HOST))
        assert game.view()["host"] == 2


def test_the_next_host_can_resume_what_a_vanished_host_paused():
    game = match(2)
    game.do(PAUSE)
    game.disconnect(0)
    game.wait(30 * SECOND)
    game.do(SetPause(player(1), False))
    assert game.view()["paused"] is None


def test_a_stand_in_plays_on_for_somebody_who_is_removed_from_a_match():
    game = match("you you easy")
    game.do(Remove(HOST, 1))
    game.disconnect(1)
    game.connect(1)
    assert game.attempt(Join(person(1))) is Refusal.TABLE_FULL
    assert (game.table.in_play, game.table.seat_of(player(1))) == (True, None)
    assert (game.table.seat(1).automated, game.table.removed) == (True, (player(1),))


def test_only_the_host_of_a_casual_match_removes_somebody_else():
    assert match(3).attempt(Remove(player(1), 2)) is Refusal.NOT_HOST
    assert match(3).attempt(Remove(HOST, 0)) is Refusal.SEAT_IN_USE
    assert match(3).attempt(Remove(HOST, 3)) is Refusal.NO_SUCH_SEAT
    assert match(3).attempt(Remove(HOST, 1, player(2))) is Refusal.SEAT_CHANGED
    assert match(3, rated=True).attempt(Remove(HOST, 1)) is Refusal.CASUAL_ONLY
