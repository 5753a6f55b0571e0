import pytest

from games.rules.actions import Call
from games.rules.refusals import Refusal

from .driver import KINGS, MINUTE, lobby, match, player


def test_the_worked_example():
    game = match(4).rig({0: "KS KH KD 7C"}, turn=3, drawn="KC")
    game.pass_card("KC")
    assert game.call(0) is None
    for seat in (2, 3, 1):
        game.wait(200)
        assert game.call(seat) is None

    view = game.view(0)
    assert view["hand"] == ("KS", "KH", "KD", "7C", "KC")
    assert (view["phase"], view["opener"], view["called"]) == ("result", 0, [0, 2, 3, 1])
    assert view["result"]["reactions"] == [None, 600, 200, 400]
    assert (game.each("caught"), view["limit"]) == ([0, 1, 0, 0], 3)


def test_a_call_off_turn_with_four_cards_opens_the_race():
    game = match(3).rig({2: KINGS}, turn=0)
    assert game.call(2) is None
    assert (game.phase, game.view()["opener"]) == ("race", 2)
    assert game.each("asleep") == [False, False, True]


def test_the_call_is_not_automatic():
    game = match(3, turn_seconds=0).rig({1: "KS KH KD 7C"}, drawn="KC")
    game.pass_card("KC")
    game.wait(MINUTE)
    assert game.phase == "passing"


def test_a_false_call_is_refused_and_costs_nothing():
    game = match(3).rig({0: "KS KH KD 7C"}, drawn="7D")
    before = game.view(0)
    assert game.call(0) is Refusal.NO_FOUR_OF_A_KIND
    assert game.view(0) == before
    assert [conduct.false_calls for conduct in game.table.conduct] == [1, 0, 0]


def test_four_of_one_suit_are_not_four_of_a_kind():
    assert match(2).rig({0: "AS KS QS JS"}).call(0) is Refusal.NO_FOUR_OF_A_KIND


def test_at_two_seats_the_opening_call_catches_the_other_at_once():
    game = match(2).open_race(1)
    assert (game.phase, game.caught) == ("result", 0)
    assert game.view()["result"]["reactions"] == [None, None]


def test_a_second_holder_of_four_of_a_kind_is_just_a_follower():
    game = match(3).rig({0: KINGS, 1: "QS QH QD QC"})
    game.call(0)
    game.call(2)
    game.call(1)
    assert (game.view()["opener"], game.caught) == (0, 1)


def test_nobody_calls_twice():
    game = match(4).open_race(0)
    game.call(1)
    assert game.call(0) is game.call(1) is Refusal.ALREADY_CALLED


@pytest.mark.parametrize(
    ("arrange", "seat", "refusal"),
    [
        (lobby, 7, Refusal.NOT_SEATED),
        (lobby, 0, Refusal.WRONG_PHASE),
        (lambda: match(3).catch(1), 0, Refusal.WRONG_PHASE),
        (lambda: match(3, limit=1).catch(1), 0, Refusal.WRONG_PHASE),
        (lambda: match(3).rig(), 0, Refusal.STALE),
        (lambda: match(3).open_race(0), 0, Refusal.STALE),
    ],
)
def test_a_call_for_another_round_gets_the_first_refusal_that_applies(arrange, seat, refusal):
    game = arrange()
    before = game.view(0)
    assert game.attempt(Call(player(seat), 2)) is refusal
    assert game.view(0) == before
