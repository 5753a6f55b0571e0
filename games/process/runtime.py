"""What pages, the API and sockets share in one process: live tables, SQL threads, the relay."""

import asyncio
import contextvars
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.utils import timezone

from games.engine.errors import LaterFormat, Unavailable
from games.engine.service import TableService
from games.engine.snapshot import Snapshot, decode
from games.engine.store import Commit, Store
from games.engine.ticker import Ticker
from games.process.database import Database
from games.process.lost_tables import LostTables
from games.process.metrics import Metrics
from games.process.pace import Pace, configured
from games.process.relay import Relay
from games.process.tasks import Tasks
from games.records import cleanup
from games.records.timestamps import as_datetime
from games.rules.table import Timing

LIST_CHANGED = "list"
"""Announced when the public list of tables has changed."""
CREDENTIALS_CHANGED = "credentials"
"""Announced, with a player's id, when a session or a token of theirs may have ended."""

T = TypeVar("T")


class Runtime:
    """`games.live.runtime` adds the sockets, and starts the chores."""

    def __init__(self, store: Store, layer: Any | None = None) -> None:
        self.loop = asyncio.get_running_loop()
        self.node = secrets.token_hex(4)
        self.timing, self.pace = configured(Timing), configured(Pace)
        self.store = store
        self.tasks = Tasks()
        self.relay = Relay(layer, self.node, self._learn)
        self.database = Database(self.timing, lambda: self.relay.announce(LIST_CHANGED))
        self.service = TableService(store, self.database, self.node, self.on_new_state)
        self.ticker = Ticker(self.service, self._note_lateness)
        self.lost_tables = LostTables(self.service, self.database, self.timing.abandon)
        self.metrics = Metrics() if settings.SLEEP_METRICS else None
        self.is_draining = False
        self.has_records = asyncio.Event()
        self.has_losses = asyncio.Event()

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` on the event loop, from a view's thread, and wait for it."""
        submit = asyncio.run_coroutine_threadsafe
        return contextvars.Context().run(lambda: submit(work, self.loop)).result()

    def announce(self, kind: str, subject: int | None = None) -> None:
        """Tell the subscribers in every process, from a view's thread."""
        self.loop.call_soon_threadsafe(self.relay.announce, kind, subject)

    def on_new_state(self, snapshot: Snapshot, commit: Commit | None) -> None:
        """There is a `commit` only if this process made the change."""
        if commit:
            for attendance in snapshot.table.attendance:
                if attendance.node != self.node:
                    self.relay.publish(commit.code, commit.state)
                    break
            self.ticker.expect(snapshot)
            if commit.record:
                self.has_records.set()

    def _learn(self, state: bytes) -> None:
        with suppress(LaterFormat):  # The "views" chore will send the table's sockets elsewhere.
            self.service.learn(decode(state))

    def _note_lateness(self, milliseconds: int) -> None:
        if self.metrics:
            self.metrics.timer_lateness_seconds.observe(milliseconds / 1000)

    def catch_up(self) -> None:
        """While the store was out of reach, announcements and tables may have been lost."""
        self.relay.tell_subscribers(LIST_CHANGED)
        self.relay.tell_subscribers(CREDENTIALS_CHANGED)
        self.lost_tables.may_have_gone_back = True
        self.has_losses.set()

    async def expire(self) -> None:
        # The store's clock never steps back, but guests and reports are dated by the machine's.
        await self.database.run(cleanup.expire, min(as_datetime(self.store.now()), timezone.now()))

    @property
    def can_write(self) -> bool:
        """Storage that is full still answers reads."""
        is_held_up = self.tasks.held_up.keys() & {"heartbeat", "records"}
        return not (is_held_up or self.service.recorder.has_put_off)

    async def close(self) -> None:
        await self.tasks.cancel()
        await self.ticker.close()
        await self.relay.close()
        await self.store.close()
        self.database.close()


_current: Runtime | None = None


def running() -> Runtime | None:
    return _current


def current() -> Runtime:
    if _current is None:
        raise Unavailable("this process is not serving")
    return _current


def install(runtime: Runtime | None) -> None:
    global _current
    _current = runtime
