"""SQL from the event loop, on threads that no socket's messages pass through."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from redis.exceptions import RedisError

from games.engine import disk
from games.engine.errors import Unavailable
from games.engine.redis_clients import explain
from games.records import restoring, writing
from games.rules.table import Table, Timing

OUTAGES = (OperationalError, InterfaceError, RedisError)
"""What the database and the cache raise when they are out of reach or out of room."""

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def outage_behind(error: BaseException) -> str | None:
    """Storage's own words, if its failure led to this error.

    They are in the first failure, which Django may have answered with another error.
    """
    outages = [each for each in disk.causes(error) if isinstance(each, OUTAGES)]
    if not outages:
        return None
    first = outages[-1]
    if isinstance(first, RedisError):
        return f"Redis: {explain(first)}"
    return f"{type(first).__name__}: {' '.join(str(first).split())}"


def is_disk_full() -> bool:
    """PostgreSQL's disk is not ours to try."""
    return connection.vendor == "sqlite" and disk.is_full(settings.DATA_DIR)


def _guarded(function: Callable[[*Ts], T], *args: *Ts) -> T:
    try:
        return function(*args)
    except Exception as error:
        if reason := outage_behind(error):
            raise Unavailable(reason) from None
        raise
    finally:
        # A pooled connection goes back. Opening SQLite's file again would cost more than a write.
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()


class Database:
    """The engine's `Archive`. Records have a thread to themselves, so a slow one delays no read."""

    def __init__(self, timing: Timing, on_list_changed: Callable[[], None]) -> None:
        self._timing = timing
        self._on_list_changed = on_list_changed
        self._readers = ThreadPoolExecutor(4, "sleep-reader")
        self._writer = ThreadPoolExecutor(1, "sleep-writer")

    async def run(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        return await asyncio.wrap_future(self._readers.submit(lambda: _guarded(function, *args)))

    async def record(self, table: Table, version: int) -> None:
        written = self._writer.submit(_guarded, writing.record, table, version)
        if await asyncio.wrap_future(written):
            self._on_list_changed()

    async def restore(self, code: str, now: int, version: int) -> tuple[Table, int] | None:
        return await self.run(restoring.restore, code, self._timing, now, version)

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._writer.shutdown(wait=False, cancel_futures=True)
