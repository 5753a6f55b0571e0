"""The time that tournaments and groups go by."""

from datetime import datetime

from django.utils import timezone

from games.process import runtime
from games.records.timestamps import as_datetime


def now() -> datetime:
    """On the clock that all processes share. A management command has only its own."""
    live = runtime.running()
    return as_datetime(live.store.now()) if live else timezone.now()
