"""Quiet races, false calls that are caught, and calls that cross."""

import pytest

from games.rules.actions import Call, NodeLost, Pass, SetPause
from games.rules.refusals import Refusal

from .driver import KINGS, SECOND, match, player

QUEENS = "QS QH QD QC"


def test_a_quiet_race_changes_nothing_but_the_sign_and_the_clock():
    game = match(4, game="pig").hold({0: KINGS})
    before = game.view(1)
    game.call(0)
    after = game.view(1)
    changed = {field for field in before if before[field] != after[field]}
    assert changed == {"phase", "opener", "called", "seats", "clock_ms", "waiting_for"}
    assert (after["clock_ms"], after["waiting_for"]) == (None, [1, 2, 3])


def test_seats_still_awake_go_on_choosing_and_no_beat_completes():
    game = match(3, game="pig").hold({0: KINGS})
    game.pass_card(seat=0)
    game.call(0)
    hands = game.table.cards.hands
    game.do(SetPause(player(0), True))
    assert (game.offer(1), game.offer(2)) == (None, None)
    assert (game.table.cards.hands, game.view(1)["chosen"]) == (hands, hands[1][-1])


@pytest.mark.parametrize("passing", ["turns", "together", "flow"])
def test_a_seat_that_has_called_passes_no_more_and_no_clock_passes_for_the_others(passing):
    game = match(4, passing=passing, signal="quiet", turn_seconds=5)
    opener = game.table.owing[0]
    game.hold({opener: KINGS}).call(opener)
    assert game.offer(opener) is Refusal.NOT_YOUR_TURN
    assert game.wait_until(lambda: game.table.result) == 10 * SECOND
    assert (game.view()["passes"], game.view()["result"]["reason"]) == (0, "lot")


def test_bots_go_on_choosing_until_they_notice():
    game = match("you easy easy", game="pig").open_race(0)
    game.wait(1300)
    assert (game.each("passes"), game.view()["called"]) == ([0, 1, 1], [0])


def test_a_loud_race_stops_the_cards():
    game = match(3, game="donkey").open_race(0)
    assert (game.offer(1), game.view()["waiting_for"]) == (Refusal.WRONG_PHASE, [])


def test_a_false_call_that_is_caught_ends_the_round_and_gets_no_refusal():
    game = match(3, game="pig").hold({0: KINGS})
    assert game.call(1) is None
    seen = game.view()
    assert (seen["phase"], seen["opener"], game.each("caught")) == ("result", None, [0, 1, 0])
    assert (seen["result"]["reason"], seen["result"]["reactions"]) == ("false_call", [None] * 3)
    assert (game.each("fours"), game.table.conduct[1].false_calls) == ([0, 0, 0], 1)


@pytest.mark.parametrize(("late", "refusal"), [(1000, Refusal.NO_FOUR_OF_A_KIND), (1001, None)])
def test_a_call_is_only_refused_within_a_second_of_holding_four(late, refusal):
    game = match(3, game="pig").hold({0: KINGS})
    game.wait(5 * SECOND + late)
    assert game.call(0) is refusal
    assert game.each("caught") == [0 if refusal else 1, 0, 0]


@pytest.mark.parametrize("name", ["pig", "spoons", "donkey"])
def test_if_everybody_holds_four_the_round_is_dealt_again(name):
    game = match(2, game=name).hold({0: KINGS, 1: QUEENS})
    before = game.view()
    assert game.call(0) is None
    after = game.view()
    assert (after["phase"], after["redealt"], game.each("caught")) == (
        "passing",
        "dead_heat",
        [0, 0],
    )
    assert (after["round"], after["dealer"]) == (1, before["dealer"])
    assert after["deal"] > before["deal"]
    assert game.hold({}).call(1, 0) is Refusal.STALE


def test_by_turns_there_is_no_dead_heat():
    game = match(2).hold({0: KINGS, 1: QUEENS})
    game.call(0)
    assert game.caught == 1


@pytest.mark.parametrize("name", ["sleep", "pig"])
@pytest.mark.parametrize(
    ("late", "reaction", "names_deal"), [(3000, None, True), (3000, 280, False), (200, None, False)]
)
def test_a_call_in_flight_when_its_race_is_voided_is_no_false_call(
    name, late, reaction, names_deal
):
    game = match(3, game=name).open_race(0)
    call = Call(player(1), 1, reaction, game.view()["deal"] if names_deal else None)
    game.do(NodeLost("node2"))
    game.hold({}).wait(late)
    assert game.attempt(call) is Refusal.STALE
    assert (game.table.conduct[1].false_calls, game.phase) == (0, "passing")


def test_a_false_call_in_the_new_deal_is_still_one():
    game = match(3, game="pig").open_race(0)
    game.do(NodeLost("node2"))
    game.hold({}).do(Call(player(1), 1, deal=game.view()["deal"]))
    assert game.caught == 1


def test_a_pass_for_an_earlier_deal_is_stale():
    game = match(3, game="pig")
    move = Pass(player(0), 1, 0, game.hand(0)[0], game.view()["deal"] - 1)
    assert game.attempt(move) is Refusal.STALE
