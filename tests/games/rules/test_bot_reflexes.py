from math import log
from statistics import median, quantiles

import pytest

from games.rules import bots, chance
from games.rules.table import Level, Timing

from .driver import match

MEDIANS = [(Level.EXPERT, 450), (Level.MASTER, 320)]


def delays(level, count=3000, **more):
    return [bots.call_delay(level, Timing(), f"luck{n}", **more) for n in range(count)]


@pytest.mark.parametrize(("level", "usual"), MEDIANS)
def test_the_best_bots_react_like_people(level, usual):
    times = delays(level)
    assert median(times) == pytest.approx(usual, rel=0.04)
    low, _, high = quantiles(map(log, times))
    assert (high - low) / 1.349 == pytest.approx(0.22, abs=0.02)
    # Half of the lapses are over double, and next to nothing else is.
    assert sum(time > 2 * usual for time in times) / len(times) == pytest.approx(1 / 24, abs=0.01)


def test_no_bot_reacts_in_under_180_ms():
    assert min(delays(Level.MASTER)) == 180


@pytest.mark.parametrize("quiet", [False, True])
def test_the_first_three_levels_draw_what_they_did_in_1_0_0(quiet):
    drawn = [delays(level, 3, quiet=quiet) for level in (Level.EASY, Level.MEDIUM, Level.HARD)]
    assert drawn == [[2026, 2129, 2064], [1142, 1162, 1318], [726, 740, 692]]


@pytest.mark.parametrize("level", bots.LIFELIKE)
@pytest.mark.parametrize(("signal", "factor"), [("loud", 1), ("quiet", 1.5)])
def test_a_reaction_follows_from_the_rounds_seed_and_the_signal(level, signal, factor):
    game = match(f"you {level} you", signal=signal)
    reflex = chance.derive_seed(game.table.cards.seed, "reflex/1")
    game.open_race(0).wait_until(lambda: game.phase == "result")
    expected = factor * bots.call_delay(level, Timing(), reflex)
    assert game.view()["result"]["reactions"][1] == pytest.approx(expected, abs=2)


def test_its_own_four_is_no_harder_to_notice_at_a_quiet_table():
    def wait(signal):
        game = match("you master you", signal=signal).rig({1: "KS KH KD 7C"}, drawn="KC")
        game.pass_card("KC")
        return game.wait_until(lambda: game.view()["opener"] == 1)

    assert wait("quiet") == wait("loud")
