"""Sockets to the engine's service, and nothing else."""

import asyncio
import time
from io import BytesIO
from typing import Any

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.limits import RateLimited, address_of
from games import wording
from games.api import protocol
from games.api.protocol import Close
from games.engine.errors import TableNotFound, Unavailable
from games.live import runtime
from games.live.arrivals import Arrival
from games.live.home_pages import HomePage
from games.live.identity import BadToken, has_flag, socket_credentials
from games.live.outbox import Outbox
from games.live.room import Crowded, Viewer
from games.live.socket_extras import SocketExtras
from games.live.throttle import Throttle
from games.records.private_names import disguise_table, key_in
from games.records.public_list import Reader
from games.rules.refusals import Refusal
from games.rules.view import view

TOO_FAST = _("Too many messages: the limit is 30 a second, in bursts of 60.")
NOT_UNDERSTOOD = _("The server did not understand that message.")


class SleepConsumer(AsyncWebsocketConsumer):
    """Reads, limits and answers frames. What it sends unasked goes out through `outbox`."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and its dispatch hops to the one
        # thread that all consumers share, where a slow query would hold up every table.
        self.scope, self.base_send = scope, send
        self.runtime = runtime.current()
        self.extras = extras = SocketExtras.of(scope)
        self.outbox = Outbox(send, self.runtime.tasks, extras.send_now)
        self.throttle = (
            Throttle(protocol.FRAMES_PER_SECOND, protocol.FRAME_BURST)
            if settings.SLEEP_RATE_LIMITS
            else None
        )
        await receive()
        await self.accept()
        # Read ahead, so that a socket which closes while it waits its turn is noticed.
        self._first_event: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            await self.connect()
            scope["headers"].clear()  # They would be most of what an open socket costs us.
            event = await self._first_event
            while event["type"] == "websocket.receive":
                extras.quiet_ms = 0
                if not self.outbox.is_closed:
                    await self.receive(event.get("text"), event.get("bytes"))
                event = await receive()
        finally:
            self._first_event.cancel()
            self.outbox.is_closed = True
            await self.end()

    @property
    def has_gone(self) -> bool:
        """Before it was served."""
        return (
            self._first_event.done() and self._first_event.result()["type"] != "websocket.receive"
        )

    async def connect(self) -> None:
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        self.language = translation.get_language_from_request(request)
        if self.runtime.is_draining:
            await self.outbox.close(Close.COME_BACK)
        else:
            await self.begin(request)

    async def begin(self, request: ASGIRequest) -> None:
        raise NotImplementedError

    async def end(self) -> None:
        pass

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = (bytes_data or b"") if text_data is None else text_data
        if protocol.is_too_large(frame):
            await self.outbox.close(Close.TOO_LARGE)
        elif self.throttle and not self.throttle.allows():
            await self.refuse(protocol.id_of(frame), "rate_limited", self.translate(TOO_FAST))
            await asyncio.sleep(0)  # A flood waits its turn behind other sockets.
        else:
            try:
                message = protocol.parse(frame)
            except protocol.BadMessage as error:
                text = f"{self.translate(NOT_UNDERSTOOD)} ({error})"
                await self.refuse(protocol.id_of(frame), "bad_message", text)
                return
            if isinstance(message, protocol.Ping):
                self.extras.is_steady |= message.steady
                await self.outbox.reply(protocol.pong_frame(message.id))
            else:
                await self.act(message)

    async def act(self, request: protocol.Request) -> None:
        await self.decline(request, Refusal.NOT_SEATED)

    async def decline(self, request: protocol.Request, refusal: Refusal) -> None:
        await self.refuse(request.id, refusal, wording.explain_in(self.language, refusal))

    async def refuse(self, id: protocol.Id, code: str, text: str) -> None:
        await self.outbox.reply(protocol.refusal_frame(id, code, text))

    def translate(self, text: object) -> str:
        return wording.in_language(self.language, text)


class ListConsumer(SleepConsumer):
    """Tells a page when the public list of tables has changed."""

    async def begin(self, request: ASGIRequest) -> None:
        self.runtime.listing.outboxes.add(self.outbox)
        self.outbox.offer(protocol.LIST_CHANGED_FRAME)

    async def end(self) -> None:
        self.runtime.listing.outboxes.discard(self.outbox)


class HomeConsumer(SleepConsumer):
    """Sends a home page the public list, drawn, whenever it differs."""

    page: HomePage | None = None

    async def begin(self, request: ASGIRequest) -> None:
        live, asked = self.runtime, request.META["QUERY_STRING"].removeprefix("language=")
        language = asked if asked in dict(settings.LANGUAGES) else self.language
        live.outboxes.add(self.outbox)
        try:
            async with live.arrivals.door:
                if self.has_gone:
                    return
                known = await live.arrivals.identify(Arrival(socket_credentials(request)))
        except BadToken:
            await self.outbox.close(Close.BAD_TOKEN)
        except Unavailable:
            await self.outbox.close(Close.COME_BACK)
        else:
            self.page = HomePage(self.outbox, language, Reader(known.player, known.has_account))
            live.home_pages.add(self.page)

    async def end(self) -> None:
        self.runtime.outboxes.discard(self.outbox)
        if self.page:
            self.runtime.home_pages.pages.discard(self.page)


class TableConsumer(SleepConsumer):
    viewer: Viewer | None = None

    async def begin(self, request: ASGIRequest) -> None:
        credentials = socket_credentials(request)
        typed = self.scope["url_route"]["kwargs"]["code"]
        arrival = Arrival(credentials, typed, address_of(request), key_in(request))
        live = self.runtime
        try:
            async with live.arrivals.door:
                if self.has_gone:
                    return
                known = await live.arrivals.identify(arrival)
                if self.has_gone:
                    return
                self.code = known.code
                if known.hides_names:
                    await self._show_disguised()
                    return
                self.viewer = Viewer(self.outbox, credentials, known.player, extras=self.extras)
                self.viewer.is_screen = has_flag(request, "screen")
                await live.rooms.enter(self.code, self.viewer)
        except BadToken:
            await self.outbox.close(Close.BAD_TOKEN)
        except (Http404, TableNotFound):
            await self.outbox.close(Close.UNKNOWN_TABLE)
        except (Crowded, RateLimited) as limit:
            await self.refuse(None, "rate_limited", self.translate(limit.message))
            await self.outbox.close(Close.TOO_MANY)
        except Unavailable:
            await self.outbox.close(Close.COME_BACK)

    async def _show_disguised(self) -> None:
        """One view is enough, as the match is long over. The room's would have the real names."""
        live = self.runtime
        live.outboxes.add(self.outbox)
        version, table, _ = await live.service.load(self.code)
        seen = view(disguise_table(table), None, live.store.now(), version)
        self.outbox.offer(msgspec.json.encode(seen).decode())

    async def act(self, request: protocol.Request) -> None:
        viewer, live = self.viewer, self.runtime
        if viewer is None:
            await self.decline(request, Refusal.NOT_SEATED)
            return
        began = time.perf_counter()
        try:
            may_act = viewer.seat is not None
            if not may_act and viewer.player is not None:
                # It may have joined through another process.
                may_act = viewer.attends((await live.service.load(self.code)).table)
            if not may_act or viewer.player is None:
                refusal: Refusal | None = Refusal.NOT_SEATED
            else:
                _, refusal = await live.rooms.act_in_turn(self.code, request.action(viewer.player))
        except TableNotFound:
            await self.outbox.close(Close.UNKNOWN_TABLE)
            return
        except Unavailable:
            if viewer.seat is not None or viewer.is_screen:
                await self.refuse(request.id, "unavailable", self.translate(wording.UNAVAILABLE))
                return
            refusal = Refusal.NOT_SEATED
        if live.metrics:
            live.metrics.action_seconds.observe(time.perf_counter() - began)
        if refusal:
            await self.decline(request, refusal)

    async def end(self) -> None:
        self.runtime.outboxes.discard(self.outbox)
        if self.viewer:
            await self.runtime.rooms.leave(self.code, self.viewer)


class NoSuchSocket(SleepConsumer):
    async def begin(self, request: ASGIRequest) -> None:
        await self.outbox.close(Close.UNKNOWN_TABLE)
