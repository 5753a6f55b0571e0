"""daphne, made to start the runtime and to drain before it stops.

Import this before anything that imports Twisted: daphne picks its event loop on import.
"""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import daphne.server
from django.core.management import CommandError
from twisted.internet import reactor

from config.server import stop_signals
from config.server.connections import Connections
from games.live import capacity
from games.process.pace import Pace, configured

BACKLOG = 1024
PONG_SECONDS = 10
IDLE_HTTP_SECONDS = 75
FAREWELL_SECONDS = 0.1
"""For close frames to reach their clients."""


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(
        self, application: object, host: str, port: int, on_ready: Callable[[], None]
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            [f"{'tcp6' if ':' in host else 'tcp'}:{port}:{interface=!s}:backlog={BACKLOG}"],
            signal_handlers=False,
            ping_interval=configured(Pace).ping / 1000,
            ping_timeout=PONG_SECONDS,
            websocket_timeout=-1,
            websocket_max_message_size=0,  # BoundedSocket has the limit, and its close code.
            websocket_max_frame_size=0,
            ready_callable=self._prepare,
        )
        self._on_ready = on_ready
        self._loop: asyncio.AbstractEventLoop = daphne.server.twisted_loop
        self._ports: list[Any] = []
        self.open_connections = Connections(capacity.of_this_process().connections)
        self._draining: asyncio.Task[None] | None = None
        self._stopping: asyncio.Task[None] | None = None
        self.failure: str | None = None
        self.has_lost_matches = False

    def listen_success(self, port: Any) -> None:
        self._ports.append(port)
        self.open_connections.guard(port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def _prepare(self) -> None:
        from config.server.daphne_protocols import BoundedChannel, BoundedRequest, BoundedSocket
        from games.live import runtime

        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            channel.connections = self.open_connections
            channel.timeOut = IDLE_HTTP_SECONDS
            return channel

        self.http_factory.protocol = BoundedChannel
        self.http_factory.buildProtocol = build_bounded_channel
        self.ws_factory.protocol = BoundedSocket
        stop_signals.listen(
            on_order=partial(self._loop.call_soon_threadsafe, self._obey_order_to_stop),
            on_terminal_closed=partial(self._loop.call_soon_threadsafe, self._begin_draining),
        )
        self._loop.call_soon(runtime.ensure_started)
        self._loop.call_soon(self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            protocol.extras.offer_to(scope)
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if (text := message.get("text")) is None:
            await super().handle_reply(protocol, message)
            if message.get("more_body"):
                await protocol.wait_for_reader()
        else:
            await protocol.send_text(text)

    def _obey_order_to_stop(self) -> None:
        if self._draining is None:
            self._begin_draining()
        else:
            self._draining.cancel()  # A second Ctrl+C does not wait.

    def _begin_draining(self) -> None:
        if self._draining is None:
            self._draining = self._loop.create_task(self._drain())
            self._stopping = self._loop.create_task(self._stop_after(self._draining))

    async def _drain(self) -> None:
        for port in self._ports:
            port.stopListening()
        await self.application.drain(keep_trying=True)
        await asyncio.sleep(FAREWELL_SECONDS)

    async def _stop_after(self, draining: asyncio.Task[None]) -> None:
        from games.process import last_records, runtime

        try:
            await asyncio.wait([draining])
            self.has_lost_matches = await last_records.report_losses(runtime.current().service)
        finally:
            self.stop()

    def kill_all_applications(self) -> Any:
        # daphne's own expects every connection to have an application still.
        for details in self.connections.values():
            if application := details.get("application_instance"):
                application.cancel()


def run(application: object, host: str, port: int, on_ready: Callable[[], None]) -> None:
    # Twisted times its pings and timeouts by the wall clock, and they would stop if it is set back.
    reactor.seconds = time.monotonic
    server = Server(application, host, port, on_ready)
    server.run()
    if server.failure:
        raise CommandError(server.failure)
    with suppress(OSError):  # The terminal may have closed.
        sys.stdout.flush()
    # Python's own exit would wait, for ever if need be, for threads stuck on frozen storage.
    os._exit(1 if server.has_lost_matches else 0)


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
