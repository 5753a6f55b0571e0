"""The store of a site that is many processes."""

import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from .clock import Clock
from .errors import Unavailable
from .redis_clients import DEMOTED, OPTIONS, TIMEOUT_SECONDS, address, explain
from .redis_commits import CommitConnection
from .store import ABSENT, Census, Commit, Stored

VERSIONS = "sleep:versions"
STATES = "sleep:states"
DUE = "sleep:due"
UNWRITTEN = "sleep:unwritten"  # The set of codes. Each has its list at UNWRITTEN:CODE.
NODES = "sleep:nodes"  # Last heartbeats. Each node has its set of tables at NODES:NODE.
ALIVE = "sleep:alive"  # Each node listens on ALIVE:NODE, which Redis notices it stop at once.
CLOCK = "sleep:clock"

READ_CLOCK = Path(__file__).with_name("clock.lua").read_text()
DROP = """
if (redis.call("HGET", KEYS[1], ARGV[1]) or "0") ~= ARGV[2] then return 0 end
if redis.call("EXISTS", KEYS[4]) == 1 then return 0 end
redis.call("HDEL", KEYS[1], ARGV[1])
redis.call("HDEL", KEYS[2], ARGV[1])
redis.call("ZREM", KEYS[3], ARGV[1])
return 1
"""
MARK_WRITTEN = """
redis.call("LREM", KEYS[2], 1, ARGV[2])
if redis.call("EXISTS", KEYS[2]) == 0 then redis.call("SREM", KEYS[1], ARGV[1]) end
"""

P = ParamSpec("P")
T = TypeVar("T")


def _or_unavailable(
    method: Callable[Concatenate["RedisStore", P], Awaitable[T]],
) -> Callable[Concatenate["RedisStore", P], Coroutine[Any, Any, T]]:
    @wraps(method)
    async def guarded(store: "RedisStore", /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await method(store, *args, **kwargs)
        except (RedisError, OSError) as error:
            with suppress(RedisError, OSError):
                await store._commits.reset()  # Whatever cut this connection may have cut that one.
            if isinstance(error, DEMOTED):
                store._met_a_replica = True
                with suppress(RedisError, OSError):
                    await store._redis.connection_pool.disconnect(inuse_connections=False)
            raise Unavailable(f"Redis: {explain(error)}") from None

    return guarded


def _texts(values: Sequence[bytes]) -> list[str]:
    return [value.decode() for value in values]


def _version(value: bytes | None) -> int:
    """A corrupt version counts as none, here and in commit.lua, so that its table is rebuilt."""
    return int(value) if value and value.isdigit() else ABSENT


class RedisStore:
    def __init__(self, url: str, clock: Clock | None = None) -> None:
        pool = BlockingConnectionPool.from_url(
            address(url), max_connections=16, timeout=TIMEOUT_SECONDS, **OPTIONS
        )
        self._redis: Any = Redis.from_pool(pool)
        self._sign_of_life = self._redis.pubsub()
        self._met_a_replica = False
        self._clock = Clock()
        self._redis_clock = Clock()
        """For a commit's deadline. It is behind `_clock` once Redis's has been set back."""
        self._ahead: int | None = None
        """By how much. None until the first heartbeat, when this machine's clock is all we have."""
        keys = [VERSIONS, STATES, DUE, UNWRITTEN]
        self._commits = CommitConnection(url, keys, self._redis_clock)
        self.now = (clock or self._clock).now

    def commit(self, commit: Commit) -> Awaitable[Stored | None]:
        return self._commits.submit(commit)

    @_or_unavailable
    async def load(self, code: str) -> Stored:
        version, state = (
            await self._redis.pipeline().hget(VERSIONS, code).hget(STATES, code).execute()
        )
        return Stored(_version(version), state or b"")

    @_or_unavailable
    async def versions(self, codes: Sequence[str]) -> list[int]:
        found = await self._redis.hmget(VERSIONS, codes) if codes else []
        return [_version(version) for version in found]

    @_or_unavailable
    async def drop(self, code: str, version: int) -> bool:
        keys = (VERSIONS, STATES, DUE, f"{UNWRITTEN}:{code}")
        return bool(await self._redis.eval(DROP, len(keys), *keys, code, version))

    @_or_unavailable
    async def due(self, until: int, limit: int) -> list[str]:
        return _texts(await self._redis.zrangebyscore(DUE, "-inf", until, start=0, num=limit))

    @_or_unavailable
    async def postpone(self, code: str, until: int) -> None:
        await self._redis.zadd(DUE, {code: until}, xx=True)

    @_or_unavailable
    async def unwritten_tables(self) -> list[str]:
        return _texts(await self._redis.smembers(UNWRITTEN))

    @_or_unavailable
    async def unwritten(self, code: str) -> list[bytes]:
        return list(await self._redis.lrange(f"{UNWRITTEN}:{code}", 0, -1))

    @_or_unavailable
    async def mark_written(self, code: str, state: bytes) -> None:
        await self._redis.eval(MARK_WRITTEN, 2, UNWRITTEN, f"{UNWRITTEN}:{code}", code, state)

    @_or_unavailable
    async def beat(self, node: str, silence_ms: int) -> list[str]:
        asked_at, now = time.monotonic(), self.now()
        questions = self._redis.pipeline(transaction=False).zadd(NODES, {node: now})
        questions.zrangebyscore(NODES, "-inf", f"({now - silence_ms}")
        questions.pubsub_numsub(f"{ALIVE}:{node}")
        questions.eval(READ_CLOCK, 1, CLOCK, 0 if self._ahead is None else self._clock.now())
        _, silent, [(_, listening)], (redis_time, ahead) = await questions.execute()
        self._redis_clock.correct(redis_time / 1000, asked_at)
        self._clock.correct((redis_time + ahead) / 1000, asked_at)
        if self._ahead is None:
            await self._redis.zadd(NODES, {node: self.now()})  # Or it could pass for long silent.
        elif ahead > self._ahead:
            await self._commits.reset()  # It times its idleness by the clock that stepped back.
        self._ahead = ahead
        if self._met_a_replica:
            # This is the primary again, but a connection that only reads may be at the old one.
            self._met_a_replica, listening = False, 0
            await self._redis.connection_pool.disconnect()
        if not listening:
            await self._commits.reset()
            await self._sign_of_life.aclose()
            await self._sign_of_life.subscribe(f"{ALIVE}:{node}")
            await self._sign_of_life.get_message(timeout=TIMEOUT_SECONDS)
        await self._commits.keep_open()
        return _texts(silent)

    @_or_unavailable
    async def disconnected(self, nodes: Sequence[str]) -> list[str]:
        counts = await self._redis.pubsub_numsub(*(f"{ALIVE}:{node}" for node in nodes))
        return [node for node, (_, count) in zip(nodes, counts, strict=True) if not count]

    @_or_unavailable
    async def note_attending(self, node: str, code: str, attending: bool) -> None:
        await (self._redis.sadd if attending else self._redis.srem)(f"{NODES}:{node}", code)

    @_or_unavailable
    async def attended_by(self, node: str) -> list[str]:
        return _texts(await self._redis.smembers(f"{NODES}:{node}"))

    @_or_unavailable
    async def forget_node(self, node: str) -> None:
        await self._redis.pipeline().zrem(NODES, node).delete(f"{NODES}:{node}").execute()

    @_or_unavailable
    async def census(self) -> Census:
        lengths = self._redis.pipeline(transaction=False).hlen(VERSIONS)
        for code in await self.unwritten_tables():
            lengths.llen(f"{UNWRITTEN}:{code}")
        tables, *unwritten = await lengths.execute()
        return Census(tables, sum(unwritten))

    async def close(self) -> None:
        await self._commits.close()
        await self._sign_of_life.aclose()
        await self._redis.aclose()
