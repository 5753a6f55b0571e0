"""Stored ratings are only right while openskill goes on working them out in the same way."""

import pytest

from games.ratings.skill import Entrant, Skill, skills_after


def test_one_match_gives_the_ratings_that_it_always_has():
    before = [Skill(), Skill(31.5, 2.25), Skill(18.0, 6.0), Skill(27.0, 4.0)]

    after = skills_after(list(map(Entrant, before, [1, 2, 2, 4])))

    expected = [
        (28.28985752, 7.899756651),
        (31.411759683, 2.247398802),
        (19.020354934, 5.868506831),
        (26.066785079, 3.958578349),
    ]
    assert after == [pytest.approx(skill, abs=1e-8) for skill in expected]
    assert [skill.points for skill in after] == [1184, 1987, 1057, 1568]
