"""The waits of a process, and how SLEEP_TIMING changes them and those of the rules."""

from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.rules.table import Timing


class Pace(NamedTuple):
    """In milliseconds."""

    sweep: int = 500
    heartbeat: int = 1000
    silence: int = 4000
    """A process that has not been heard from for this long is taken for dead."""
    ping: int = 15_000
    look_in: int = 20_000
    expire: int = 3_600_000
    drain: int = 8000


Waits = TypeVar("Waits", Timing, Pace)


def configured(waits: type[Waits]) -> Waits:
    if unknown := settings.SLEEP_TIMING.keys() - {*Timing._fields, *Pace._fields}:
        raise ImproperlyConfigured(f"SLEEP_TIMING has no wait called {min(unknown)!r}.")
    names = waits._fields
    return waits(**{name: ms for name, ms in settings.SLEEP_TIMING.items() if name in names})
