"""Sending to sockets so that a slow reader holds up nobody and costs one frame of memory."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from .tasks import Tasks

Send: TypeAlias = Callable[[dict[str, Any]], Awaitable[None]]


class Line:
    """The way out to one socket. Of the frames offered to it, only the newest waits."""

    __slots__ = ("_courier", "_is_delivering", "_send", "_waiting", "is_closed")

    def __init__(self, send: Send, courier: "Courier") -> None:
        self._send = send
        self._courier = courier
        self._waiting: str | None = None
        self._is_delivering = False
        self.is_closed = False

    def offer(self, frame: str) -> None:
        if self._waiting is None and not self._is_delivering:
            self._courier.post(self)
        self._waiting = frame

    async def deliver(self) -> None:
        if self._is_delivering:
            return  # One at a time, or a newer frame could overtake one that is held up.
        self._is_delivering = True
        while (frame := self._waiting) is not None:
            self._waiting = None
            await self._transmit({"type": "websocket.send", "text": frame})
        self._is_delivering = False

    async def reply(self, frame: str) -> None:
        """Answer the socket's own message, after any view that came before it."""
        await self.deliver()
        await self._transmit({"type": "websocket.send", "text": frame})

    async def close(
        self,
        code: int,
    ) -> None:
        await self.deliver()
        await self._transmit({"type": "websocket.close", "code": int(code)})
        self.is_closed = True

    async def _transmit(self, message: dict[str, Any]) -> None:
        if not self.is_closed:
            try:
                await self._send(message)
            except (OSError, RuntimeError):  # How ASGI servers say that the socket has gone.
                self.is_closed = True


class Courier:
    """One task serves every line that has a frame, which is far cheaper than a task for each.

    A send seldom has to wait. When one does, that task stays with it and another takes the rest.
    """

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._loop = asyncio.get_running_loop()
        self._lines: deque[Line] = deque()
        self._resting: asyncio.Future[None] | None = None
        self._is_out = False

    def post(self, line: Line) -> None:
        self._lines.append(line)
        if not self._is_out:
            self._set_out()

    def _set_out(self) -> None:
        self._is_out = bool(self._lines)
        if not self._is_out:
            return
        if self._resting and not self._resting.done():
            self._resting.set_result(None)
        else:
            self._tasks.spawn(self._deliver())
        self._loop.call_soon(self._set_out)  # Runs once that task has finished or is held up.

    async def _deliver(self) -> None:
        while True:
            while self._lines:
                await self._lines.popleft().deliver()
            if self._resting and not self._resting.done():
                return  # This one was held up, and another has taken its place.
            self._resting = self._loop.create_future()
            await self._resting
