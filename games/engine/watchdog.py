"""A time limit for something that is done thousands of times a second, and nearly always fast."""

import asyncio
import time
from typing import Any


class Watchdog:
    """Like `asyncio.timeout`, for one task at a time, without a new timer for every use."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._watched: asyncio.Task[Any] | None = None
        self._deadline = 0.0
        self._loop: asyncio.AbstractEventLoop | None = None
        """There while an alarm is set."""
        self._has_bitten = False

    def __enter__(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._loop.call_later(self._seconds, self._look, self._loop)
        self._watched = asyncio.current_task(self._loop)
        self._deadline = time.monotonic() + self._seconds

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        task, self._watched = self._watched, None
        if self._has_bitten and task:
            self._has_bitten = False
            if task.uncancel() == 0 and kind is asyncio.CancelledError:
                raise TimeoutError

    def _look(self, loop: asyncio.AbstractEventLoop) -> None:
        left = self._deadline - time.monotonic()
        if self._watched and left > 0:
            loop.call_later(left, self._look, loop)
            return
        self._loop = None
        if self._watched:
            self._has_bitten = self._watched.cancel()
