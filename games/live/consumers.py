"""The base that every socket is built on, and the sockets of tables and of their list."""

import asyncio
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import ExitStack, asynccontextmanager
from io import BytesIO
from typing import Any

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.limits import RateLimited, address_of, network_of
from games import wording
from games.api import protocol
from games.api.protocol import Close
from games.engine.errors import TableNotFound, Unavailable
from games.live import runtime
from games.live.arrivals import Arrival, Known
from games.live.feed import F, Feed, Follower
from games.live.identity import BadToken, has_flag, socket_credentials, value_of
from games.live.list_feeds import HomeFeed, HomePage, ListFeed
from games.live.outbox import Outbox
from games.live.socket_extras import SocketExtras
from games.live.socket_limits import WATCHING_A_TABLE, SocketLimit
from games.live.table_sockets import NotYourSeat, OpenSocket
from games.live.throttle import Throttle
from games.occupants import player_tagged
from games.records.private_names import disguise_table, key_in
from games.rules.refusals import Refusal
from games.rules.view import view
from games.tables.public_list import Reader

TOO_FAST = _("Too many messages: the limit is 30 a second, in bursts of 60.")
NOT_UNDERSTOOD = _("The server did not understand that message.")


class Gone(Exception):
    """The client closed its socket while that waited its turn."""


class SleepConsumer(AsyncWebsocketConsumer):
    """The base of every socket. It counts the socket, and reads, limits and answers its frames.

    A subclass sets itself up in `begin`, and raises there to turn the socket away. What it sends
    unasked goes out through `outbox`.
    """

    is_at_a_table = False
    """When the server stops, a table's sockets are left to finish their race."""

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
        self._on_close = ExitStack()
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
            self._on_close.close()
            self.runtime.outboxes.discard(self.outbox)
            await self.end()

    async def connect(self) -> None:
        """Let the socket in, or close it with the code for whatever `begin` raised."""
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        self.language = translation.get_language_from_request(request)
        self._network = network_of(address_of(request))
        live = self.runtime
        try:
            if live.is_draining:
                raise Unavailable("this process is stopping")
            self.count(live.socket_counts.from_an_address, self._network)
            self.count(live.socket_counts.in_all)
            if not self.is_at_a_table:
                live.outboxes.add(self.outbox)
            await self.begin(request)
        except Gone:
            pass
        except BadToken:
            await self._turn_away(Close.BAD_TOKEN)
        except NotYourSeat:
            await self._turn_away(Close.FORBIDDEN)
        except (Http404, TableNotFound):
            await self._turn_away(Close.UNKNOWN_TABLE)
        except RateLimited as limit:
            await self.refuse(None, "rate_limited", self.translate(limit.message))
            await self._turn_away(Close.TOO_MANY)
        except Unavailable:
            await self._turn_away(Close.COME_BACK)

    async def _turn_away(self, code: Close) -> None:
        self._on_close.close()
        await self.outbox.close(code)

    def count(self, limit: SocketLimit, whose: Hashable = None) -> None:
        """Count this socket against a limit until it closes, or raise RateLimited."""
        self._on_close.enter_context(self.runtime.socket_counts.counting(limit, whose))

    def count_as_onlooker(self) -> None:
        """For a socket that is not playing, so that it leaves room for those who are."""
        self.count(self.runtime.socket_counts.onlookers_from_an_address, self._network)
        self.count(self.runtime.socket_counts.onlookers)

    def follow(self, kind: type[Feed[F]], follower: F) -> None:
        """Have a feed keep this socket up to date until it closes."""
        feed = self.runtime.feed(kind)
        feed.add(follower)
        self._on_close.callback(feed.discard, follower)

    @asynccontextmanager
    async def identified(self, arrival: Arrival) -> AsyncIterator[Known]:
        """Wait for this socket's turn in a crowd, and find who it is. The block is the turn."""
        async with self.runtime.arrivals.door:
            self._require_client()
            known = await self.runtime.arrivals.identify(arrival)
            self._require_client()
            yield known

    def _require_client(self) -> None:
        if self._first_event.done() and self._first_event.result()["type"] != "websocket.receive":
            raise Gone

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
    """Tells a program when the public list of tables has changed."""

    async def begin(self, request: ASGIRequest) -> None:
        self.count_as_onlooker()
        self.follow(ListFeed, Follower(self.outbox))


class HomeConsumer(SleepConsumer):
    """Sends a home page the public list, drawn, whenever it differs."""

    async def begin(self, request: ASGIRequest) -> None:
        asked = request.META["QUERY_STRING"].removeprefix("language=")
        language = asked if asked in dict(settings.LANGUAGES) else self.language
        self.count_as_onlooker()
        async with self.identified(Arrival(socket_credentials(request))) as known:
            reader = Reader(known.player, known.has_account)
            self.follow(HomeFeed, HomePage(self.outbox, language, reader))


class TableConsumer(SleepConsumer):
    is_at_a_table = True
    socket: OpenSocket | None = None

    async def begin(self, request: ASGIRequest) -> None:
        credentials = socket_credentials(request)
        typed = self.scope["url_route"]["kwargs"]["code"]
        arrival = Arrival(credentials, typed, address_of(request), key_in(request))
        async with self.identified(arrival) as known:
            self.code = known.code
            seat = value_of(request, "seat")
            if known.hides_names:
                if seat is not None:
                    raise NotYourSeat
                await self._show_disguised()
                return
            self.socket = OpenSocket(self.outbox, credentials, known.player, extras=self.extras)
            self.socket.is_screen = has_flag(request, "screen")
            self.socket.takes_changes = has_flag(request, "changes")
            if seat is not None:
                self.socket.choose_seat((await self.runtime.service.load(self.code)).table, seat)
            await self.runtime.connected_tables.enter(
                self.code, self.socket, self.count_as_onlooker
            )

    async def _show_disguised(self) -> None:
        """One view is enough, as the match is long over. The usual ones have real names."""
        live = self.runtime
        self.count(WATCHING_A_TABLE, self.code)
        self.count_as_onlooker()
        live.outboxes.add(self.outbox)
        version, table, _ = await live.service.load(self.code)
        seen = view(disguise_table(table), None, live.store.now(), version)
        self.outbox.offer(msgspec.json.encode(seen).decode())

    async def act(self, request: protocol.Request) -> None:
        socket, live = self.socket, self.runtime
        if socket is None:
            await self.decline(request, Refusal.NOT_SEATED)
            return
        began = time.perf_counter()
        try:
            may_act = socket.seat is not None
            if not may_act and socket.player is not None:
                # It may have joined through another process.
                may_act = socket.attends((await live.service.load(self.code)).table)
            if not may_act or socket.player is None:
                refusal: Refusal | None = Refusal.NOT_SEATED
            else:
                if isinstance(request, protocol.AnswerClaim):
                    table = (await live.service.load(self.code)).table
                    request = replace(request, claim=player_tagged(table, request.claim))
                _, refusal = await live.connected_tables.act_in_turn(
                    self.code, request.action(socket.player)
                )
        except TableNotFound:
            await self.outbox.close(Close.UNKNOWN_TABLE)
            return
        except Unavailable:
            if socket.seat is not None or socket.is_screen:
                await self.refuse(request.id, "unavailable", self.translate(wording.UNAVAILABLE))
                return
            refusal = Refusal.NOT_SEATED
        if live.metrics:
            live.metrics.action_seconds.observe(time.perf_counter() - began)
        if refusal:
            await self.decline(request, refusal)

    async def end(self) -> None:
        if self.socket:
            await self.runtime.connected_tables.leave(self.code, self.socket)


class NoSuchSocket(SleepConsumer):
    async def begin(self, request: ASGIRequest) -> None:
        raise Http404
