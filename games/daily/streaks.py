"""A streak, and the calendar that shows it. Both go by dates, so no clock change can break one."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from games.daily.tries import Try

DAY, WEEK = timedelta(days=1), timedelta(days=7)


def streak(tries: Mapping[date, Try], today: date) -> int:
    """The days finished, counting back until two were missed within a week."""
    finished = {day for day, each in tries.items() if each.is_finished}
    # Today is not missed yet. Somebody who has flown west may have played tomorrow already.
    day = max({today - DAY, *finished})
    count, forgiven = 0, None
    while True:
        if day in finished:
            count += 1
        elif day != today:
            if forgiven and forgiven - day < WEEK:
                return count
            forgiven = day
        day -= DAY


class Month(NamedTuple):
    first: date
    weeks: list[list[tuple[date, Try | None]]]
    earlier: date | None
    later: date | None


def month_of(day: date, tries: Mapping[date, Try], today: date) -> Month:
    """It leads on only to months that have something to show."""
    first = day.replace(day=1)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    months = {each.replace(day=1) for each in (today, *tries)}
    return Month(
        first,
        [[(each, tries.get(each)) for each in week] for week in weeks],
        max((each for each in months if each < first), default=None),
        min((each for each in months if each > first), default=None),
    )
