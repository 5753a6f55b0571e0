"""Finds tables that the store has lost, or has in a state older than their record."""

from contextlib import suppress

from django.db.models import Count, Q

from games.engine.errors import TableNotFound, Unavailable
from games.engine.service import TableService
from games.engine.store import ABSENT
from games.models import Game
from games.records.timestamps import as_datetime
from games.rules.table import CHALLENGE_PATIENCE, Table

from .database import Database

BATCH = 500
EVER = 2**53
REBUILD_ATTEMPTS = 20


class LostTables:
    def __init__(self, service: TableService, database: Database, abandon_ms: int) -> None:
        self._service = service
        self._store = service.store
        self._database = database
        self._abandon_ms = abandon_ms
        self.may_have_gone_back = False
        """The store has been away, and may have come back from an old copy of its data."""

    async def mend(self) -> None:
        if self.may_have_gone_back:
            self.may_have_gone_back = False
            try:
                await self._rebuild_outdated()
            except Unavailable:
                self.may_have_gone_back = True
                raise
        await self._rebuild_missing()

    async def _rebuild_missing(self) -> None:
        """Listed and idle tables cannot wait for a visitor: their timers must run to close them."""
        now = self._store.now()
        await self.keep_alive(await self._database.run(_listed_or_idle, now, self._abandon_ms))

    async def keep_alive(self, codes: list[str]) -> None:
        """Rebuild those that the store lacks."""
        for code, version in zip(codes, await self._store.versions(codes), strict=True):
            if version == ABSENT:
                with suppress(TableNotFound):
                    await self._service.load(code)

    async def _rebuild_outdated(self) -> None:
        """The database is read first, so a live table that is behind it must be an old copy."""
        codes = await self._store.due(EVER, EVER)
        for start in range(0, len(codes), BATCH):
            recorded = await self._database.run(_progress, codes[start : start + BATCH])
            for code, progress in recorded.items():
                with suppress(TableNotFound):
                    await self._catch_up(code, progress)

    async def _catch_up(self, code: str, recorded: tuple[bool, int]) -> None:
        """A move on the old state cancels a rebuild, so check it and try again."""
        for _ in range(REBUILD_ATTEMPTS):
            snapshot = await self._service.load(code)
            if _live_progress(snapshot.table) >= recorded:
                return
            await self._service.rebuild(snapshot)
        self.may_have_gone_back = True


def _listed_or_idle(now: int, abandon_ms: int) -> list[str]:
    idle = Q(day=None, active_at__lt=as_datetime(now - abandon_ms))
    long_idle = Q(active_at__lt=as_datetime(now - CHALLENGE_PATIENCE * abandon_ms))
    games = Game.objects.open().filter(Q(listed=True) | idle | long_idle)
    return list(games.order_by("active_at").values_list("code", flat=True)[:BATCH])


def _progress(codes: list[str]) -> dict[str, tuple[bool, int]]:
    """Whether each is over, and its rounds, for the tables that have anything to lose."""
    games = Game.objects.filter(code__in=codes).annotate(played=Count("rounds"))
    rows = games.values_list("code", "ended_at", "played")
    return {code: (bool(ended), played) for code, ended, played in rows if ended or played}


def _live_progress(table: Table) -> tuple[bool, int]:
    return table.phase == "over", sum(seat.caught for seat in table.seats if seat)
