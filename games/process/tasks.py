"""Background work that is kept track of, and whose failures are logged."""

import asyncio
import contextvars
import logging
import types
from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from games.engine.errors import Unavailable

logger = logging.getLogger(__name__)

_ENDED = object()
REASONS_LOGGED = 4
"""How many different reasons a chore logs in one outage. The first often says too little."""


class Chore(NamedTuple):
    """Work that is run at the start, and again after each pause."""

    name: str
    run: Callable[[], Awaitable[None]]
    every_ms: int
    wake: asyncio.Event | None = None
    """Setting it cuts the pause short."""


async def _carry_on(steps: Generator[Any, Any, None], awaited: object) -> None:
    @types.coroutine
    def remaining_steps() -> Generator[Any, Any, None]:
        with suppress(Exception):  # The work will find it in the future that it awaited.
            yield awaited
        yield from steps

    with closing(steps):
        await remaining_steps()


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self.held_up: dict[str, set[str]] = {}
        """The chores whose last run could not reach storage, with the reasons that were logged."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, so that the task keeps nothing of the request that set it off alive.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._finished)

    def begin(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` here and now, and make it a task only if it has to wait.

        It may not rely on `asyncio.current_task`, as timeouts do, until it has waited once.
        """
        steps = work.__await__()
        try:
            awaited = next(steps, _ENDED)
        except Exception:
            logger.exception("background work failed")
            return
        if awaited is not _ENDED:
            self.spawn(_carry_on(steps, awaited))

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("background work failed", exc_info=error)

    def repeat(self, chore: Chore) -> None:
        self.spawn(self._repeat(chore))

    async def cancel(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=1)

    async def _repeat(self, chore: Chore) -> None:
        wake = chore.wake or asyncio.Event()
        while True:
            wake.clear()
            await self._attempt(chore.name, chore.run)
            alarm = asyncio.get_running_loop().call_later(chore.every_ms / 1000, wake.set)
            try:
                await wake.wait()
            finally:
                alarm.cancel()

    async def _attempt(self, name: str, chore: Callable[[], Awaitable[None]]) -> None:
        try:
            await chore()
        except Unavailable as error:
            reasons = self.held_up.setdefault(name, set())
            if str(error) not in reasons and len(reasons) < REASONS_LOGGED:
                reasons.add(str(error))
                logger.warning("%s: held up by storage (%s)", name, error)
        except Exception:
            logger.exception("%s: failed", name)
        else:
            if self.held_up.pop(name, None):
                logger.info("%s: working again", name)
