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
from .store import Commit, Stored

SCRIPT = Path(__file__).with_name("commit.lua").read_bytes()
SCRIPT_ID = sha1(SCRIPT, usedforsecurity=False).hexdigest().encode()
TIMEOUT_SECONDS = 2
DEADLINE_MS = 1500
"""Redis discards a batch that it gets to later than this, well before we stop waiting."""

Argument: TypeAlias = bytes | str | int


class CommitConnection:
    """A commit is sent once. If its answer is lost it is reported unavailable, never sent again.

    One that finds the connection free goes at once. Those that come meanwhile go together, next.
    """

    def __init__(self, url: str, keys: Sequence[str], clock: Clock) -> None:
        pool: Any = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, socket_connect_timeout=TIMEOUT_SECONDS
        )
        self._connection = pool.make_connection()
        self._clock = clock
        self._keys = [str(len(keys)).encode(), *map(str.encode, keys)]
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
            self._is_busy = bool(self._waiting)
            if self._is_busy:
                self._sender = asyncio.create_task(
                    self._send_waiting(), context=contextvars.Context()
                )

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
        finally:
            self._is_busy = False

    async def _run_script(self, commits: Iterable[Commit]) -> dict[int, Stored]:
        """The commits that lost, by their place in the batch, with what they lost to."""
        arguments: list[Argument] = [*self._keys, self._clock.now() + DEADLINE_MS]
        for code, expected, version, state, due, record in commits:
            arguments += (code, expected, version, state, "" if due is None else due, int(record))
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                try:
                    lost = await self._ask(b"EVALSHA", SCRIPT_ID, *arguments)
                except NoScriptError:
                    lost = await self._ask(b"EVAL", SCRIPT, *arguments)
        except (RedisError, OSError) as error:
            raise Unavailable(f"Redis: {type(error).__name__}") from None
        return {place: Stored(int(version), state) for place, version, state in lost}

    async def _ask(self, *command: Argument) -> Any:
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]  # Its stub says one word.
        await self._connection.send_packed_command(packed, False)
        return await self._connection.read_response(timeout=math.inf)

    async def reset(self) -> None:
        """Let go of a connection that Redis may have closed, so that no commit is spent on it."""
        if not self._is_busy:
            await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        await self._connection.disconnect()
