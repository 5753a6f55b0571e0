from games.rules import creation
from games.rules.actions import SendEmote
from games.rules.refusals import Refusal
from games.rules.setup import setup_for

from .driver import KINGS, match, player


def test_level_seats_share_a_place_and_nobody_has_one_before_the_end():
    game = match(4, limit=2).catch(2).catch(3)
    assert game.each("place") == [None] * 4
    assert game.catch(3).each("place") == [1, 1, 3, 4]


def test_a_tiebreak_goes_to_most_fours():
    game = match(4, game="donkey", limit=3).catch(3, opener=1).catch(3, opener=1).catch(3, opener=0)
    assert (game.each("fours"), game.each("place")) == ([1, 2, 0, 0], [2, 1, 3, 4])
    assert game.view()["winners"] == (1,)


def test_four_count_for_all_who_held_them_at_the_opening_but_the_one_caught():
    game = match(4, game="donkey", ending="points")
    game.hold({0: KINGS, 1: "QS QH QD QC", 2: "AS AH AD AC"})
    for seat in (0, 1, 3, 2):
        game.call(seat)
    assert (game.each("fours"), game.each("points")) == ([1, 1, 0, 0], [3, 3, 0, 1])


def test_points_go_on_while_the_lead_is_shared():
    game = match(3, ending="points", limit=2).catch(2, opener=0).catch(2, opener=1)
    assert (game.phase, game.each("points")) == ("result", [4, 4, 0])
    game.catch(2, opener=1)
    assert (game.phase, game.each("place")) == ("over", [2, 1, 3])


def test_a_shared_lead_goes_on_for_five_rounds_at_most():
    game = match(3, game="pig", ending="points", limit=1)
    for _ in range(6):
        game.wait_until(lambda: game.phase == "passing")
        game.hold({}).call(2)
    assert (game.phase, game.each("place"), game.view()["winners"]) == ("over", [1, 1, 3], (0, 1))


def test_points_are_played_over_ten_rounds_unless_set():
    assert setup_for("spoons", ending="points").limit == 10
    assert setup_for("spoons", ending="points", limit=4).limit == 4


def test_a_seat_that_is_out_has_its_place_and_watches_while_the_ring_closes():
    game = match(4, game="spoons")
    dealer = game.view()["dealer"]
    out = (dealer + 1) % 4
    game.catch(out).ready(*range(4))
    seen = game.view(out)
    assert (seen["round"], seen["dealer"]) == (2, (dealer + 2) % 4)
    assert seen["ring"] == ((dealer + 3) % 4, dealer, (dealer + 2) % 4)
    assert seen == game.view() | {"you": out}
    assert (game.each("place")[out], game.each("out")[out]) == (4, True)
    assert game.call(out) is Refusal.WRONG_PHASE
    game.do(SendEmote(player(out), "clap"))


def test_the_last_two_have_no_race_and_whoever_stays_longest_wins():
    game = match(4, game="spoons").catch(1).catch(0).catch(3)
    assert (game.each("place"), game.view()["winners"]) == ([3, 4, 1, 2], (2,))
    assert game.view()["result"]["reactions"] == [None] * 4
    again = creation.rematch(game.table, "NEXT22", "another", 0, game.now)
    assert [(seat.out, seat.place, seat.fours) for seat in again.seats] == [(False, None, 0)] * 4


def test_when_only_bots_are_left_they_are_placed_by_fewest_catches():
    game = match("you easy hard hard", game="pig", limit=2).open_race(0)
    for _ in range(2):
        game.wait_until(lambda: game.table.result)
        game.wait_until(lambda: game.phase == "passing")
        game.hold({}).call(0)
    assert (game.phase, game.each("caught"), game.each("place")) == (
        "over",
        [2, 1, 0, 0],
        [4, 3, 1, 1],
    )


def test_a_seats_quickest_reaction_leaves_out_calls_that_crossed():
    game = match(3).open_race(0)
    game.wait(400)
    game.call(1, 0)
    game.call(2, 320)
    assert game.each("quickest_ms") == [None, None, 320]
