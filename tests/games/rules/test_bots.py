from functools import cache
from math import sqrt
from random import Random
from statistics import mean, variance

import pytest

from benchmarks.card_play import shares
from games.rules import bots
from games.rules.cards import has_four_of_a_kind
from games.rules.passing import PASSINGS
from games.rules.passing.turns import PASS_LIMIT, Turns
from games.rules.setup import MAX_SEATS
from games.rules.table import Level

from .driver import match

CALLS = [("easy", 1700, 2300), ("medium", 1105, 1495), ("hard", 680, 920)]


def matches(seats, count=40):
    return [match(seats, secret=f"bots{n}") for n in range(count)]


def assert_spread_over(delays, low, high):
    quarter = (high - low) / 4
    assert low <= min(delays) < low + quarter
    assert high - quarter < max(delays) <= high


def wait_for(game, field, value):
    return game.wait_until(lambda: game.view()[field] == value)


def test_a_bot_passes_after_300_to_600_ms():
    delays = [wait_for(game.rig(turn=1), "turn", 0) for game in matches("you hard")]
    assert_spread_over(delays, 300, 600)


@pytest.mark.parametrize(("level", "low", "high"), CALLS)
def test_a_bot_calls_its_delay_after_getting_four_of_a_kind(level, low, high):
    delays = []
    for game in matches(f"you {level}"):
        game.rig({1: "KS KH KD 7C"}, drawn="KC").pass_card("KC")
        delays.append(wait_for(game, "opener", 1))
    assert_spread_over(delays, low, high)


@pytest.mark.parametrize(("level", "low", "high"), CALLS)
def test_a_bot_calls_its_delay_after_the_race_opens(level, low, high):
    delays = [wait_for(game.open_race(0), "called", [0, 1]) for game in matches(f"you {level} you")]
    assert_spread_over(delays, low, high)


def test_a_bot_that_already_held_four_of_a_kind_counts_from_then():
    game = match("you easy you").rig({1: "KS KH KD 7C", 2: "QS QH QD QC"}, drawn="KC")
    game.pass_card("KC")
    game.wait(1500)
    game.call(2)
    wait_for(game, "phase", "result")
    assert 200 <= game.view()["result"]["reactions"][1] <= 800


def test_a_bot_is_credited_with_when_it_was_due_however_late_its_timer_fires():
    punctual, late = (match("you hard you").open_race(0) for _ in range(2))
    wait_for(punctual, "phase", "result")
    late.stall(2400)
    assert late.view()["result"] == punctual.view()["result"]


def choices(level, hand, passed_on="", taken="", upcoming=None):
    view = {"hand": tuple(hand.split()), "upcoming": upcoming}
    given = passed_on.split()
    return [bots.choose(level, view, given, f"luck{n}", taken.split()) for n in range(400)]


@pytest.mark.parametrize("level", Level)
def test_no_bot_breaks_up_four_of_a_kind(level):
    assert set(choices(level, "KS KH 7C KD KC", passed_on="KS")) == {"7C"}


def test_medium_keeps_its_largest_group_and_easy_slips_now_and_then():
    hand = "KS KH 7C KD 7D"
    assert set(choices(Level.MEDIUM, hand)) == {"7C", "7D"}
    assert 4 <= sum(card[0] == "K" for card in choices(Level.EASY, hand)) <= 40


def test_hard_remembers_which_ranks_it_has_passed_on_and_medium_does_not():
    hand = "KS KH 7C 8C 9C"
    assert set(choices(Level.HARD, hand, passed_on="8D 2S")) == {"8C"}
    assert set(choices(Level.MEDIUM, hand, passed_on="8D 2S")) == {"7C", "8C", "9C"}


@pytest.mark.parametrize("level", bots.LIFELIKE)
def test_with_three_alike_the_best_bots_hold_back_a_rank_that_they_have_given_away(level):
    assert set(choices(level, "KS KH KD 8C 9C", passed_on="8D 8S")) == {"9C"}
    assert set(choices(Level.HARD, "KS KH KD 8C 9C", passed_on="8D 8S")) == {"8C"}
    assert set(choices(level, "KS KH 7D 8C 9C", passed_on="8D 8S")) == {"8C"}


@pytest.mark.parametrize("level", bots.LIFELIKE)
def test_the_best_bots_keep_a_match_for_their_next_card(level):
    assert set(choices(level, "KS KH 7C 8C 9C", upcoming="8D")) == {"7C", "9C"}
    assert set(choices(level, "KS KH KD KC 9C", upcoming="9D")) == {"9C"}


def test_master_alone_prefers_a_rank_that_its_neighbour_may_still_hold():
    assert set(choices(Level.MASTER, "KS KH 7C 8C 9C", taken="8C")) == {"8C"}
    assert set(choices(Level.EXPERT, "KS KH 7C 8C 9C", taken="8C")) == {"7C", "8C", "9C"}


@pytest.mark.parametrize("level", bots.LIFELIKE)
def test_where_all_pass_at_once_the_best_bots_choose_as_hard_does(level):
    together = PASSINGS["together"]
    assert shares(together, level, 60) == shares(together, Level.HARD, 60)


@pytest.mark.parametrize("passing", PASSINGS.values(), ids=PASSINGS)
def test_a_bot_remembers_having_taken_just_the_cards_that_came_into_its_hand(passing):
    cards, rng = passing.deal(1, 4, 5, "memory", out=(2,)), Random(1)
    arrived = {seat: [] for seat in cards.ring}
    for _ in range(80):
        mover = rng.choice(passing.owing(cards))
        before, cards = cards, passing.give(cards, mover, rng.choice(cards.hands[mover]))
        for seat in cards.ring[1:]:
            arrived[seat] += set(cards.hands[seat]) - set(before.hands[seat])
        assert {seat: cards.taken_by(seat) for seat in cards.ring} == arrived
    assert all(arrived[seat] for seat in cards.ring[1:])


def test_at_a_table_master_goes_by_what_it_was_passed():
    for game in matches("you master you", 10):
        game.rig({1: "KS KH 7C 9C"}, drawn="8C").pass_card("8C")
        wait_for(game, "turn", 2)
        assert game.table.cards.given_by(1) == ["8C"]


def test_the_best_bots_have_names_of_their_own():
    names = match("you easy expert master hard master").each("name")
    assert names[1:] == ["Dormouse", "Fox", "Cheetah", "Sloth", "Falcon"]
    assert {len(set(bots.names_for(level))) for level in Level} == {MAX_SEATS}


def test_a_bots_memory_is_of_its_own_passes_alone():
    cards, given = Turns().deal(1, 1, 3, "memory"), {0: [], 1: [], 2: []}
    for _ in range(10):
        given[cards.turn].append(cards.hands[cards.turn][0])
        cards = Turns().give(cards, cards.turn, given[cards.turn][-1])
    assert {seat: cards.given_by(seat) for seat in range(3)} == given


@cache
def round_lengths(level, seats=4, rounds=200):
    """How many passes it takes a table of bots of one level to collect four of a kind."""
    lengths = []
    for number in range(rounds):
        cards = Turns().deal(1, 0, seats, f"tournament{number}")
        while cards.passes < PASS_LIMIT and not has_four_of_a_kind(hand := cards.hands[cards.turn]):
            luck = f"{number}/{cards.passes}"
            cards = Turns().give(
                cards,
                cards.turn,
                bots.choose(level, {"hand": hand}, cards.given_by(cards.turn), luck),
            )
        lengths.append(cards.passes)
    return lengths


@pytest.mark.parametrize(
    ("better", "worse"), [(Level.HARD, Level.MEDIUM), (Level.MEDIUM, Level.EASY)]
)
def test_a_better_bot_collects_four_of_a_kind_sooner_by_more_than_luck(better, worse):
    saved = [w - b for b, w in zip(round_lengths(better), round_lengths(worse), strict=True)]
    standard_error = sqrt(variance(saved) / len(saved))
    assert mean(saved) > 3 * standard_error


def test_a_round_of_four_medium_bots_takes_about_71_passes_and_seldom_200():
    lengths = round_lengths(Level.MEDIUM)
    assert mean(lengths) == pytest.approx(71, abs=5)
    assert lengths.count(PASS_LIMIT) < len(lengths) / 100
