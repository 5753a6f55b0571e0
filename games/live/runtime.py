"""A serving process: the runtime, the sockets on top of it, and every chore that it repeats."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from channels.layers import get_channel_layer
from django.conf import settings

from games import hooks
from games.api.protocol import Close
from games.engine.errors import Unavailable
from games.engine.memory import MemoryStore
from games.engine.redis import RedisStore
from games.engine.snapshot import Snapshot
from games.engine.store import Commit, Store
from games.live import capacity
from games.live.arrivals import Arrivals
from games.live.connected_tables import ConnectedTables
from games.live.feed import Feed
from games.live.list_feeds import HomeFeed, ListFeed
from games.live.outbox import Outbox
from games.live.revocation import check_sockets
from games.live.socket_limits import SocketCounts
from games.process import last_records, runtime
from games.process.blocked_names import BlockedNameCheck
from games.process.heartbeat import Heartbeat
from games.process.runtime import CREDENTIALS_CHANGED, LIST_CHANGED, Runtime
from games.process.tasks import Chore

F = TypeVar("F", bound=Feed[Any])


class SocketRuntime(Runtime):
    def __init__(self, store: Store, layer: Any | None = None) -> None:
        super().__init__(store, layer)
        self.arrivals = Arrivals(self.database, self.tasks)
        self.connected_tables = ConnectedTables(self.service, self.relay, self.tasks)
        self.socket_counts = SocketCounts(capacity.of_this_process())
        self.outboxes: set[Outbox] = set()
        """Of the sockets that are at no table, so that a stop can close them."""
        self._feeds: dict[type, Any] = {}
        self.relay.subscribe(LIST_CHANGED, self.feed(ListFeed).changed)
        self.relay.subscribe(LIST_CHANGED, self.feed(HomeFeed).changed)
        self.relay.subscribe(CREDENTIALS_CHANGED, self._check_sockets)

    def feed(self, kind: type[F]) -> F:
        """This process's one feed of that kind."""
        if kind not in self._feeds:
            self._feeds[kind] = kind(self)
        return cast(F, self._feeds[kind])

    def chores(self) -> list[Chore]:
        """All that a process does again and again. Other apps add theirs through a hook."""
        pace, tables = self.pace, self.connected_tables
        heartbeat = Heartbeat(self.service, self.relay, self.tasks, pace.silence, self.catch_up)
        names = BlockedNameCheck(self.service, self.database)
        find_silent = partial(tables.find_silent, pace.heartbeat, pace.quiet)
        chores = [
            # Tell the other processes that this one is alive, and clear up after dead ones.
            Chore("heartbeat", heartbeat.beat, pace.heartbeat),
            # Send table sockets any change whose message was lost.
            Chore("views", tables.refresh, pace.heartbeat),
            # Count a player as offline once their socket has been silent for too long.
            Chore("silence", find_silent, pace.heartbeat),
            # Move the bots and run the clocks that are due.
            Chore("timers", self.ticker.sweep, pace.sweep),
            # Write finished rounds to the database.
            Chore("records", self.service.recorder.flush_all, pace.heartbeat, self.has_records),
            # Push the public list. Nothing announces a change to a visitor's own private table.
            self.feed(HomeFeed).chore("home pages", 3000),
            self.feed(ListFeed).chore("list sockets", pace.upkeep),
            # Rebuild, from the database, the tables that the store has lost.
            Chore("lost tables", self.lost_tables.mend, pace.upkeep, self.has_losses),
            # Hide the names that a changed list of blocked words forbids.
            Chore("names", names.catch_up, pace.upkeep),
            # Delete old tables, sessions and guests.
            Chore("expiry", self.expire, pace.expire),
        ]
        answers: list[tuple[Any, Any]] = hooks.chores_requested.send(SocketRuntime, live=self)
        return chores + [chore for _receiver, more in answers for chore in more]

    def on_new_state(self, snapshot: Snapshot, commit: Commit | None) -> None:
        self.connected_tables.show(snapshot)
        super().on_new_state(snapshot, commit)

    def _check_sockets(self, player: int | None) -> None:
        self.tasks.spawn(check_sockets(self.connected_tables, self.database, self.tasks, player))

    async def dismiss_sockets(self) -> None:
        """Ask every client to connect again elsewhere. A table first finishes its race."""
        self.is_draining = True
        for outbox in list(self.outboxes):
            self.tasks.begin(outbox.close(Close.COME_BACK))
        await self.connected_tables.dismiss(patience=self.pace.drain / 1000)

    async def finish(self, keep_trying: bool) -> None:
        """Take this process's sockets off the tables, write what is unwritten, and close.

        With `keep_trying`, it does not return while that would lose a match.
        """
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(self.pace.drain / 1000):
                await self.connected_tables.refresh()
                await self.ticker.close()
                await self.service.recorder.flush_all()
                # If a table still lists our sockets, the other processes will clear that up.
                if not any(here.is_stale for here in self.connected_tables):
                    await self.store.forget_node(self.node)
        if keep_trying:
            await self.tasks.cancel()  # Nothing may play on, and add to what is unwritten.
            await self.ticker.close()
            await last_records.keep_trying(self.service, self.pace)
        await self.close()


def current() -> SocketRuntime:
    return cast(SocketRuntime, runtime.current())


def ensure_started() -> None:
    """Start this process's runtime on the running loop, unless it has one."""
    if runtime.running():
        return
    if settings.REDIS_URL:
        live = SocketRuntime(RedisStore(settings.REDIS_URL), get_channel_layer())
    else:
        live = SocketRuntime(MemoryStore())
    runtime.install(live)
    for chore in live.chores():
        live.tasks.repeat(chore)
