"""The tables at which this process has sockets.

It tells each table who is connected here, and shows the sockets each new state of their table.
"""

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

from .table_sockets import OpenSocket, TableSockets

DISMISS_POLL_SECONDS = 0.02
TABLES_AT_ONCE = 12
"""The rest wait here. In Redis's own queue they would time out, and hold up the heartbeat."""


class ConnectedTables:
    def __init__(self, service: TableService, relay: Relay, tasks: Tasks) -> None:
        self._service = service
        self._store = service.store
        self._relay = relay
        self._tasks = tasks
        self._by_code: dict[str, TableSockets] = {}
        self._turns = asyncio.Semaphore(TABLES_AT_ONCE)
        self._is_dismissed = False

    def __iter__(self) -> Iterator[TableSockets]:
        return iter(list(self._by_code.values()))

    def show(self, snapshot: Snapshot) -> None:
        here = self._by_code.get(snapshot.table.code)
        if here and snapshot is self._service.held(here.code):
            here.show(snapshot, self._store.now())
            if here.is_stale and not here.callers:
                self._tasks.spawn(self.reconcile(here.code))

    async def enter(
        self, code: str, socket: OpenSocket, if_watching: Callable[[], None] = lambda: None
    ) -> None:
        """Subscribe, then load, so that no change falls between the two.

        `if_watching` may raise to keep out a socket that turns out to have no part at the table.
        """
        async with self._locked(code) as here:
            await self._relay.join(code)
            table = (await self._service.load(code)).table
            if self._is_dismissed:
                raise Unavailable("this process is stopping")
            socket.seat = socket.seat_at(table)
            if not socket.attends(table):
                if_watching()
            here.admit(socket, table)
            await self._report(here)

    async def leave(self, code: str, socket: OpenSocket) -> None:
        # Before anything that can wait: a server cancels a consumer that is slow to end.
        here = self._by_code.get(code)
        if here and socket in here.sockets:
            here.sockets.remove(socket)
            here.is_stale = True
            await self.reconcile(code)

    def act_in_turn(self, code: str, action: Action) -> Awaitable[tuple[Snapshot, Refusal | None]]:
        """Where seats act at once, queueing here is cheaper than conflicts in the store."""
        here = self._by_code.get(code)
        if not (here and here.shown) or (type(action) is Pass and here.shown.passing.takes_turns):
            return self._service.act(code, action)
        return self._queued(here, action, self._store.now())

    async def _queued(
        self, here: TableSockets, action: Action, arrived_at: int
    ) -> tuple[Snapshot, Refusal | None]:
        async with here.queue:
            return await self._service.act(here.code, action, arrived_at)

    async def reconcile(self, code: str, reload: bool = False) -> None:
        async with self._locked(code) as here:
            try:
                if reload:
                    await self._service.load(code)
                await self._report(here)
            except LaterFormat:
                self._send_away(here)
            except Unavailable:
                pass  # It stays stale, and the next heartbeat tries again.
            except TableNotFound:
                here.is_stale = False
                for socket in list(here.sockets):
                    self._tasks.spawn(socket.outbox.close(Close.UNKNOWN_TABLE))

    async def refresh(self) -> None:
        """Mend whatever a lost message, an outage or an emptied store has put out of step."""
        tables = list(self)
        before = [self._version_held(here) for here in tables]
        stored = await self._store.versions([here.code for here in tables])
        mending = []
        for here, oldest, version in zip(tables, before, stored, strict=True):
            is_behind = not oldest <= version <= self._version_held(here)
            if is_behind or here.is_stale:
                mending.append(self.reconcile(here.code, reload=is_behind))
        await asyncio.gather(*mending)

    async def find_silent(self, beat_ms: int, limit_ms: int) -> None:
        """Once a heartbeat: take silent sockets off their tables, and put back those that speak."""
        for here in self:
            if here.find_silent(beat_ms, limit_ms):
                here.is_stale = True
                self._tasks.spawn(self.reconcile(here.code))

    async def dismiss(self, patience: float) -> None:
        """Ask every client to connect again, each table's once its race, if any, is run."""
        self._is_dismissed = True
        deadline = time.monotonic() + patience
        while occupied := [here for here in self if here.sockets]:
            for here in occupied:
                is_racing = here.shown is not None and here.shown.phase == "race"
                if not is_racing or time.monotonic() > deadline:
                    self._send_away(here)
            await asyncio.sleep(DISMISS_POLL_SECONDS)

    def _send_away(self, here: TableSockets) -> None:
        for socket in here.sockets:
            self._tasks.spawn(socket.outbox.close(Close.COME_BACK))
        here.sockets.clear()
        here.is_stale = True

    def _version_held(self, here: TableSockets) -> int:
        held = self._service.held(here.code)
        return held.version if held else 0

    async def _report(self, here: TableSockets) -> None:
        """Tell the table who is connected here, again if that changes meanwhile."""
        code, node = here.code, self._service.node
        snapshot = self._service.held(code)
        if snapshot is None:
            return  # The table was never loaded, so it was told nothing.
        here.is_stale = True
        nobody = Attendance(node)
        while True:
            stated = next((each for each in snapshot.table.attendance if each.node == node), nobody)
            actual = here.attendance(node, snapshot.table)
            silent, here.fell_silent = tuple(here.fell_silent.items()), {}
            if stated == actual:
                break
            if stated == nobody:
                await self._store.note_attending(node, code, True)
            snapshot, _ = await self._service.act(code, Attend(actual, silent))
            snapshot = self._service.held(code) or snapshot
        here.show(snapshot, self._store.now())
        here.is_stale = False

    @asynccontextmanager
    async def _locked(self, code: str) -> AsyncIterator[TableSockets]:
        """A table's sockets, for one caller at a time. Forgotten once all have left the table."""
        here = self._by_code.get(code)
        if here is None:
            here = self._by_code[code] = TableSockets(code)
            self._service.hold(code)
        here.callers += 1
        try:
            async with here.lock, self._turns:
                try:
                    yield here
                finally:
                    if not here.sockets and not here.is_stale:
                        await self._relay.leave(code)
                        with suppress(Unavailable):
                            await self._store.note_attending(self._service.node, code, False)
        finally:
            here.callers -= 1
            if not (here.callers or here.sockets or here.is_stale):
                del self._by_code[code]
                self._service.release(code)
