"""Moves each tournament on when that is due. All processes try, and a lock lets only one do it."""

import asyncio
import logging
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from games.engine.errors import Unavailable
from games.process.runtime import Runtime
from gatherings import clock
from gatherings.models.tournaments import Seating, Tournament
from gatherings.tournaments import changes, progression, unfinished_orders

logger = logging.getLogger(__name__)


class Agenda(NamedTuple):
    due: list[int]
    in_play: list[str]
    """The codes of tables."""
    deadlines: list[datetime]
    is_busy: bool


class Scheduler:
    def __init__(self, live: Runtime) -> None:
        self._live = live
        self._alarm: asyncio.TimerHandle | None = None
        self.wake = asyncio.Event()

    async def run(self) -> None:
        """While any tournament is on, it runs each heartbeat, in case an announcement is lost."""
        live = self._live
        seconds: float | None = live.pace.heartbeat / 1000
        try:
            found = await live.database.run(read_agenda)
            for key in found.due:
                await self._advance(key)
            # Others wait for these tables, so they cannot wait for a visit.
            await live.lost_tables.keep_alive(found.in_play)
            await unfinished_orders.carry_out(live)
            waits = [(each - clock.now()).total_seconds() for each in found.deadlines]
            seconds = min([*waits, live.pace.heartbeat / 1000]) if found.is_busy else None
        finally:
            if self._alarm:
                self._alarm.cancel()
            if seconds is not None:
                self._alarm = live.loop.call_later(seconds, self.wake.set)

    async def _advance(self, key: int) -> None:
        try:
            await self._live.database.run(progression.advance, key)
        except Unavailable:
            raise
        except Exception:
            logger.exception("tournament %d: could not be advanced", key)  # The others go on.


def read_agenda() -> Agenda:
    now, lifetime = clock.now(), changes.lifetime()
    latest = changes.latest_possible()
    needs_care = Q(heat__gt=0) | Q(active_at__lte=now - lifetime) | Q(active_at__gt=latest)
    needs_care |= Q(has_name_list=True, active_at__lte=now - progression.NAME_LIST_IDLES)
    found = list(Tournament.objects.open().filter(needs_care))
    if not found:
        return Agenda([], [], [], is_busy=False)
    unscored = Seating.objects.filter(score=None)
    tables = set(unscored.values_list("entrant__tournament", "game__code", "game__ended_at"))
    playing = {key for key, _, ended_at in tables if not ended_at}
    ended = {key for key, _, ended_at in tables if ended_at}
    return Agenda(
        due=[
            each.pk
            for each in found
            if each.pk in ended
            or (each.status == Tournament.Status.PLAYING and each.pk not in playing)
            or progression.is_next_heat_due(each)
            or progression.has_expired(each)
            or each.active_at > latest
        ],
        in_play=[code for _, code, ended_at in tables if not ended_at],
        deadlines=[each.next_at for each in found if each.next_at and each.next_at > now],
        is_busy=True,
    )
