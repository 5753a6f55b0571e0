"""What every connection passes first, under any ASGI server."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from ipaddress import ip_address
from typing import Any, TypeAlias

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config.server import startup
from config.server.body_limits import LIST_BYTES, USUAL_BYTES, max_body_bytes
from config.server.turnstile import Turnstile
from games.live import runtime as live_runtime
from games.process import last_records, runtime

logger = logging.getLogger(__name__)

REQUESTS_AT_ONCE = 2
SLOW_PAGE_SECONDS = 0.5
"""Longer than two heavy pages take together, or each would let in more and slow the rest."""
SLOW_POST_SECONDS = 0.1
"""A form that takes longer is waiting its turn to hash a password."""


def _error(code: str, message: str) -> bytes:
    return json.dumps({"error": {"code": code, "message": message}}).encode()


TOO_LARGE = {
    USUAL_BYTES: _error("too_large", "A request's body may be 64 KiB at most."),
    LIST_BYTES: _error("too_large", "This request's body may be 1 MiB at most."),
}
TOO_SLOW = _error("timeout", "The request took too long to arrive.")
STOPPING = _error("unavailable", "This server is stopping. Try again.")
OUTDATED = _error("unavailable", "This server’s database is empty, or of another release.")

Scope: TypeAlias = dict[str, Any]
Event: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Event]]
Send: TypeAlias = Callable[[Event], Awaitable[None]]
Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]


class Gateway:
    """Starts and drains the runtime, sees through a reverse proxy and bounds request bodies."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._pages = Turnstile(REQUESTS_AT_ONCE)
        self._files = Turnstile(REQUESTS_AT_ONCE)
        self._probes = Turnstile(REQUESTS_AT_ONCE)
        self._requests = 0
        self._no_requests = asyncio.Event()
        self._is_open = True
        self._is_refused = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        # Plain daphne has no lifespan to start in.
        if not (runtime.running() or await self._start()):
            await _turn_away(scope, send)
            return
        # The site is always at the root. daphne takes this from a header that any client can send,
        # and Django would put it in front of every link.
        scope["root_path"] = ""
        if settings.SLEEP_PUBLIC_URL:
            scope = as_seen_by_proxy(scope)
        if scope["type"] != "http":
            await self._application(scope, receive, send)
        elif (body := await _read_body(scope, receive, send)) is not None:
            await self._serve(scope, _replaying(body, receive), send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        if not await self._start():
            await send({"type": "lifespan.startup.failed"})
            return
        await send({"type": "lifespan.startup.complete"})
        await receive()
        # ASGI has no second order to stop, so nothing would end a wait for the database.
        await self.drain(keep_trying=False)
        has_lost = await last_records.report_losses(runtime.current().service)
        await send({"type": f"lifespan.shutdown.{'failed' if has_lost else 'complete'}"})

    async def _start(self) -> bool:
        """Start the runtime, or log once why not."""
        if self._is_refused:
            return False
        try:
            await asyncio.to_thread(_check_release)
        except CommandError as error:
            logger.critical("%s", error)
            self._is_refused = True
            return False
        live_runtime.ensure_started()
        return True

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._is_open:
            await _refuse(send, 503, STOPPING)
            return
        self._requests += 1
        patience = SLOW_POST_SECONDS if scope["method"] == "POST" else SLOW_PAGE_SECONDS
        try:
            async with self._turnstile_for(scope["path"]).place(patience):
                await self._application(scope, receive, send)
        finally:
            self._requests -= 1
            if not (self._requests or self._is_open):
                self._no_requests.set()

    def _turnstile_for(self, path: str) -> Turnstile:
        """Static files and a monitor's questions never wait behind pages, or behind each other."""
        if path.startswith("/static/"):
            return self._files
        return self._probes if path in ("/healthz", "/metrics") else self._pages

    async def drain(self, keep_trying: bool) -> None:
        """Sockets go first, then the requests under way, which need the runtime to the last."""
        live = live_runtime.current()
        await live.dismiss_sockets()
        self._is_open = False
        if self._requests:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._no_requests.wait(), live.pace.drain / 1000)
        await live.finish(keep_trying)


def _check_release() -> None:
    # A database that is away stops no server: /healthz tells of it until it is back.
    with suppress(DatabaseError), closing(connection):
        startup.refuse_later_release()
        startup.refuse_empty()
        startup.refuse_unmigrated()
        startup.migrate()  # Only the last step of an upgrade can be left, if that was interrupted.


async def _turn_away(scope: Scope, send: Send) -> None:
    if scope["type"] == "http":
        await _refuse(send, 503, OUTDATED)
    else:
        await send({"type": "websocket.close"})


def as_seen_by_proxy(scope: Scope) -> Scope:
    """Take the scheme from the public URL, and the client's address from the proxy.

    Only a peer on a private network is believed, and only for the address that it added itself.
    """
    scope = dict(scope)
    if scope["type"] == "http" and settings.SLEEP_PUBLIC_URL.startswith("https:"):
        scope["scheme"] = "https"
    forwarded = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    peer = scope.get("client")
    try:
        if forwarded and (peer is None or not ip_address(peer[0]).is_global):
            client = ip_address(forwarded[-1].rpartition(b",")[2].strip().decode())
            scope["client"] = (str(client), 0)
    except ValueError:
        pass
    return scope


async def _read_body(scope: Scope, receive: Receive, send: Send) -> bytes | None:
    """`None` if the request was refused or its client has gone."""
    limit = max_body_bytes(scope["method"], scope["path"])
    declared = dict(scope["headers"]).get(b"content-length", b"")
    is_too_large = declared.isdigit() and (len(declared) > 9 or int(declared) > limit)
    body = bytearray()
    deadline = asyncio.get_running_loop().time() + runtime.current().pace.request / 1000
    while not is_too_large:
        try:
            async with asyncio.timeout_at(deadline):
                event = await receive()
        except TimeoutError:
            await _refuse(send, 408, TOO_SLOW, (b"connection", b"close"))
            return None
        if event["type"] != "http.request":
            return None
        body += event.get("body", b"")
        is_too_large = len(body) > limit
        if not (is_too_large or event.get("more_body")):
            return bytes(body)
    await _refuse(send, 413, TOO_LARGE[limit])
    return None


async def _refuse(send: Send, status: int, body: bytes, *more: tuple[bytes, bytes]) -> None:
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % len(body)),
        *more,
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _replaying(body: bytes, receive: Receive) -> Receive:
    events: list[Event] = [{"type": "http.request", "body": body}]

    async def replay() -> Event:
        return events.pop() if events else await receive()

    return replay
