"""Between the milliseconds of live tables and the dates of SQL."""

from datetime import UTC, datetime


def as_datetime(moment: int) -> datetime:
    return datetime.fromtimestamp(moment / 1000, UTC)


def as_milliseconds(when: datetime) -> int:
    return round(when.timestamp() * 1000)
