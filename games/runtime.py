"""Puts one process's live play together, and runs its heartbeat, its ticker and its writer."""

import asyncio
import contextvars
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from channels.layers import get_channel_layer
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games import cleanup
from games.engine.errors import TableNotFound, Unavailable
from games.engine.memory import MemoryStore
from games.engine.redis import RedisStore
from games.engine.service import TableService
from games.engine.snapshot import Snapshot, decode
from games.engine.store import ABSENT, Commit, Store
from games.engine.ticker import Ticker
from games.history import as_datetime
from games.live.database import Database
from games.live.identity import BadToken
from games.live.lines import Courier
from games.live.listing import Listing
from games.live.metrics import Metrics
from games.live.relay import Message, Relay
from games.live.rooms import Rooms
from games.live.tasks import Tasks
from games.protocol import Close
from games.rules.actions import NodeLost
from games.rules.table import Timing

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Pace(NamedTuple):
    """The process's own waits, in milliseconds. SLEEP_TIMING can change them, like `Timing`."""

    sweep: int = 250
    heartbeat: int = 1000
    silence: int = 4000
    """A process that has not been heard from for this long is taken for dead."""
    ping: int = 15_000
    look_in: int = 20_000
    expire: int = 3_600_000
    drain: int = 8000


Waits = TypeVar("Waits", Timing, Pace)


def configured(waits: type[Waits]) -> Waits:
    if unknown := settings.SLEEP_TIMING.keys() - {*Timing._fields, *Pace._fields}:
        raise ImproperlyConfigured(f"SLEEP_TIMING has no wait called {min(unknown)!r}.")
    names = waits._fields
    return waits(**{name: ms for name, ms in settings.SLEEP_TIMING.items() if name in names})


class Runtime:
    def __init__(self, store: Store, layer: Any | None = None) -> None:
        self.loop = asyncio.get_running_loop()
        self.node = secrets.token_hex(4)
        self.timing, self.pace = configured(Timing), configured(Pace)
        self.store = store
        self.tasks = Tasks()
        self.courier = Courier()
        self.listing = Listing()
        self.relay = Relay(layer, self.node, self._receive)
        self.database = Database(self.timing, self.announce_list_changed)
        self.service = TableService(store, self.database, self.node, self._on_news)
        self.ticker = Ticker(self.service, self._note_lateness)
        self.rooms = Rooms(self.service, self.relay, self.tasks)
        self.metrics = Metrics() if settings.SLEEP_METRICS else None
        self.is_draining = False
        self._has_records = asyncio.Event()
        self._steady_since: int | None = None

    def start(self) -> None:
        pace, repeat = self.pace, self.tasks.repeat
        repeat("heartbeat", self._beat, pace.heartbeat)
        repeat("views", self.rooms.refresh, pace.heartbeat)
        repeat("timers", self.ticker.sweep, pace.sweep)
        repeat("records", self.service.recorder.flush_all, pace.heartbeat, self._has_records)
        repeat("lost tables", self.look_in_on_tables, pace.look_in)
        repeat("expiry", self._expire, pace.expire)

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
                self.service.learn(decode(message["state"]))
            case "list":
                self.listing.changed()
            case "credentials":
                self.tasks.spawn(self._check_credentials(message["subject"]))

    def _note_lateness(self, milliseconds: int) -> None:
        if self.metrics:
            self.metrics.timer_lateness_seconds.observe(milliseconds / 1000)

    async def _check_credentials(self, player: int | None) -> None:
        """End the rights of a player's sockets, or anybody's, whose token or session has ended."""
        for room in self.rooms:
            for viewer in list(room.viewers):
                if viewer.player is None or player not in (None, viewer.player):
                    continue
                try:
                    if await self.database.run(viewer.credentials.player) != viewer.player:
                        viewer.player = None
                        await self.rooms.reconcile(room.code)
                        # The browser may have a new cookie by now, from a login in another tab.
                        self.tasks.spawn(viewer.line.close(Close.COME_BACK))
                except BadToken:
                    viewer.player = None
                    self.tasks.spawn(viewer.line.close(Close.BAD_TOKEN))
                except Unavailable:
                    if player is None:
                        return
                    self.tasks.spawn(viewer.line.close(Close.COME_BACK))

    async def _beat(self) -> None:
        try:
            silent = await self.store.beat(self.node, self.pace.silence)
            await self.relay.connect()
        except Unavailable:
            self._steady_since = None
            raise
        now = self.store.now()
        if self._steady_since is None:
            self._steady_since = now
            # Announcements made while the store was away never arrived.
            self.listing.changed()
            self.tasks.spawn(self._check_credentials(None))
        # After an outage every process has been silent, so each gets time to speak again.
        if now - self._steady_since >= self.pace.silence:
            for node in silent:
                self.tasks.spawn(self._bury(node))

    async def _bury(self, node: str) -> None:
        with suppress(Unavailable):
            codes = await self.store.attended_by(node)
            for code in codes:
                with suppress(TableNotFound):
                    await self.service.act(code, NodeLost(node))
                await self.store.note_attending(node, code, False)
            await self.store.forget_node(node)
            logger.info("process %s is gone; it had sockets at %d tables", node, len(codes))

    async def look_in_on_tables(self) -> None:
        idle_since = as_datetime(self.store.now() - self.timing.abandon)
        codes = await self.database.run(cleanup.tables_to_look_in_on, idle_since)
        for code, version in zip(codes, await self.store.versions(codes), strict=True):
            if version == ABSENT:
                with suppress(TableNotFound):
                    await self.service.load(code)

    async def _expire(self) -> None:
        await self.database.run(cleanup.expire, as_datetime(self.store.now()))

    async def drain(self) -> None:
        """Send sockets elsewhere, each table once its race is run, and write what is unwritten."""
        self.is_draining = True
        for line in self.listing.lines:
            self.tasks.spawn(line.close(Close.COME_BACK))
        with suppress(TimeoutError):
            async with asyncio.timeout(self.pace.drain / 1000):
                while self._dismiss(but_racing=True):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
        self._dismiss(but_racing=False)
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(self.pace.drain / 1000):
                await asyncio.gather(*(self.rooms.reconcile(room.code) for room in self.rooms))
                await self.ticker.close()
                await self.service.recorder.flush_all()
                await self.store.forget_node(self.node)
        await self.close()

    def _dismiss(self, but_racing: bool) -> bool:
        """Returns whether any table was left to finish its race."""
        is_racing = False
        for room in self.rooms:
            if but_racing and room.viewers and room.shown and room.shown.phase == "race":
                is_racing = True
            else:
                room.dismiss(self.tasks)
        return is_racing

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
