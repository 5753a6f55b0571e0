import pytest

from games.rules import actions
from games.rules.decks import Deck
from games.rules.refusals import Refusal

from .driver import KINGS, SECOND, match, player

NEARLY = "KS 7C KH KD"
ACES = "AS AH AD AC"


def after_a_false_call(seats=3, **rules):
    game = match(seats, game="pig", false_call="forfeit", turn_seconds=0, **rules)
    assert game.hold({0: NEARLY}).call(0) == Refusal.NO_FOUR_OF_A_KIND
    return game


def test_only_the_caller_learns_of_a_forfeit_and_of_the_card_that_did_not_belong():
    game = match(3, game="pig", false_call="forfeit").hold({0: NEARLY})
    before = [game.view(seat) for seat in (0, 1, None)]
    game.call(0)
    assert game.view(0) == before[0] | {"forfeit": {"card": "7C"}}
    assert [game.view(1), game.view()] == before[1:]


def test_after_a_forfeit_a_seat_passes_and_races_but_has_no_four_until_the_next_deal():
    game = after_a_false_call(ending="fours").hold({0: KINGS, 1: ACES})
    assert game.call(0) == Refusal.NO_FOUR_OF_A_KIND
    game.pass_card(seat=0)
    assert [game.call(1), game.call(0)] == [None, None]
    game.wait_until(lambda: game.table.result)
    assert (game.caught, game.view()["result"]["holders"]) == (2, (1,))
    assert (game.each("points"), game.view(0)["forfeit"]) == ([0, 1, 0], {"card": "7C"})
    game.wait_until(lambda: game.phase == "passing")
    assert "forfeit" not in game.view(0)
    assert game.hold({0: KINGS}).call(0) is None


def test_the_race_opens_by_itself_with_the_last_forfeit():
    game = after_a_false_call()
    game.call(1)
    assert game.phase == "passing"
    game.call(2)
    assert (game.phase, game.view()["opener"], game.view()["called"]) == ("race", None, [])


@pytest.mark.parametrize(("fronts", "phase"), [(1, "passing"), (2, "race")])
def test_or_when_the_last_who_could_call_leaves_a_learning_deck_to_a_stand_in(fronts, phase):
    game = match(2, game="pig", false_call="forfeit", deck=Deck("any", 1, (fronts,) * 6))
    game.call(0)
    game.do(actions.Leave(player(1)))
    assert game.phase == phase


def test_a_stand_in_cannot_undo_a_forfeit():
    game = after_a_false_call().hold({0: KINGS})
    game.do(actions.Leave(player(0)))
    game.wait(10 * SECOND)
    assert (game.phase, game.table.cards.movers) == ("passing", "0")


def test_a_call_that_crossed_the_beat_which_broke_up_its_four_is_no_forfeit():
    game = match(3, game="pig", false_call="forfeit").hold({0: KINGS})
    game.table = game.table._replace(round=game.table.cards._replace(stock=("9C", "8C")))
    for seat in range(3):
        game.pass_card(seat=seat)
    game.call(0)
    assert "forfeit" not in game.view(0)
    game.wait(1001)
    game.call(0)
    assert "forfeit" in game.view(0)


def test_fours_ends_after_its_rounds_and_places_go_by_fours_and_then_catches():
    game = match(4, game="donkey", ending="fours", limit=3)
    game.catch(1, opener=0).catch(0, opener=1).catch(0, opener=1)
    assert (game.phase, game.each("points")) == ("over", [1, 2, 0, 0])
    assert game.each("place") == [2, 1, 3, 3]
    level = match(3, game="donkey", ending="fours", limit=2).catch(2, opener=0).catch(0, opener=1)
    assert (level.each("points"), level.each("place")) == ([1, 1, 0], [2, 1, 3])


def test_a_shared_lead_in_fours_adds_no_round():
    game = match(3, game="donkey", ending="fours", limit=2).catch(2, opener=0).catch(2, opener=1)
    assert game.view()["winners"] == (0, 1)


def test_a_false_call_that_is_caught_takes_a_four_away():
    game = match(3, game="pig", ending="fours").catch(2, opener=0)
    for points in (0, -1):
        game.wait_until(lambda: game.phase == "passing")
        game.hold({}).call(0)
        assert (game.view()["result"]["points"], game.each("points")[0]) == ([-1, 0, 0], points)
