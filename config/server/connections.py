"""Keeps daphne's connections within the files that the process may open.

A browser leaves up to six idle connections behind it, and anybody can open more and say nothing.
When there is no room for a newcomer, the one that has waited longest for a request is closed.
"""

import asyncio
import logging
import time
from collections import OrderedDict
from typing import Any

from twisted.internet.error import ConnectionDone
from twisted.python.failure import Failure

logger = logging.getLogger(__name__)

MOST_IDLE = 5000
"""However many files there are: each connection takes memory too."""
GRACE_SECONDS = 1
"""For a new connection to send its request."""
RETRY_SECONDS = 0.05
ACCEPTS_AT_ONCE = 100


class Connections:
    """The protocols report each connection by its transport, which a WebSocket takes over."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[Any] = set()
        self._idle_since: OrderedDict[Any, float] = OrderedDict()

    def opened(self, transport: Any) -> None:
        self._open.add(transport)
        self.idle(transport)

    def idle(self, transport: Any) -> None:
        """It has no whole request, and is no WebSocket."""
        if transport in self._open:
            self._idle_since[transport] = time.monotonic()

    def busy(self, transport: Any) -> None:
        self._idle_since.pop(transport, None)

    def closed(self, transport: Any) -> None:
        self._open.discard(transport)
        self._idle_since.pop(transport, None)

    def guard(self, port: Any) -> None:
        """Make a listening port accept only what there is room for. The rest wait in its queue."""
        accept = port.doRead

        def accept_what_fits() -> None:
            if self._room() <= 0:
                self._close_longest_idle()
            if (room := self._room()) > 0:
                port.numberAccepts = min(room, ACCEPTS_AT_ONCE)
                accept()
            else:
                logger.warning("new connections must wait: %d is the limit", self._most)
                port.stopReading()
                asyncio.get_running_loop().call_later(RETRY_SECONDS, resume)

        def resume() -> None:
            if port.connected and not port.disconnecting:
                port.startReading()

        port.doRead = accept_what_fits

    def _room(self) -> int:
        return min(self._most - len(self._open), MOST_IDLE - len(self._idle_since))

    def _close_longest_idle(self) -> None:
        for transport, since in self._idle_since.items():
            if time.monotonic() - since >= GRACE_SECONDS:
                logger.warning("closing idle connections, to make room for new ones")
                # Unlike loseConnection, this frees the file at once.
                transport.connectionLost(Failure(ConnectionDone()))
            return
