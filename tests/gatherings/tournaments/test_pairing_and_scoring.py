from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatherings.tournaments.pairing import MAX_ENTRANTS, MIN_ENTRANTS, seating_for
from gatherings.tournaments.scoring import WHOLE, Finish, Standing, gains, latecomers_score, ranked

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
points = st.integers(0, 6)
tables = st.lists(points.map(Finish), min_size=2, max_size=5)


def test_any_number_sit_in_order_at_the_fewest_and_evenest_tables():
    for count in range(2, MAX_ENTRANTS + 1):
        heat = seating_for(range(count), is_final=False)
        sizes = [len(table) for table in heat]
        assert [each for table in heat for each in table] == list(range(count))
        assert len(heat) == ceil(count / 5)
        assert max(sizes) - min(sizes) <= 1
        assert min(count, 3) <= min(sizes) <= max(sizes) <= 5


@pytest.mark.parametrize(
    ("count", "final"), [(0, []), (1, []), (2, [[0, 1]]), (120, [[0, 1, 2, 3, 4]])]
)
def test_the_final_is_for_the_best_five_and_needs_two(count, final):
    assert seating_for(range(count), is_final=True) == final


@pytest.mark.parametrize(
    ("table", "shares"),
    [
        ([9, 7, 4, 2, 0], "1 3/4 1/2 1/4 0"),
        ([5, 5, 1, 8], "1/2 1/2 0 1"),
        ([3, 3, 0], "3/4 3/4 0"),
        ([4, 1, 1, 1], "1 1/3 1/3 1/3"),
        ([2, 2], "1/2 1/2"),
    ],
)
def test_a_heat_gives_the_share_of_tablemates_placed_above(table, shares):
    scores = [Fraction(gain.score, WHOLE) for gain in gains([Finish(each) for each in table])]
    assert scores == [Fraction(share) for share in shares.split()]


@seeded
@given(tables)
def test_a_seat_is_worth_exactly_a_half_on_average_whatever_the_tables_size(table):
    scores = [gain.score for gain in gains(table)]
    assert all(0 <= score <= WHOLE for score in scores)
    assert 2 * sum(scores) == WHOLE * len(table)
    for own, score in zip(table, scores, strict=True):
        for other, others_score in zip(table, scores, strict=True):
            assert (own.points > other.points) == (score > others_score)


@seeded
@given(tables)
def test_somebody_absent_gains_nothing_and_changes_nobody_elses_score(table):
    first, *others = gains([table[0]._replace(absent=True), *table[1:]])
    assert (first, others) == ((0, 0), gains(table)[1:])


def test_a_latecomer_has_a_half_for_one_heat_however_many_were_missed():
    assert [latecomers_score(missed) / WHOLE for missed in range(4)] == [0, 0.5, 0.5, 0.5]


def test_the_final_comes_first_then_score_points_and_lot():
    order = [
        Standing(9, 0, 0, 9, Finish(7)),
        Standing(8, 48, 9, 5, Finish(3)),
        Standing(7, 24, 9, 1, Finish(3)),
        Standing(6, 0, 0, 1, Finish(0)),
        Standing(5, 96, 30, 1, Finish(20, absent=True)),
        Standing(4, 99, 0, 9),
        Standing(3, 98, 5, 9),
        Standing(2, 98, 4, 1),
        Standing(1, 98, 4, 2),
    ]
    assert ranked(reversed(order)) == order


@seeded
@given(st.integers(MIN_ENTRANTS, MAX_ENTRANTS), st.integers(1, 8), st.randoms(use_true_random=True))
def test_a_whole_tournament_has_one_champion_and_one_order(count, heats, chance):
    standings = {n: Standing(n, 0, 0, chance.randrange(5)) for n in range(count)}
    for _ in range(heats):
        for table in seating_for(ranked(standings.values()), is_final=False):
            finishes = [Finish(chance.randrange(4)) for _ in table]
            for each, gain in zip(table, gains(finishes), strict=True):
                standings[each.entrant] = each._replace(
                    score=each.score + gain.score, points=each.points + gain.points
                )
    assert 2 * sum(each.score for each in standings.values()) == WHOLE * count * heats

    before = ranked(standings.values())
    [final] = seating_for(before, is_final=True)
    played = [each._replace(final=Finish(chance.randrange(3))) for each in final]
    after = ranked(chance.sample([*played, *before[5:]], count))
    assert after[5:] == before[5:]
    assert after[:5] == sorted(played, key=lambda each: -each.final.points)
