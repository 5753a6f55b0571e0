"""What places do to skill, at tables of every size."""

from itertools import combinations
from random import Random

import pytest

from games.ratings.skill import Entrant, Skill, skills_after

TABLES = 40
SIZES = range(2, 9)


def any_skill(luck):
    return luck.choice([Skill(), Skill(luck.uniform(5, 50), luck.uniform(0.7, 8.4))])


def any_table(luck, size):
    """With ties, and with few distinct skills, so that equals meet among strangers."""
    skills = [any_skill(luck) for _ in range(luck.randint(1, 3))]
    scores = [luck.randrange(size) for _ in range(size)]
    places = [1 + sum(other < score for other in scores) for score in scores]
    return [Entrant(luck.choice(skills), place) for place in places]


def gains(entrants):
    after = skills_after(entrants)
    return [new.points - old.skill.points for old, new in zip(entrants, after, strict=True)]


@pytest.fixture(params=SIZES)
def tables(request):
    luck = Random(request.param)
    return [any_table(luck, request.param) for _ in range(TABLES)]


def test_among_equals_a_better_place_never_gains_less_and_a_shared_one_the_same(tables):
    compared = set()
    for table in tables:
        in_order = sorted(zip(table, gains(table), strict=True), key=lambda each: each[0].place)
        for (better, more), (worse, less) in combinations(in_order, 2):
            if better.skill == worse.skill:
                assert more == less if better.place == worse.place else more >= less, table
                compared.add(better.place == worse.place)
    assert compared == {True, False}


def test_a_winner_who_stayed_never_loses_and_whoever_left_never_gains(tables):
    for table in tables:
        assert all(g >= 0 for e, g in zip(table, gains(table), strict=True) if e.place == 1), table
        assert gains([table[0]._replace(absent=True), *table[1:]])[0] <= 0, table


def test_the_order_of_seats_does_not_matter(tables):
    for table in tables:
        order = Random(len(table)).sample(range(len(table)), len(table))[::-1]
        expected = skills_after(table)
        assert skills_after([table[n] for n in order]) == [expected[n] for n in order]
        assert skills_after(table[::-1]) == expected[::-1]


@pytest.mark.parametrize("size", SIZES)
def test_a_full_table_moves_a_newcomer_as_far_as_one_opponent(size):
    first, *_, last = gains([Entrant(Skill(), place) for place in range(1, size + 1)])

    assert (first, last) == (138, -73)


def test_third_place_gains_less_than_two_winners():
    assert gains([Entrant(Skill(), place) for place in (1, 1, 3, 4)]) == [102, 102, -3, -73]


def test_a_shared_second_place_draws_skills_together():
    weak, strong = Skill(15, 4), Skill(35, 4)

    def mus(*places):
        table = map(Entrant, (Skill(), weak, strong), places)
        return [skill.mu for skill in skills_after(list(table))[1:]]

    between = [(a + b) / 2 for a, b in zip(mus(1, 2, 3), mus(1, 3, 2), strict=True)]
    assert mus(1, 2, 2) == pytest.approx(between)


def test_a_champion_who_shares_the_win_with_a_newcomer_keeps_their_points():
    assert gains([Entrant(Skill(45, 1), 1), Entrant(Skill(), 1)])[0] == 0
