"""Messages between processes, on the channel layer. Any may be lost: heartbeats make up for it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

from redis.exceptions import RedisError

from games.engine.errors import Unavailable
from games.engine.redis_clients import explain

logger = logging.getLogger(__name__)

SITE_GROUP = "site"
TIMEOUT_SECONDS = 2

Message: TypeAlias = dict[str, Any]
Subscriber: TypeAlias = Callable[[int | None], object]
"""It is given the announcement's subject, such as a player's id. `None` means any."""


def _group_of(code: str) -> str:
    return f"table.{code}"


class Relay:
    """A process joins each group once, however many sockets it has. Alone, it needs no layer."""

    def __init__(self, layer: Any | None, node: str, on_state: Callable[[bytes], None]) -> None:
        self._layer = layer
        self._node = node
        self._on_state = on_state
        self._subscribers: defaultdict[str, list[Subscriber]] = defaultdict(list)
        self._channel: str | None = None
        self._own_group = f"node.{node}"
        self._groups = {SITE_GROUP, self._own_group}
        self._is_connected = False
        self._connecting = asyncio.Lock()
        self._echo = asyncio.Event()
        self._outgoing: dict[tuple[str, object], Message] = {}
        self._sender: asyncio.Task[None] | None = None
        self._listener: asyncio.Task[None] | None = None

    async def connect(self, afresh: bool = False) -> None:
        """`afresh` is for after an outage, when the old connections may lead to a replica."""
        if self._layer:
            await _promptly(self._connect(self._layer, afresh))

    async def _connect(self, layer: Any, afresh: bool) -> None:
        async with self._connecting:
            if self._is_connected and not afresh:
                return
            self._is_connected = False
            if self._listener:
                self._listener.cancel()
            await layer.flush()
            self._channel = channel = await layer.new_channel()
            self._listener = asyncio.create_task(self._listen(layer, channel))
            for group in list(self._groups):
                if group in self._groups:  # It may have been left meanwhile.
                    await layer.group_add(group, channel)
            self._is_connected = True

    async def check(self) -> None:
        """Raise `Unavailable` unless a message to this process comes back."""
        if self._layer:
            self._echo.clear()
            echo = {"type": "echo", "node": self._node}
            await _promptly(self._layer.group_send(self._own_group, echo))
            try:
                await asyncio.wait_for(self._echo.wait(), TIMEOUT_SECONDS)
            except TimeoutError:
                raise Unavailable("channel layer: a message did not come back") from None

    async def join(self, code: str) -> None:
        if self._layer:
            await self.connect()
            self._groups.add(_group_of(code))
            await _promptly(self._layer.group_add(_group_of(code), self._channel))

    async def leave(self, code: str) -> None:
        if self._layer:
            self._groups.discard(_group_of(code))
            with suppress(Unavailable):
                await _promptly(self._layer.group_discard(_group_of(code), self._channel))

    def publish(self, code: str, state: bytes) -> None:
        """Tell the other processes at a table of its new state."""
        self._queue(_group_of(code), None, {"type": "state", "state": state})

    def subscribe(self, kind: str, subscriber: Subscriber) -> None:
        self._subscribers[kind].append(subscriber)

    def announce(self, kind: str, subject: int | None = None) -> None:
        """Tell the subscribers in every process, this one too."""
        self.tell_subscribers(kind, subject)
        self._queue(SITE_GROUP, (kind, subject), {"type": kind, "subject": subject})

    def tell_subscribers(self, kind: str, subject: int | None = None) -> None:
        """In this process only."""
        for subscriber in self._subscribers[kind]:
            subscriber(subject)

    def _queue(self, group: str, topic: object, message: Message) -> None:
        if self._layer:
            self._outgoing[group, topic] = {**message, "node": self._node}
            if self._sender is None:
                self._sender = asyncio.create_task(self._send(self._layer))

    async def _send(self, layer: Any) -> None:
        try:
            while self._outgoing:
                batch, self._outgoing = self._outgoing, {}
                with suppress(Unavailable):
                    for (group, _), message in batch.items():
                        await _promptly(layer.group_send(group, message))
        finally:
            self._sender = None

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            try:
                message = await layer.receive(channel)
                if message["node"] == self._node:
                    if message["type"] == "echo":
                        self._echo.set()
                elif message["type"] == "state":
                    self._on_state(message["state"])
                else:
                    self.tell_subscribers(message["type"], message["subject"])
            except Exception as error:
                logger.warning("dropped a message from another process: %s", type(error).__name__)

    async def close(self) -> None:
        if self._sender:
            await self._sender
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener], timeout=TIMEOUT_SECONDS)
        if self._layer:
            with suppress(Unavailable):
                await _promptly(self._layer.flush())


async def _promptly(operation: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await operation
    except (RedisError, OSError) as error:
        raise Unavailable(f"channel layer: {explain(error)}") from None
    except RuntimeError as error:
        # Just after Redis comes back, channels_redis's receiver and a new subscription may both
        # reopen their one connection. asyncio then refuses the second to read from it.
        raise Unavailable(f"channel layer: {error}") from None
