"""What every change to a tournament goes through: taking its lock, and announcing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction

from games.process import runtime
from gatherings import clock
from gatherings.models.tournaments import Tournament

TOURNAMENT_CHANGED = "tournament"


def after(milliseconds: int) -> datetime:
    return clock.now() + timedelta(milliseconds=milliseconds)


def latest_possible() -> datetime:
    """No server can have changed a tournament later than this, unless the clock was set back."""
    return after(5000)


def lifetime() -> timedelta:
    """How long one lasts without a change, as a table does."""
    return timedelta(milliseconds=runtime.current().timing.abandon)


@contextmanager
def locked(key: int) -> Iterator[Tournament]:
    """The tournament as it is now. Whoever else would change it waits for this transaction."""
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=key)


def publish(tournament: Tournament) -> None:
    """Save a locked tournament, after any change to it, its entrants or their seatings."""
    tournament.version += 1
    tournament.active_at = clock.now()
    tournament.save()
    transaction.on_commit(_announce)


def _announce() -> None:
    if live := runtime.running():
        live.announce(TOURNAMENT_CHANGED)
