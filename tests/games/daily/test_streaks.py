from datetime import date, timedelta

import pytest

from games.daily.streaks import month_of, streak
from games.daily.tries import Try
from tests.games.daily.support import MONDAY

STATUSES = {"x": "finished", "p": "playing"}


def tries(marks, last=MONDAY):
    """A mark for each day, up to the `last`."""
    days = {last - timedelta(back): mark for back, mark in enumerate(reversed(marks))}
    return {day: Try(1, day, "", STATUSES[m], 5, None) for day, m in days.items() if m != "."}


@pytest.mark.parametrize(
    ("marks", "days"),
    [
        ("", 0),
        ("p", 0),
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx..", 3),
        ("xxx...", 0),
        ("xx.x", 3),
        ("xxpx", 3),
        ("xx..x", 1),
        ("x.xxxxxx.x", 8),
        ("x.xxxxx.x", 6),
    ],
)
def test_one_missed_day_in_a_week_is_forgiven_and_today_is_not_missed_yet(marks, days):
    assert streak(tries(marks), MONDAY) == days


def test_a_day_played_before_flying_west_counts():
    assert streak(tries("xxx"), MONDAY - timedelta(1)) == 3


def test_the_calendar_skips_months_without_a_game():
    played = tries("x") | tries("x", date(2026, 10, 31))

    january, october = (month_of(day, played, MONDAY) for day in played)

    assert (january.earlier, january.later) == (date(2026, 10, 1), None)
    assert (october.earlier, october.later) == (None, date(2027, 1, 1))
    assert january.weeks[1][0] == (MONDAY, played[MONDAY])
