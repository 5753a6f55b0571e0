"""Commits to Redis, on a connection of their own: one round trip for all that are waiting."""

import asyncio
import math
from collections.abc import Sequence
from hashlib import sha1
from pathlib import Path
from typing import Any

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


class CommitLine:
    """A commit is sent once. If its answer is lost it is reported unavailable, never sent again."""

    def __init__(self, url: str, keys: Sequence[str], clock: Clock) -> None:
        pool: Any = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, socket_connect_timeout=TIMEOUT_SECONDS
        )
        self._connection = pool.make_connection()
        self._clock = clock
        self._keys = [str(len(keys)).encode(), *map(str.encode, keys)]
        self._arguments: list[bytes] = []
        self._outcomes: list[asyncio.Future[Stored | None]] = []
        self._has_work = asyncio.Event()
        self._sender: asyncio.Task[None] | None = None
        self._is_sending = False

    def submit(self, commit: Commit) -> asyncio.Future[Stored | None]:
        code, expected, version, state, due, record = commit
        header = f"{code} {expected} {version} {'' if due is None else due} {record:d}"
        self._arguments += (header.encode(), state)
        loop = asyncio.get_running_loop()
        outcome = loop.create_future()
        self._outcomes.append(outcome)
        self._has_work.set()
        self._sender = self._sender or loop.create_task(self._send_batches())
        return outcome

    async def _send_batches(self) -> None:
        while await self._has_work.wait():
            self._has_work.clear()
            arguments, self._arguments = self._arguments, []
            outcomes, self._outcomes = self._outcomes, []
            try:
                conflicts = await self._run_script(arguments)
            except (RedisError, OSError) as error:
                for outcome in outcomes:
                    if not outcome.done():
                        outcome.set_exception(Unavailable(f"Redis: {type(error).__name__}"))
            else:
                for place, outcome in enumerate(outcomes):
                    if not outcome.done():
                        outcome.set_result(conflicts.get(place))

    async def _run_script(self, arguments: list[bytes]) -> dict[int, Stored]:
        arguments = [*self._keys, b"%d" % (self._clock.now() + DEADLINE_MS), *arguments]
        self._is_sending = True
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                try:
                    lost = await self._ask(b"EVALSHA", SCRIPT_ID, *arguments)
                except NoScriptError:
                    lost = await self._ask(b"EVAL", SCRIPT, *arguments)
        finally:
            self._is_sending = False
        return {place: Stored(int(version), state) for place, version, state in lost}

    async def _ask(self, *command: bytes) -> Any:
        packed = hiredis.pack_command(command)  # type: ignore[arg-type]  # Its stub says one word.
        await self._connection.send_packed_command(packed, False)
        return await self._connection.read_response(timeout=math.inf)

    async def reset(self) -> None:
        """Let go of a connection that Redis may have closed, so that no commit is spent on it."""
        if not self._is_sending:
            await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        await self._connection.disconnect()
