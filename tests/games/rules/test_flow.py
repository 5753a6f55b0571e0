"""Passing by `flow`, as in Spoons."""

from random import Random

from games.rules.refusals import Refusal

from .driver import SECOND, match


def spoons(seats=3, **setup):
    return match(seats, game="spoons", **setup)


def test_only_the_first_player_starts_with_five():
    game = spoons(8)
    first = game.view()["ring"][0]
    assert game.each("cards") == [4 + (seat == first) for seat in range(8)]
    assert (game.view()["stock"], game.view()["waiting_for"]) == (19, [first])
    assert game.offer((first + 1) % 8) is Refusal.NOT_YOUR_TURN


def test_cards_wait_in_the_next_seats_pile_in_the_order_passed():
    game = spoons()
    first, second, _ = game.view()["ring"]
    for _ in range(4):
        game.pass_card(seat=first)
    passed = game.table.cards.given_by(first)
    assert (game.each("pile")[second], game.each("cards")[first]) == (3, 5)
    assert (game.hand(second)[-1], game.view(second)["upcoming"]) == tuple(passed[:2])
    assert game.view()["upcoming"] is None


def test_the_upcoming_card_is_always_the_one_drawn_through_many_shuffles():
    game, rng, shuffles = spoons(8), Random(1), 0
    while game.phase == "passing":
        seat = rng.choice(game.table.owing)
        before = game.view(seat)
        game.pass_card(seat=seat)
        assert game.hand(seat)[4:] == ((before["upcoming"],) if before["upcoming"] else ())
        shuffles += game.view()["stock"] > before["stock"]
    assert shuffles > 2
    assert (min(game.each("passes")), game.view()["opener"]) == (50, None)


def test_a_clock_runs_from_a_seats_own_last_pass_and_not_from_cards_that_reach_its_pile():
    game = spoons()
    first, second, _ = game.view()["ring"]
    game.pass_card(seat=first)
    game.wait(3 * SECOND)
    game.pass_card(seat=first)
    assert [game.view(seat)["clock_ms"] for seat in (first, second)] == [5 * SECOND, 2 * SECOND]
    game.wait(2 * SECOND)
    assert game.each("passes")[second] == 1
