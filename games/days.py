"""Which dates are today somewhere on Earth. Each is for 50 hours."""

from datetime import date, timedelta

from django.utils import timezone

FURTHEST_BEHIND_UTC, FURTHEST_AHEAD_OF_UTC = timedelta(hours=12), timedelta(hours=14)


def earliest_today() -> date:
    return (timezone.now() - FURTHEST_BEHIND_UTC).date()


def is_today_somewhere(day: date) -> bool:
    return earliest_today() <= day <= (timezone.now() + FURTHEST_AHEAD_OF_UTC).date()


def is_still_played(day: date | None) -> bool:
    """Whether anybody can still begin that day's game. A table without a day has `None`."""
    return day is not None and day >= earliest_today()
