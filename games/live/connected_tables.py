"""Keeps this process's rooms and the store telling the same story, both ways."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress

from games.api.protocol import Close
from games.engine.errors import LaterFormat, TableNotFound, Unavailable
from games.engine.service import TableService
from games.engine.snapshot import Snapshot
from games.process.relay import Relay
from games.process.tasks import Tasks
from games.rules.actions import Action, Attend, Pass
from games.rules.refusals import Refusal
from games.rules.table import Attendance

from .table_sockets import Room, Viewer

DISMISS_POLL_SECONDS = 0.02
VISITS_AT_ONCE = 12
"""A crowd waits here. In the queues for Redis it would time out, and hold up the heartbeat."""


class Rooms:
    def __init__(self, service: TableService, relay: Relay, tasks: Tasks) -> None:
        self._service = service
        self._store = service.store
        self._relay = relay
        self._tasks = tasks
        self._rooms: dict[str, Room] = {}
        self._door = asyncio.Semaphore(VISITS_AT_ONCE)
        self._is_dismissed = False

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def show(self, snapshot: Snapshot) -> None:
        room = self._rooms.get(snapshot.table.code)
        if room and snapshot is self._service.held(room.code):
            room.show(snapshot, self._store.now())
            if room.is_stale and not room.visitors:
                self._tasks.spawn(self.reconcile(room.code))

    async def enter(
        self, code: str, viewer: Viewer, if_watching: Callable[[], None] = lambda: None
    ) -> None:
        """Subscribe, then load, so that no change falls between the two.

        `if_watching` may raise to keep out a viewer who turns out to have no part at the table.
        """
        async with self._visit(code) as room:
            await self._relay.join(code)
            table = (await self._service.load(code)).table
            if self._is_dismissed:
                raise Unavailable("this process is stopping")
            viewer.seat = viewer.seat_at(table)
            if not viewer.attends(table):
                if_watching()
            room.admit(viewer, table)
            await self._report(room)

    async def leave(self, code: str, viewer: Viewer) -> None:
        # Before anything that can wait: a server cancels a consumer that is slow to end.
        room = self._rooms.get(code)
        if room and viewer in room.viewers:
            room.viewers.remove(viewer)
            room.is_stale = True
            await self.reconcile(code)

    def act_in_turn(self, code: str, action: Action) -> Awaitable[tuple[Snapshot, Refusal | None]]:
        """Where seats act at once, queueing here is cheaper than conflicts in the store."""
        room = self._rooms.get(code)
        if not (room and room.shown) or (type(action) is Pass and room.shown.passing.takes_turns):
            return self._service.act(code, action)
        return self._queued(room, action, self._store.now())

    async def _queued(
        self, room: Room, action: Action, arrived_at: int
    ) -> tuple[Snapshot, Refusal | None]:
        async with room.queue:
            return await self._service.act(room.code, action, arrived_at)

    async def reconcile(self, code: str, reload: bool = False) -> None:
        async with self._visit(code) as room:
            try:
                if reload:
                    await self._service.load(code)
                await self._report(room)
            except LaterFormat:
                self._send_away(room)
            except Unavailable:
                pass  # The room stays stale, and the next heartbeat tries again.
            except TableNotFound:
                room.is_stale = False
                for viewer in list(room.viewers):
                    self._tasks.spawn(viewer.outbox.close(Close.UNKNOWN_TABLE))

    async def refresh(self) -> None:
        """Mend whatever a lost message, an outage or an emptied store has put out of step."""
        rooms = list(self)
        before = [self._version_held(room) for room in rooms]
        stored = await self._store.versions([room.code for room in rooms])
        mending = []
        for room, oldest, version in zip(rooms, before, stored, strict=True):
            is_behind = not oldest <= version <= self._version_held(room)
            if is_behind or room.is_stale:
                mending.append(self.reconcile(room.code, reload=is_behind))
        await asyncio.gather(*mending)

    async def listen(self, beat_ms: int, limit_ms: int) -> None:
        """Once a heartbeat: take silent sockets off their tables, and put back those that speak."""
        for room in self:
            if room.listen(beat_ms, limit_ms):
                room.is_stale = True
                self._tasks.spawn(self.reconcile(room.code))

    async def dismiss(self, patience: float) -> None:
        """Ask every client to connect again, each table's once its race, if any, is run."""
        self._is_dismissed = True
        deadline = time.monotonic() + patience
        while occupied := [room for room in self if room.viewers]:
            for room in occupied:
                is_racing = room.shown is not None and room.shown.phase == "race"
                if not is_racing or time.monotonic() > deadline:
                    self._send_away(room)
            await asyncio.sleep(DISMISS_POLL_SECONDS)

    def _send_away(self, room: Room) -> None:
        for viewer in room.viewers:
            self._tasks.spawn(viewer.outbox.close(Close.COME_BACK))
        room.viewers.clear()
        room.is_stale = True

    def _version_held(self, room: Room) -> int:
        held = self._service.held(room.code)
        return held.version if held else 0

    async def _report(self, room: Room) -> None:
        """State this process's attendance until the table agrees with it."""
        code, node = room.code, self._service.node
        snapshot = self._service.held(code)
        if snapshot is None:
            return  # The table was never loaded, so nothing was stated.
        room.is_stale = True
        nobody = Attendance(node)
        while True:
            stated = next((each for each in snapshot.table.attendance if each.node == node), nobody)
            actual = room.attendance(node, snapshot.table)
            silent, room.fell_silent = tuple(room.fell_silent.items()), {}
            if stated == actual:
                break
            if stated == nobody:
                await self._store.note_attending(node, code, True)
            snapshot, _ = await self._service.act(code, Attend(actual, silent))
            snapshot = self._service.held(code) or snapshot
        room.show(snapshot, self._store.now())
        room.is_stale = False

    @asynccontextmanager
    async def _visit(self, code: str) -> AsyncIterator[Room]:
        """The room, to one caller at a time. It lasts while it has sockets or a report to make."""
        room = self._rooms.get(code)
        if room is None:
            room = self._rooms[code] = Room(code)
            self._service.hold(code)
        room.visitors += 1
        try:
            async with room.lock, self._door:
                try:
                    yield room
                finally:
                    if not room.viewers and not room.is_stale:
                        await self._relay.leave(code)
                        with suppress(Unavailable):
                            await self._store.note_attending(self._service.node, code, False)
        finally:
            room.visitors -= 1
            if not (room.visitors or room.viewers or room.is_stale):
                del self._rooms[code]
                self._service.release(code)
