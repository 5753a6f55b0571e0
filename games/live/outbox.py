"""Sending to sockets so that a slow reader holds up nobody and costs one frame of memory."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from games.process.tasks import Tasks

Send: TypeAlias = Callable[[dict[str, Any]], Awaitable[None]]

GONE = (OSError, RuntimeError)
"""How ASGI servers say that the socket has gone."""


@dataclass(slots=True, eq=False, repr=False)  # A repr would put a hand in a log.
class Outbox:
    """The way out to one socket. Of the frames offered to it, only the newest waits."""

    _send: Send
    _tasks: Tasks
    _send_now: Callable[[str], bool] | None = None
    _waiting: str | None = None
    _is_delivering: bool = False
    is_behind: bool = False
    """The last frame that was offered has not gone out, and the next may take its place."""
    is_closed: bool = False

    def offer(self, frame: str) -> None:
        # One at a time, or a newer frame could overtake one that is held up.
        if self._is_delivering or self.is_closed:
            self._waiting = frame
            return
        try:
            is_sent = self._send_now and self._send_now(frame)
        except Exception:
            is_sent = False  # `_deliver` meets the same fault, and keeps it from whoever offered.
        self.is_behind = not is_sent
        if not is_sent:
            self._waiting = frame
            self._tasks.begin(self._deliver())

    async def _deliver(self) -> None:
        self._is_delivering = True
        try:
            while (frame := self._waiting) is not None and not self.is_closed:
                self._waiting = None
                await self._send({"type": "websocket.send", "text": frame})
            self.is_behind = False
        except GONE:
            self.is_closed = True
        finally:
            self._is_delivering = False

    async def reply(self, frame: str) -> None:
        """Answer the socket's own message."""
        await self._transmit({"type": "websocket.send", "text": frame})

    async def close(self, code: int) -> None:
        await self._transmit({"type": "websocket.close", "code": int(code)})
        self.is_closed = True

    async def _transmit(self, message: dict[str, Any]) -> None:
        if not self.is_closed:
            try:
                await self._send(message)
            except GONE:
                self.is_closed = True
