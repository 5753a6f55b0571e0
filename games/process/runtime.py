"""Puts one process's live play together, and runs its heartbeat, its ticker and its writer."""

import asyncio
import contextvars
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from channels.layers import get_channel_layer
from django.conf import settings

from games import hooks
from games.api.protocol import Close
from games.engine.errors import LaterFormat, Unavailable
from games.engine.memory import MemoryStore
from games.engine.redis import RedisStore
from games.engine.service import TableService
from games.engine.snapshot import Snapshot, decode
from games.engine.store import Commit, Store
from games.engine.ticker import Ticker
from games.live import capacity
from games.live.arrivals import Arrivals
from games.live.home_pages import LOOK_AGAIN_MS, HomePages
from games.live.listing import Listing
from games.live.outbox import Outbox
from games.live.revocation import check_sockets
from games.live.rooms import Rooms
from games.live.socket_limits import SocketCounts
from games.process import last_records
from games.process.blocked_names import BlockedNameCheck
from games.process.database import Database
from games.process.heartbeat import Heartbeat
from games.process.lost_tables import LostTables
from games.process.metrics import Metrics
from games.process.pace import Pace, configured
from games.process.relay import Message, Relay
from games.process.tasks import Tasks
from games.records import cleanup
from games.records.timestamps import as_datetime
from games.rules.table import Timing

T = TypeVar("T")


class Runtime:
    def __init__(self, store: Store, layer: Any | None = None) -> None:
        self.loop = asyncio.get_running_loop()
        self.node = secrets.token_hex(4)
        self.timing, self.pace = configured(Timing), configured(Pace)
        self.store = store
        self.tasks = Tasks()
        self.listing = Listing()
        self.relay = Relay(layer, self.node, self._receive)
        self.database = Database(self.timing, self.announce_list_changed)
        self.arrivals = Arrivals(self.database, self.tasks)
        self.home_pages = HomePages(self.database)
        self.service = TableService(store, self.database, self.node, self._on_news)
        self.ticker = Ticker(self.service, self._note_lateness)
        self.rooms = Rooms(self.service, self.relay, self.tasks)
        self.lost_tables = LostTables(self.service, self.database, self.timing.abandon)
        self.metrics = Metrics() if settings.SLEEP_METRICS else None
        self.subscribers: dict[str, list[Callable[[], object]]] = {}
        """What other apps do on a kind of notice that `relay.announce` gives."""
        self.credential_subscribers: list[Callable[[int], object]] = []
        """What other apps do when a session or a token of this player may have ended."""
        self.sockets = SocketCounts(capacity.of_this_process())
        self.outboxes: set[Outbox] = set()
        """Sockets at no table, other apps' too, which are dismissed with the rest."""
        self.is_draining = False
        self._has_records = asyncio.Event()
        self._has_losses = asyncio.Event()

    def start(self) -> None:
        pace, repeat = self.pace, self.tasks.repeat
        heartbeat = Heartbeat(
            self.service, self.relay, self.tasks, pace.silence, self._make_up_for_outage
        )
        repeat("heartbeat", heartbeat.beat, pace.heartbeat)
        repeat("views", self.rooms.refresh, pace.heartbeat)
        repeat("silence", partial(self.rooms.listen, pace.heartbeat, pace.quiet), pace.heartbeat)
        repeat("timers", self.ticker.sweep, pace.sweep)
        repeat("records", self.service.recorder.flush_all, pace.heartbeat, self._has_records)
        repeat("home pages", self.home_pages.push, LOOK_AGAIN_MS, self.home_pages.has_news)
        repeat("lost tables", self.lost_tables.mend, pace.look_in, self._has_losses)
        repeat("names", BlockedNameCheck(self.service, self.database).catch_up, pace.look_in)
        repeat("expiry", self._expire, pace.expire)
        hooks.runtime_started.send(Runtime, live=self)

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` on the event loop, from a view's thread, and wait for it."""
        submit = asyncio.run_coroutine_threadsafe
        return contextvars.Context().run(lambda: submit(work, self.loop)).result()

    def announce_list_changed(self) -> None:
        self.relay.announce("list")

    def _on_news(self, snapshot: Snapshot, commit: Commit | None) -> None:
        self.rooms.show(snapshot)
        if commit:
            for attendance in snapshot.table.attendance:
                if attendance.node != self.node:
                    self.relay.publish(commit.code, commit.state)
                    break
            self.ticker.expect(snapshot)
            if commit.record:
                self._has_records.set()

    def _receive(self, message: Message) -> None:
        match message["type"]:
            case "state":
                with suppress(LaterFormat):  # The next refresh sends its sockets elsewhere.
                    self.service.learn(decode(message["state"]))
            case "list":
                self.listing.changed()
                self.home_pages.changed()
            case "credentials":
                self._check_sockets(message["subject"])
                for check in self.credential_subscribers:
                    check(message["subject"])
            case kind:
                for subscriber in self.subscribers.get(kind, ()):
                    subscriber()

    def _note_lateness(self, milliseconds: int) -> None:
        if self.metrics:
            self.metrics.timer_lateness_seconds.observe(milliseconds / 1000)

    def _check_sockets(self, player: int | None = None) -> None:
        self.tasks.spawn(check_sockets(self.rooms, self.database, self.tasks, player))

    def _make_up_for_outage(self) -> None:
        self.listing.changed()
        self._check_sockets()
        self.lost_tables.may_have_gone_back = True
        self._has_losses.set()

    async def _expire(self) -> None:
        await self.database.run(cleanup.expire, as_datetime(self.store.now()))

    @property
    def can_write(self) -> bool:
        """Storage that is full still answers reads."""
        is_held_up = self.tasks.held_up & {"heartbeat", "records"}
        return not (is_held_up or self.service.recorder.has_put_off)

    async def dismiss_sockets(self) -> None:
        """Send them to another process, each table's once its race is run."""
        self.is_draining = True
        for outbox in list(self.outboxes):
            self.tasks.begin(outbox.close(Close.COME_BACK))
        await self.rooms.dismiss(patience=self.pace.drain / 1000)

    async def finish(self, keep_trying: bool) -> None:
        """Take this process's sockets off the tables, write what is unwritten, and close.

        With `keep_trying`, it does not return while that would lose a match.
        """
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(self.pace.drain / 1000):
                await self.rooms.refresh()
                await self.ticker.close()
                await self.service.recorder.flush_all()
                # A table that it could not take them off is left for the others to clear up.
                if not any(room.is_stale for room in self.rooms):
                    await self.store.forget_node(self.node)
        if keep_trying:
            await self.tasks.cancel()  # Nothing may play on, and add to what is unwritten.
            await self.ticker.close()
            await last_records.keep_trying(self.service, self.pace)
        await self.close()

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


def ensure_started() -> Runtime:
    """Start this process's runtime on the running loop, unless it has one."""
    if _current is None:
        if settings.REDIS_URL:
            install(Runtime(RedisStore(settings.REDIS_URL), get_channel_layer()))
        else:
            install(Runtime(MemoryStore()))
        current().start()
    return current()
