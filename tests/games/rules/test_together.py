"""Passing `together`, as in Pig and Donkey."""

import pytest

from games.rules.actions import Pass
from games.rules.refusals import Refusal

from .driver import KINGS, SECOND, match, player


def donkey(seats=3, **setup):
    return match(seats, game="donkey", **setup)


def beat(game):
    for seat in game.table.owing:
        game.pass_card(seat=seat)


@pytest.mark.parametrize(("seats", "ranks"), [(2, "AKQJT"), (4, "AKQJT"), (8, "AKQJT9876")])
def test_the_pack_is_the_highest_ranks_and_everybody_holds_four(seats, ranks):
    game = donkey(seats)
    cards = game.table.cards
    assert {card[0] for hand in (*cards.hands, cards.stock) for card in hand} == set(ranks)
    assert (game.each("cards"), game.view()["stock"]) == ([4] * seats, 4 * (len(ranks) - seats))
    assert (game.view()["turn"], game.view()["waiting_for"]) == (None, list(range(seats)))


def test_a_choice_is_final_and_stays_in_the_hand():
    game = donkey()
    hand = game.hand(1)
    game.pass_card(hand[2], seat=1)
    assert (game.hand(1), game.view(1)["chosen"], game.view(0)["chosen"]) == (hand, hand[2], None)
    assert (game.view()["waiting_for"], game.each("passes")) == ([0, 2], [0, 1, 0])
    assert game.offer(1, hand[0]) is Refusal.NOT_YOUR_TURN
    assert game.attempt(Pass(player(1), 1, 0, hand[0])) is Refusal.STALE


def test_with_the_last_choice_all_cards_move_left_at_once():
    game = donkey()
    first, second, dealer = game.view()["ring"]
    before = game.table.cards
    beat(game)
    newest = [game.hand(seat)[-1] for seat in (first, second, dealer)]
    assert newest == [before.stock[0], before.hands[first][-1], before.hands[second][-1]]
    assert game.table.cards.discards == before.hands[dealer][-1:]
    assert (game.view()["passes"], game.view(first)["chosen"]) == (3, None)


def test_after_50_beats_the_race_opens_by_itself_and_is_loud():
    game = match(3, game="pig")
    for _ in range(50):
        assert game.phase == "passing"
        beat(game)
    seen = game.view(0)
    assert (seen["phase"], seen["opener"], seen["clock_ms"]) == ("race", None, 10 * SECOND)
    assert (seen["waiting_for"], game.offer(0)) == ([], Refusal.WRONG_PHASE)


def test_each_seat_that_owes_a_card_has_five_seconds_even_with_four_of_a_kind():
    game = donkey().hold({0: KINGS})
    game.wait(2 * SECOND)
    game.pass_card(seat=1)
    assert [game.view(seat)["clock_ms"] for seat in (0, 1, None)] == [3 * SECOND, None, None]
    game.wait(3 * SECOND)
    assert game.each("passes") == [1, 1, 1]
    assert game.table.cards.given_by(0)[0] in KINGS
    assert game.view(1)["clock_ms"] == 5 * SECOND


def test_a_bot_takes_half_a_second_to_a_second_and_a_bit_whatever_others_do():
    for secret in "abcdefgh":
        game = donkey("you medium hard", secret=secret).hold({})
        assert game.wait_until(lambda game=game: game.view()["passes"]) >= 500
        game.wait(1200 - (game.now - game.table.dealt_at))
        assert game.view()["waiting_for"] == [0]


def test_a_bot_with_four_chooses_nothing_and_calls():
    game = donkey("you you easy").hold({2: KINGS})
    game.pass_card(seat=0)
    assert 1700 <= game.wait_until(lambda: game.phase == "race") <= 2300
    assert (game.view()["opener"], game.each("passes")) == (2, [1, 0, 0])


def test_a_stand_in_does_not_call_on_four_that_its_person_broke_up():
    game = match(3, game="pig", turn_seconds=0).hold({0: KINGS})
    game.pass_card(seat=0)
    game.disconnect(0)
    game.wait_until(lambda: game.each("away")[0])
    beat(game)
    game.wait(5 * SECOND)
    assert game.phase == "passing"
