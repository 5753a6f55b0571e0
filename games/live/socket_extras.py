"""What a server can do for a socket beyond ASGI: ping it, and send to it without waiting.

Pings show that a client has gone silent long before its connection times out.
"""

from collections.abc import Callable
from typing import Any

EXTENSION = "sleep.extras"


class SocketExtras:
    """Silence is counted in heartbeats, so that a stalled server marks nobody as offline."""

    __slots__ = ("_ping", "is_steady", "quiet_ms", "send_now")

    def __init__(
        self, ping: Callable[[], None] | None = None, send_now: Callable[[str], bool] | None = None
    ) -> None:
        """A server that can send a WebSocket `ping` must also report whatever it hears."""
        self._ping = ping
        self.send_now = send_now
        """Sends a text, unless that would mean waiting, and says whether it did."""
        self.is_steady = False
        """The client has promised to keep speaking."""
        self.quiet_ms = 0
        """Whoever hears from the client sets this to 0."""

    def offer_to(self, scope: dict[str, Any]) -> None:
        """ASGI itself has no pings, and tells of no pongs."""
        scope.setdefault("extensions", {})[EXTENSION] = self

    @classmethod
    def of(cls, scope: dict[str, Any]) -> "SocketExtras":
        return (scope.get("extensions") or {}).get(EXTENSION) or cls()

    def is_silent_after(self, beat_ms: int, limit_ms: int) -> bool:
        """Never true of a client that we cannot ping, unless it promised to keep speaking."""
        if not (self._ping or self.is_steady):
            return False
        before, self.quiet_ms = self.quiet_ms, self.quiet_ms + beat_ms
        if self._ping and before < limit_ms / 2 <= self.quiet_ms:
            self._ping()
        return before > 0 and self.quiet_ms >= limit_ms
