"""Attends to tables when they are due. Nothing is claimed, so nothing dies with a process."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from .errors import TableNotFound, Unavailable
from .service import TableService
from .snapshot import Snapshot

logger = logging.getLogger(__name__)

HORIZON_MS = 61_000
"""A process sets its own alarm for what it has made due this soon. The rest is left to `sweep`."""
GRACE_MS = 100
"""The head start that this alarm has over other processes, so that work is seldom done twice."""
SWEEP_LIMIT = 500
PUT_OFF_MS = 30_000


class Ticker:
    def __init__(self, service: TableService, note_lateness: Callable[[int], None]) -> None:
        self._service = service
        self._store = service.store
        self._note_lateness = note_lateness
        self._alarms: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._ticking: set[asyncio.Task[None]] = set()

    def expect(self, snapshot: Snapshot) -> None:
        """Most passes only push a deadline back, so an earlier alarm is left to ring."""
        code, due = snapshot.table.code, snapshot.due
        alarm = self._alarms.get(code)
        if due is None or (alarm and alarm[0] <= due):
            return
        wait = due - self._store.now()
        if wait <= HORIZON_MS:
            if alarm:
                alarm[1].cancel()
            loop = asyncio.get_running_loop()
            self._alarms[code] = due, loop.call_later((wait + 1) / 1000, self._ring, code)

    def _ring(self, code: str) -> None:
        due, _ = self._alarms.pop(code)
        known, now = self._service.held(code), self._store.now()
        if known and (known.due is None or known.due > now):
            self.expect(known)
            return
        self._note_lateness(now - due)
        task = asyncio.create_task(self._tick(code))
        self._ticking.add(task)
        task.add_done_callback(self._ticking.discard)

    async def sweep(self) -> None:
        """Attend to whatever is overdue in the store, whichever process made it due."""
        codes = await self._store.due(self._store.now() - GRACE_MS, SWEEP_LIMIT)
        await asyncio.gather(*map(self._tick, codes))

    async def _tick(self, code: str) -> None:
        try:
            if snapshot := await self._service.tick(code):
                self.expect(snapshot)
        except (Unavailable, TableNotFound):
            pass  # If it is there, it is still due in the store, and a later sweep tries again.
        except Exception:
            logger.exception("table %s: its timer failed, and is put off", code)
            with suppress(Unavailable):
                await self._store.postpone(code, self._store.now() + PUT_OFF_MS)

    async def close(self) -> None:
        await asyncio.gather(*self._ticking)
        for _, handle in self._alarms.values():
            handle.cancel()
        self._alarms.clear()
