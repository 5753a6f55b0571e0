from functools import cache
from math import sqrt
from statistics import mean, variance

import pytest

from games.rules import bots
from games.rules.cards import has_four_of_a_kind
from games.rules.passing.turns import PASS_LIMIT, deal, give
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


def choices(level, hand, passed_on=""):
    view = {"hand": tuple(hand.split())}
    return [bots.choose(level, view, passed_on.split(), f"luck{n}") for n in range(400)]


@pytest.mark.parametrize("level", Level)
def test_no_bot_breaks_up_four_of_a_kind(level):
    assert set(choices(level, "KS KH 7C KD KC", passed_on="KS")) == {"7C"}


def test_medium_keeps_its_largest_group_and_easy_slips_now_and_then():
    hand = "KS KH 7C KD 7D"
    assert set(choices(Level.MEDIUM, hand)) == {"7C", "7D"}
    assert 4 <= sum(card[0] == "K" for card in choices(Level.EASY, hand)) <= 40


def test_only_hard_remembers_which_ranks_it_has_passed_on():
    hand = "KS KH 7C 8C 9C"
    assert set(choices(Level.HARD, hand, passed_on="8D 2S")) == {"8C"}
    assert set(choices(Level.MEDIUM, hand, passed_on="8D 2S")) == {"7C", "8C", "9C"}


def test_a_bots_memory_is_of_its_own_passes_alone():
    cards, given = deal(1, 1, 3, "memory"), {0: [], 1: [], 2: []}
    for _ in range(10):
        given[cards.turn].append(cards.hands[cards.turn][0])
        cards = give(cards, given[cards.turn][-1])
    assert {seat: cards.given_by(seat) for seat in range(3)} == given


@cache
def round_lengths(level, seats=4, rounds=200):
    """How many passes it takes a table of bots of one level to collect four of a kind."""
    lengths = []
    for number in range(rounds):
        cards = deal(1, 0, seats, f"tournament{number}")
        while cards.passes < PASS_LIMIT and not has_four_of_a_kind(hand := cards.hands[cards.turn]):
            luck = f"{number}/{cards.passes}"
            cards = give(
                cards, bots.choose(level, {"hand": hand}, cards.given_by(cards.turn), luck)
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
