"""A fault of ours catches nobody."""

import pytest

from games.rules import creation
from games.rules.actions import NodeLost

from .driver import HOUR, SECOND, Driver, lobby, match


def test_a_turn_clock_up_to_2_s_overdue_runs_out_as_usual():
    game = match(2)
    game.stall(17 * SECOND)
    assert game.view()["passes"] == 1


def test_a_turn_clock_more_than_2_s_overdue_starts_again():
    game = match(2)
    game.stall(17 * SECOND + 1)
    assert (game.view()["passes"], game.view()["clock_ms"]) == (0, 15 * SECOND)


def test_an_outage_marks_nobody_away():
    game = match(2, turn_seconds=0)
    game.disconnect(1)
    game.stall(60 * SECOND)
    assert game.wait_until(lambda: game.each("away")[1]) == 10 * SECOND


def test_a_bot_does_not_pounce_after_an_outage():
    game = match("you easy").rig({1: "KS KH KD 7C"}, drawn="KC")
    game.pass_card("KC")
    game.stall(60 * SECOND)
    assert game.wait_until(lambda: game.phase == "result") >= 1700


def test_a_result_is_shown_in_full_after_an_outage():
    game = match(2).catch(0)
    game.stall(60 * SECOND)
    assert (game.phase, game.view()["clock_ms"]) == ("result", 4 * SECOND)


@pytest.mark.parametrize("outage", [3 * SECOND, HOUR])
def test_a_race_with_an_outage_in_it_is_void_and_dealt_afresh(outage):
    game = match(3).catch(2)
    game.ready(0, 1, 2)
    void = game.open_race(0).table.cards
    game.stall(outage)
    view = game.view()
    assert (view["phase"], view["redealt"]) == ("passing", "outage")
    assert (view["round"], view["dealer"], game.each("caught")) == (2, void.dealer, [0, 0, 1])
    assert game.table.cards.seed != void.seed

    game.catch(0).ready(0, 1, 2)
    assert game.view()["redealt"] is None


def test_a_lost_server_voids_a_race_if_it_cuts_off_somebody_awake():
    game = match(3).open_race(0)
    game.call(1)
    game.do(NodeLost("node2"))
    assert (game.phase, game.view()["redealt"], game.view()["round"]) == ("passing", "outage", 1)
    assert (game.each("caught"), game.each("online")) == ([0, 0, 0], [True, True, False])


@pytest.mark.parametrize("node", ["node0", "node1", "unknown"])
def test_a_lost_server_leaves_a_race_alone_if_its_people_have_called(node):
    game = match(3).open_race(0)
    game.call(1)
    game.do(NodeLost(node))
    assert game.phase == "race"


def test_a_lost_server_changes_no_card_outside_a_race():
    game = match(3)
    cards = game.table.cards
    game.do(NodeLost("node2"))
    assert (game.table.cards, game.each("online")) == (cards, [True, True, False])


def test_hanging_up_does_not_void_a_race():
    game = match(3).open_race(0)
    game.call(1)
    game.disconnect(2)
    game.wait(SECOND)
    assert game.caught == 2


def recorded(seats):
    """A table as its record has it: seats and settings, but no sockets."""
    return lobby(seats).table._replace(attendance=())


def resumed(paused=False):
    table = recorded("you you hard")
    table = table.with_seat(1, table.seat(1)._replace(caught=2))
    return Driver(creation.resumed(table, 2, 2, paused, table.acted_at))


def test_a_lost_match_resumes_with_the_same_number_dealer_and_scores():
    game = resumed()
    view = game.view()
    assert (view["round"], view["dealer"], view["redealt"]) == (3, 1, "restart")
    assert game.each("caught") == [0, 2, 0]


def test_a_resumed_match_waits_for_one_person_and_then_gives_the_others_10_s():
    game = resumed()
    game.wait(HOUR)
    assert (game.view()["paused"], game.view()["passes"]) == ("away", 0)
    game.connect(0)
    assert game.wait_until(lambda: game.each("away")[1]) == 10 * SECOND
    assert game.view()["passes"] > 0


def test_a_match_that_its_host_had_paused_resumes_paused():
    game = resumed(paused=True)
    game.connect(0, 1)
    assert game.view()["paused"] == "host"


def test_a_lost_lobby_keeps_its_seats():
    table = recorded("you you open easy")
    game = Driver(creation.reopened(table, False, table.acted_at))
    game.wait(HOUR)
    assert (game.phase, game.each("name")) == ("lobby", ["Ada", "Bo", None, "Dormouse"])


def test_a_finished_match_is_shown_again_as_it_ended():
    old = match(3, limit=1).catch(1)
    last = creation.FinishedRound(old.table.cards, old.table.race, old.table.result)
    table = recorded("you you you")._replace(seats=old.table.seats, setup=old.table.setup)
    game = Driver(creation.concluded(table, last, (0, 2), old.now))
    game.connect(0, 1, 2)
    assert game.view(1) == old.view(1)
