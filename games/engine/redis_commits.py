"""Commits to Redis, on a connection of their own: one round trip for all that are waiting."""

import asyncio
import contextvars
import math
from collections.abc import Iterable, Sequence
from hashlib import sha1
from pathlib import Path
from typing import Any, TypeAlias

import hiredis
from redis.asyncio import ConnectionPool
from redis.exceptions import NoScriptError, RedisError

from .clock import Clock
from .errors import Unavailable
from .redis_clients import OPTIONS, TIMEOUT_SECONDS, address, explain
from .store import Commit, Stored

SCRIPT = Path(__file__).with_name("commit.lua").read_bytes()
SCRIPT_ID = sha1(SCRIPT, usedforsecurity=False).hexdigest().encode()
DEADLINE_MS = 1500
"""Redis discards a batch that it gets to later than this, well before we stop waiting."""
IDLE_MS = 1000
"""The shortest `timeout` after which Redis can be told to close a connection."""
TURNS_BETWEEN_BATCHES = 2
"""Of the event loop, in which moves that are being read join the next batch and save a trip."""

Argument: TypeAlias = bytes | str | int


class CommitConnection:
    """A commit is sent once. If its answer is lost it is reported unavailable, never sent again.

    One that finds the connection free goes at once. Those that come meanwhile go together, next.
    """

    def __init__(self, url: str, keys: Sequence[str], clock: Clock) -> None:
        pool: Any = ConnectionPool.from_url(address(url), **OPTIONS | {"socket_timeout": None})
        self._pool = pool
        self._connection = pool.make_connection()
        self._trusted_until = 0
        self._clock = clock
        self._keys = [str(len(keys)).encode(), *map(str.encode, keys)]
        self._unwritten = keys[-1]
        self._waiting: dict[asyncio.Future[Stored | None], Commit] = {}
        self._sender: asyncio.Task[None] | None = None
        self._is_busy = False

    async def submit(self, commit: Commit) -> Stored | None:
        if self._is_busy:
            outcome: asyncio.Future[Stored | None] = asyncio.Future()
            self._waiting[outcome] = commit
            return await outcome
        self._is_busy = True
        try:
            return (await self._run_script([commit])).get(0)
        finally:
            self._hand_over()

    async def keep_open(self) -> None:
        """Send an empty batch, so that no commit has to find out that the connection is lost."""
        if self._is_busy or self._clock.now() < self._trusted_until:
            return
        self._is_busy = True
        try:
            await self._run_script([])
        finally:
            self._hand_over()

    def _hand_over(self) -> None:
        """To the commits that came meanwhile, if any did."""
        self._is_busy = bool(self._waiting)
        if self._is_busy:
            self._sender = asyncio.create_task(self._send_waiting(), context=contextvars.Context())

    async def _send_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, {}
                try:
                    conflicts = await self._run_script(batch.values())
                except Unavailable as error:
                    for outcome in batch:
                        if not outcome.done():
                            outcome.set_exception(Unavailable(*error.args))
                else:
                    for place, outcome in enumerate(batch):
                        if not outcome.done():
                            outcome.set_result(conflicts.get(place))
                for _ in range(TURNS_BETWEEN_BATCHES):
                    await asyncio.sleep(0)
        finally:
            self._is_busy = False

    async def _run_script(self, commits: Iterable[Commit]) -> dict[int, Stored]:
        """The commits that lost, by their place in the batch, with what they lost to."""
        now, last_key = self._clock.now(), len(self._keys) - 1
        arguments: list[Argument] = [*self._keys, now + DEADLINE_MS]
        for code, expected, version, state, due, record in commits:
            queue = 0
            if record:
                arguments[0] = queue = last_key = last_key + 1
                arguments.insert(queue, f"{self._unwritten}:{code}")
            arguments += (code, expected, version, state, "" if due is None else due, queue)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if now >= self._trusted_until:
                    # This asks Redis nothing, unless it has hung up.
                    await self._pool.ensure_connection(self._connection)
                self._trusted_until = now + IDLE_MS
                try:
                    lost = await self._ask(b"EVALSHA", SCRIPT_ID, *arguments)
                except NoScriptError:
                    lost = await self._ask(b"EVAL", SCRIPT, *arguments)
        except (RedisError, OSError) as error:
            # After a failover, only a new connection finds the primary.
            await self._hang_up()
            raise Unavailable(f"Redis: {explain(error)}") from None
        return {place: Stored(int(version), state) for place, version, state in lost}

    async def _ask(self, *command: Argument) -> Any:
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]  # Its stub says one word.
        await self._connection.send_packed_command(packed, False)
        return await self._connection.read_response(timeout=math.inf)

    async def reset(self) -> None:
        """Let go of a connection that Redis may have closed, so that no commit is spent on it."""
        if not self._is_busy:
            await self._hang_up()

    async def _hang_up(self) -> None:
        self._trusted_until = 0
        await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        await self._connection.disconnect()
