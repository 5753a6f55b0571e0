import pytest

from games.rules.race import credit
from games.rules.refusals import Refusal

from .driver import match


@pytest.mark.parametrize(
    ("elapsed", "reported", "credited"),
    [
        (600, 312, 312),
        (600, None, 600),
        (600, 600, 600),
        (600, 601, 600),
        (600, 100, 100),
        (600, 99, 100),
        (3000, 0, 2500),
        (400, 0, 0),
        (600, 312.4, 312),
        (600, 312.6, 313),
        (600, 10**400, 600),
        (-3, 200, 0),
        (-3, None, 0),
    ],
    ids=lambda value: str(value)[:6],
)
def test_a_reported_time_is_believed_within_500_ms_of_the_servers(elapsed, reported, credited):
    assert credit(elapsed, reported) == credited
    assert type(credit(elapsed, reported)) is int


def test_a_quick_player_on_a_slow_connection_beats_an_earlier_arrival():
    game = match(3).open_race(0)
    game.wait(370)
    game.call(1, reaction_ms=350)
    game.wait(230)
    game.call(2, reaction_ms=300)
    assert game.caught == 1
    assert game.view()["result"]["reactions"] == [None, 350, 300]


@pytest.mark.parametrize("arrivals", [(1, 2), (2, 1)])
def test_equal_times_go_against_the_later_arrival(arrivals):
    game = match(3).open_race(0)
    game.wait(400)
    for seat in arrivals:
        game.call(seat, reaction_ms=300)
    assert game.caught == arrivals[-1]


def test_the_last_seat_is_caught_500_ms_after_the_slowest_credited_time():
    game = match(4).open_race(0)
    game.wait(400)
    game.call(1, reaction_ms=380)
    game.wait(100)
    game.call(2, reaction_ms=200)
    assert game.wait_until(lambda: game.phase == "result") == 380
    assert game.caught == 3
    assert game.view()["result"]["reactions"] == [None, 380, 200, None]


def test_the_last_seat_can_still_win_a_millisecond_before_the_close():
    game = match(3).open_race(0)
    game.wait(400)
    game.call(1)
    game.wait(499)
    game.call(2, reaction_ms=399)
    assert game.caught == 1


def test_one_of_those_still_awake_after_10_s_is_caught_by_lot():
    caught = set()
    for n in range(12):
        game = match(4, secret=f"lot{n}").open_race(0)
        game.call(2)
        assert game.view()["clock_ms"] == 10_000
        assert game.wait_until(lambda game=game: game.phase == "result") == 10_000
        assert game.view()["result"]["by_lot"]
        caught.add(game.caught)
    assert caught == {1, 3}


def test_a_lone_sleeper_at_10_s_still_has_the_allowance():
    game = match(3).open_race(0)
    game.wait(9900)
    game.call(1)
    game.wait(200)
    game.call(2, reaction_ms=9800)
    assert (game.caught, game.view()["result"]["by_lot"]) == (1, False)


def reaction_after_drumming(taps_ago, waited=300, **setup):
    game = match(3, **setup).rig()
    opening = game.now + 3000
    for ago in taps_ago:
        game.wait(opening - ago - game.now)
        assert game.call(1) is Refusal.NO_FOUR_OF_A_KIND
    game.wait(opening - game.now)
    game.open_race(0)
    game.wait(waited)
    game.call(1)
    game.call(2)
    return game.view()["result"]["reactions"][1]


@pytest.mark.parametrize(
    ("taps_ago", "credited"),
    [
        ((2000, 1000, 0), 1000),
        ((2900, 2500, 300, 200, 100), 1000),
        ((2001, 1000, 0), 300),
        ((200, 100), 300),
    ],
)
def test_no_drumming_credits_1_s_after_three_refusals_in_2_s(taps_ago, credited):
    assert reaction_after_drumming(taps_ago, no_drumming=True) == credited


def test_no_drumming_never_improves_a_time():
    assert reaction_after_drumming((3, 2, 1), waited=1400, no_drumming=True) == 1400


def test_drumming_is_free_by_default():
    assert reaction_after_drumming((3, 2, 1)) == 300


def test_no_drumming_is_always_on_at_a_rated_table():
    assert reaction_after_drumming((3, 2, 1), rated=True, no_drumming=False) == 1000
