"""The store of a site that is one process."""

import heapq
import time
from collections.abc import Sequence

from .clock import Clock
from .store import ABSENT, Census, Commit, Stored

_NOTHING = Stored(ABSENT, b"")


class MemoryStore:
    def __init__(self, clock: Clock | None = None) -> None:
        self._clock = clock or Clock()
        self.now = self._clock.now
        self._tables: dict[str, Stored] = {}
        self._due: dict[str, int] = {}
        self._unwritten: dict[str, list[bytes]] = {}
        self._beats: dict[str, int] = {}
        self._attended: dict[str, set[str]] = {}

    async def load(self, code: str) -> Stored:
        return self._tables.get(code, _NOTHING)

    async def versions(self, codes: Sequence[str]) -> list[int]:
        return [self._tables.get(code, _NOTHING).version for code in codes]

    async def commit(self, commit: Commit) -> Stored | None:
        code, expected, version, state, due, record = commit
        current = self._tables.get(code, _NOTHING)
        if current.version != expected:
            return current
        self._tables[code] = Stored(version, state)
        if due is None:
            self._due.pop(code, None)
        else:
            self._due[code] = due
        if record:
            self._unwritten.setdefault(code, []).append(state)
        return None

    async def drop(self, code: str, version: int) -> bool:
        if self._tables.get(code, _NOTHING).version != version or code in self._unwritten:
            return False
        self._tables.pop(code, None)
        self._due.pop(code, None)
        return True

    async def due(self, until: int, limit: int) -> list[str]:
        ripe = [(due, code) for code, due in self._due.items() if due <= until]
        return [code for _, code in heapq.nsmallest(limit, ripe)]

    async def postpone(self, code: str, until: int) -> None:
        if code in self._due:
            self._due[code] = until

    async def unwritten_tables(self) -> list[str]:
        return list(self._unwritten)

    async def unwritten(self, code: str) -> list[bytes]:
        return list(self._unwritten.get(code, ()))

    async def mark_written(self, code: str, state: bytes) -> None:
        waiting = self._unwritten.get(code, [])
        if state in waiting:
            waiting.remove(state)
            if not waiting:
                del self._unwritten[code]

    async def beat(self, node: str, silence_ms: int) -> list[str]:
        # The monotonic clock stands still while a laptop sleeps, so follow the wall clock forward.
        # Never follow it back: every timer would wait until it had caught up.
        asked_at, wall_time = time.monotonic(), time.time()
        if wall_time * 1000 > self.now():
            self._clock.correct(wall_time, asked_at)
        now = self._beats[node] = self.now()
        return [other for other, last in self._beats.items() if last < now - silence_ms]

    async def disconnected(self, nodes: Sequence[str]) -> list[str]:
        return [node for node in nodes if node not in self._beats]

    async def note_attending(self, node: str, code: str, attending: bool) -> None:
        codes = self._attended.setdefault(node, set())
        if attending:
            codes.add(code)
        else:
            codes.discard(code)

    async def attended_by(self, node: str) -> list[str]:
        return list(self._attended.get(node, ()))

    async def forget_node(self, node: str) -> None:
        self._beats.pop(node, None)
        self._attended.pop(node, None)

    async def census(self) -> Census:
        return Census(len(self._tables), sum(map(len, self._unwritten.values())))

    async def close(self) -> None:
        pass
