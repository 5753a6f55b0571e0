"""Tells the programs at this process's list socket that the public list of tables has changed."""

import asyncio

from games.api.protocol import LIST_CHANGED_FRAME

from .outbox import Outbox

GATHER_SECONDS = 0.25
"""Changes that come close together share one notice."""


class Listing:
    def __init__(self) -> None:
        self.outboxes: set[Outbox] = set()
        self._is_pending = False

    def changed(self) -> None:
        if not self._is_pending:
            self._is_pending = True
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._notify)

    def _notify(self) -> None:
        self._is_pending = False
        for outbox in self.outboxes:
            outbox.offer(LIST_CHANGED_FRAME)
