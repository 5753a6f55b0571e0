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
    upkeep: int = 20_000
    """Between checks for tables that the store has lost, and for idle tournaments."""
    expire: int = 3_600_000
    drain: int = 8000
    quiet: int = 6000
    """A seat's socket is pinged after half of this silence, and counts as offline after all."""
    request: int = 20_000
    """For a whole request to arrive, from its first byte."""
    interval: int = 15_000
    """Between the heats of a tournament."""
    organiser_gone: int = 120_000


Waits = TypeVar("Waits", Timing, Pace)

NEVER_ZERO = ("sweep", "heartbeat", "silence", "upkeep", "expire", "outage", "quiet", "request")
"""At 0 a chore would spin, everybody would pass for gone, or every timer would start over."""


def configured(waits: type[Waits]) -> Waits:
    names = waits._fields
    return waits(**{name: ms for name, ms in settings.SLEEP_TIMING.items() if name in names})


def check_settings() -> None:
    """Refuse a SLEEP_TIMING that no table could be played with."""
    waits = configured(Timing)._asdict() | configured(Pace)._asdict()
    if unknown := settings.SLEEP_TIMING.keys() - waits.keys():
        raise ImproperlyConfigured(f"SLEEP_TIMING has no wait called {min(unknown)!r}.")
    for name, ms in waits.items():
        if ms == 0 and name in NEVER_ZERO:
            raise ImproperlyConfigured(f"SLEEP_TIMING must have {name} above 0.")
        upper = f"{name.removesuffix('_min')}_max"
        if name.endswith("_min") and ms > waits[upper]:
            raise ImproperlyConfigured(
                f"SLEEP_TIMING must have {name} ({ms}) no higher than {upper} ({waits[upper]})."
            )
