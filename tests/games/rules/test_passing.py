import pytest

from games.rules.actions import Pass
from games.rules.refusals import Refusal

from .driver import lobby, match, player


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_the_deal_is_four_each_and_the_first_player_draws(seats):
    game = match(seats)
    view = game.view()
    first = (view["dealer"] + 1) % seats
    assert view["turn"] == first
    assert game.each("cards") == [5 if seat == first else 4 for seat in range(seats)]
    assert (view["round"], view["stock"], view["discards"]) == (1, 51 - 4 * seats, 0)


def test_the_first_dealer_is_drawn_by_lot():
    assert {match(4, secret=f"lot{n}").view()["dealer"] for n in range(30)} == {0, 1, 2, 3}


def test_a_card_goes_to_the_left_and_is_the_newest_there():
    game = match(3).rig(turn=2)
    game.pass_card("3D")
    assert game.hand(2) == ("2D", "4D", "5D", "JC")
    assert game.hand(0) == ("2S", "3S", "4S", "5S", "3D")
    assert (game.view()["turn"], game.view()["passes"]) == (0, 1)


def test_the_dealer_discards_and_the_first_player_draws_again():
    game = match(2).rig(turn=0)
    top = game.table.cards.stock[0]
    game.pass_card()
    game.pass_card("2H")
    view = game.view(0)
    assert (view["turn"], view["passes"], view["stock"], view["discards"]) == (0, 2, 42, 1)
    assert view["hand"][-1] == top
    assert game.table.cards.discards == ("2H",)


def test_the_discards_are_reshuffled_when_a_draw_finds_no_stock():
    game = match(2)
    for _ in range(2 * 43 + 1):
        game.pass_card()
    before = game.table.cards
    assert (len(before.stock), len(before.discards)) == (0, 43)
    discards = (*before.discards, game.hand(before.dealer)[-1])

    game.pass_card()
    after = game.table.cards
    new_stock = (after.hands[after.turn][-1], *after.stock)
    assert after.discards == ()
    assert sorted(new_stock) == sorted(discards)
    assert new_stock not in (discards, discards[::-1])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_200th_pass_is_completed_and_opens_a_race_that_everybody_runs(seats):
    game = match(seats)
    for _ in range(199):
        game.pass_card()
    assert game.phase == "passing"
    game.pass_card()
    view = game.view()
    assert (view["phase"], view["passes"], view["opener"], view["turn"]) == (
        "race",
        200,
        None,
        None,
    )
    assert game.each("cards")[(view["dealer"] + 201) % seats] == 5

    for seat in range(seats):
        assert game.phase == "race"
        game.wait(100)
        assert game.call(seat) is None
    assert game.caught == seats - 1


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (Pass(player(7), 2, 1, "KS"), Refusal.NOT_SEATED),
        (Pass(player(1), 2, 0, "KS"), Refusal.STALE),
        (Pass(player(1), 1, 1, "KS"), Refusal.STALE),
        (Pass(player(1), 1, 0, "KS"), Refusal.NOT_YOUR_TURN),
        (Pass(player(0), 1, 0, "2H"), Refusal.NOT_IN_HAND),
        (Pass(player(0), 1, 0, "2"), Refusal.NOT_IN_HAND),
    ],
)
def test_a_bad_pass_gets_the_first_refusal_that_applies_and_moves_nothing(action, refusal):
    game = match(3).rig()
    before = game.table
    assert game.attempt(action) is refusal
    assert game.table == before


def test_a_pass_outside_passing_is_in_the_wrong_phase_before_it_is_stale():
    for game in lobby(), match(3).open_race(), match(3).catch(1), match(3, limit=1).catch(1):
        assert game.attempt(Pass(player(0), 9, 9, "KS")) is Refusal.WRONG_PHASE


def test_a_repeated_pass_never_spends_the_next_turn():
    game = match(2).rig()
    game.pass_card("2S")
    game.pass_card("2H")
    assert game.attempt(Pass(player(0), 1, 0, "3S")) is Refusal.STALE
