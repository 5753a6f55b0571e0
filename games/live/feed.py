"""Keeps open pages up to date: the list of tables, home pages, tournaments and groups.

Thousands of pages may show the same thing. So a feed reads the database once for a change, draws
once for each audience, and sends each socket its frame only if that differs from the last one.
"""

import asyncio
import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from games.api.protocol import Close
from games.live.outbox import Outbox
from games.process.runtime import Runtime
from games.process.tasks import Chore

SENT_IN_A_TURN = 25
"""After this many frames, the tables get a turn on the event loop."""


class Frame(NamedTuple):
    shared: str
    """A JSON object, encoded once for a whole audience."""
    own: Mapping[str, object] | None = None
    """More fields for it, which differ from one socket to the next."""
    version: int = 0
    """Not sent. A new one makes the same text go out again."""

    def text(self) -> str:
        if not self.own:
            return self.shared
        return f"{self.shared[:-1]},{msgspec.json.encode(self.own)[1:].decode()}"


@dataclass(slots=True, eq=False)
class Follower:
    """A socket that follows a feed. A subclass adds what its frame depends on."""

    outbox: Outbox
    shown: Frame | None = field(default=None, init=False)


F = TypeVar("F", bound=Follower)
T = TypeVar("T")


class Feed(Generic[F]):
    """A subclass writes `frames`. Each process has one of each kind: see `SocketRuntime.feed`."""

    gather_seconds = 0.25
    """The rest after each push, so that changes which come close together share a frame."""

    def __init__(self, live: Runtime) -> None:
        self.live = live
        self.followers: set[F] = set()
        self.refreshes = 0
        self._wake = asyncio.Event()
        self._every_ms = 0
        self._refresh_at = 0.0
        self._kept: dict[Hashable, Any] = {}
        self._kept_before: dict[Hashable, Any] = {}

    def frames(self, followers: Sequence[F]) -> Iterable[Frame | Close]:
        """On a database thread: what each of them should show now, or why it must close."""
        raise NotImplementedError

    def once(self, key: Hashable, make: Callable[..., T], *args: object) -> T:
        """Keep what `make` returns under `key`, until a whole refresh has not asked for it."""
        if key not in self._kept:
            self._kept[key] = self._kept_before.get(key) or make(*args)
        kept: T = self._kept[key]
        return kept

    def chore(self, name: str, every_ms: int) -> Chore:
        """Refresh this often even without an announcement, since one can be lost."""
        self._every_ms = every_ms
        return Chore(name, self.push, every_ms, self._wake)

    def add(self, follower: F) -> None:
        self.followers.add(follower)
        self._wake.set()

    def discard(self, follower: F) -> None:
        self.followers.discard(follower)

    def close(self, follower: F, code: Close) -> None:
        self.discard(follower)
        self.live.tasks.spawn(follower.outbox.close(code))

    def changed(self, subject: int | None = None) -> None:
        """Refresh as soon as possible. Subscribe this to an announcement."""
        self._refresh_at = 0
        self._wake.set()

    async def push(self) -> None:
        """Refresh every follower if that is due. Otherwise serve only those who have just come."""
        if (now := time.monotonic()) >= self._refresh_at:
            self._refresh_at = now + self._every_ms / 1000
            self._kept_before, self._kept = self._kept, {}
            self.refreshes += 1
            followers = list(self.followers)
        else:
            followers = [each for each in self.followers if each.shown is None]
        if not followers:
            return
        frames = await self.live.database.run(lambda: list(self.frames(followers)))
        news = (each for each in zip(followers, frames, strict=True) if each[0].shown != each[1])
        while some := list(islice(news, SENT_IN_A_TURN)):
            for follower, frame in some:
                if isinstance(frame, Close):
                    self.close(follower, frame)
                else:
                    follower.shown = frame
                    follower.outbox.offer(frame.text())
            await asyncio.sleep(0)
        await asyncio.sleep(self.gather_seconds)
