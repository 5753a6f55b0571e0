"""Commits to Redis, on a connection of their own: one round trip for all that are waiting."""

import asyncio
import math
from collections.abc import Sequence
from hashlib import sha1
from pathlib import Path
from typing import Any

from redis.asyncio import ConnectionPool
from redis.exceptions import NoScriptError, RedisError

from .clock import Clock
from .errors import Unavailable
from .store import Commit, Stored

SCRIPT = Path(__file__).with_name("commit.lua").read_bytes()
SCRIPT_ID = sha1(SCRIPT, usedforsecurity=False).hexdigest()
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
        self._keys = (len(keys), *keys)
        self._arguments: list[Any] = []
        self._outcomes: list[asyncio.Future[Stored | None]] = []
        self._sender: asyncio.Task[None] | None = None

    def submit(self, commit: Commit) -> asyncio.Future[Stored | None]:
        code, expected, version, state, due, record = commit
        self._arguments += (code, expected, version, state, "" if due is None else due, int(record))
        loop = asyncio.get_running_loop()
        outcome = loop.create_future()
        self._outcomes.append(outcome)
        if self._sender is None:
            self._sender = loop.create_task(self._send_batches())
        return outcome

    async def _send_batches(self) -> None:
        try:
            while self._outcomes:
                arguments, self._arguments = self._arguments, []
                outcomes, self._outcomes = self._outcomes, []
                await self._send(arguments, outcomes)
        finally:
            self._sender = None

    async def _send(
        self, arguments: list[Any], outcomes: list[asyncio.Future[Stored | None]]
    ) -> None:
        arguments.insert(0, self._clock.now() + DEADLINE_MS)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                try:
                    lost = await self._ask("EVALSHA", SCRIPT_ID, *self._keys, *arguments)
                except NoScriptError:
                    lost = await self._ask("EVAL", SCRIPT, *self._keys, *arguments)
        except (RedisError, OSError) as error:
            for outcome in outcomes:
                if not outcome.done():
                    outcome.set_exception(Unavailable(f"Redis: {type(error).__name__}"))
            return
        conflicts = {place: Stored(int(version), state) for place, version, state in lost}
        for place, outcome in enumerate(outcomes):
            if not outcome.done():
                outcome.set_result(conflicts.get(place))

    async def _ask(self, *command: Any) -> Any:
        await self._connection.send_packed_command(self._connection.pack_command(*command), False)
        return await self._connection.read_response(timeout=math.inf)

    async def reset(self) -> None:
        """Let go of a connection that Redis may have closed, so that no commit is spent on it."""
        if self._sender is None:
            await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await self._connection.disconnect()
