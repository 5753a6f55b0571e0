"""Carries queued states from the store to the database, away from the path of any pass."""

import logging
from operator import attrgetter
from typing import Protocol

from games.rules.table import Table

from .errors import Corrupt, LaterFormat, Unavailable
from .snapshot import decode
from .store import Store

logger = logging.getLogger(__name__)

RETRY_AFTER_MS = 30_000

_occupant = attrgetter(
    "player", "name", "bot", "left", "face", "head_start_ms", "awaited", "kept_for"
)


class Archive(Protocol):
    """The lasting record. Both methods may raise `Unavailable`."""

    async def record(self, table: Table, version: int) -> None:
        """Store a state and the round it has finished, unless a later one is stored already."""

    async def restore(self, code: str, now: int, version: int) -> tuple[Table, int] | None:
        """Rebuild a table, at `version` or above. States below that are not stored from now on."""


def is_worth_recording(before: Table, after: Table) -> bool:
    """Whether the step changed anything that a rebuilt table, or a page, must know."""
    if after.result and (after.result is not before.result or after.race is not before.race):
        return True
    if before.phase != after.phase and (before.phase == "lobby" or after.phase == "over"):
        return True
    if after.challenge and (before.deals, before.attendance) != (after.deals, after.attendance):
        return True  # Its player has seen a deal, which a rebuilt table must not give them again.
    if after.reserved and after.phase == "lobby":
        return False  # A whole class arrives within seconds, and the start records who has.
    if (
        before.setup != after.setup
        or before.host != after.host
        or before.presenter != after.presenter
        or before.removed != after.removed
        or before.locked != after.locked
        or before.on_big_screen != after.on_big_screen
        or before.renamed != after.renamed
        or before.listed != after.listed
        or before.spare_deals != after.spare_deals
        or (before.pause == "host") != (after.pause == "host")
    ):
        return True
    return before.seats is not after.seats and _occupants(before) != _occupants(after)


def _occupants(table: Table) -> list[object]:
    return [seat and _occupant(seat) for seat in table.seats]


class Recorder:
    """Any process may record any table. A state leaves the queue only once it is written."""

    def __init__(self, store: Store, archive: Archive) -> None:
        self._store = store
        self._archive = archive
        self._put_off: dict[str, int] = {}

    @property
    def has_put_off(self) -> bool:
        """Whether some table failed to be recorded for a reason other than an outage."""
        return bool(self._put_off)

    async def flush(self, code: str) -> None:
        for state in await self._store.unwritten(code):
            try:
                snapshot = decode(state)
            except Corrupt as error:
                logger.error("table %s: dropped an unreadable record (%s)", code, error)
            else:
                await self._archive.record(snapshot.table, snapshot.version)
            await self._store.mark_written(code, state)

    async def flush_all(self) -> None:
        now = self._store.now()
        self._put_off = {code: until for code, until in self._put_off.items() if until > now}
        for code in await self._store.unwritten_tables():
            if code in self._put_off:
                continue
            try:
                await self.flush(code)
            except LaterFormat:
                continue
            except Unavailable:
                raise
            except Exception:
                logger.exception("table %s: could not be recorded, and is put off", code)
                self._put_off[code] = now + RETRY_AFTER_MS
