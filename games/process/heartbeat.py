"""Tells the other processes that this one is alive, and clears up after those that have died."""

import logging
from collections.abc import Callable
from contextlib import suppress

from games.engine.errors import TableNotFound, Unavailable
from games.engine.service import TableService
from games.rules.actions import NodeLost

from .relay import Relay
from .tasks import Tasks

logger = logging.getLogger(__name__)


class Heartbeat:
    def __init__(
        self,
        service: TableService,
        relay: Relay,
        tasks: Tasks,
        silence_ms: int,
        on_contact: Callable[[], None],
    ) -> None:
        """`on_contact` is called on reaching the store, at the start and after each outage."""
        self._service = service
        self._store = service.store
        self._relay = relay
        self._tasks = tasks
        self._silence_ms = silence_ms
        self._on_contact = on_contact
        self._steady_since: int | None = None
        self._was_cut_off = False
        self._clearing_up: set[str] = set()

    async def beat(self) -> None:
        try:
            silent = await self._store.beat(self._service.node, self._silence_ms)
            await self._relay.connect(afresh=self._was_cut_off)
            await self._relay.check()
        except Unavailable:
            self._steady_since, self._was_cut_off = None, True
            raise
        self._was_cut_off = False
        now = self._store.now()
        if self._steady_since is None:
            self._steady_since = now
            self._on_contact()
        # After an outage every process has been silent, so each gets time for a new heartbeat.
        if now - self._steady_since >= self._silence_ms:
            for node in set(silent) - self._clearing_up:
                self._clearing_up.add(node)
                self._tasks.spawn(self._clear_up_after(node))

    async def _clear_up_after(self, node: str) -> None:
        try:
            codes = await self._store.attended_by(node)
            for code in codes:
                with suppress(TableNotFound):
                    await self._service.act(code, NodeLost(node))
            await self._store.forget_node(node)
            logger.info("process %s is gone; it had sockets at %d tables", node, len(codes))
        except Unavailable:
            pass  # It is still silent at the next beat.
        finally:
            self._clearing_up.discard(node)
