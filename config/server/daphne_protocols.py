"""daphne's two protocols, with bounds on what a client can make the server hold."""

import asyncio
import time
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from config.server import short_frames
from config.server.body_limits import USUAL_BYTES, max_body_bytes
from config.server.connections import Connections
from config.server.gateway import TOO_LARGE, TOO_SLOW
from games.api.protocol import MAX_MESSAGE_BYTES, Close
from games.live.socket_extras import SocketExtras
from games.process.pace import Pace, configured

DISCARD_SECONDS = 5
"""How long an oversized body is read and thrown away, so that its sender hears the refusal."""
MAX_UNREAD_FRAMES = 64
CATCH_UP_SECONDS = 0.01
STALLED_READER_SECONDS = 60
"""How long a download waits for a client that takes none of it."""


def _last_answer(status: bytes, body: bytes) -> bytes:
    return (
        b"HTTP/1.1 %s\r\nConnection: close\r\n"
        b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
        % (status, len(body), body)
    )


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """daphne takes in a whole body before the application sees any of it."""

    _received = 0
    _limit = USUAL_BYTES
    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        # Twisted gives a request its method and path only once all of its body has come.
        method, address = self.channel._command.decode(), self.channel._path.decode("latin-1")
        self._limit = max_body_bytes(method, address.partition("?")[0])
        if length and length > self._limit:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > self._limit:
            self._refuse()
        if not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)

    async def wait_for_reader(self) -> None:
        """daphne would take a whole download into memory, however slowly the client reads."""
        if self.channel and (writable := self.channel.writable):
            try:
                await asyncio.wait_for(writable.wait(), STALLED_READER_SECONDS)
            except TimeoutError:
                self.transport.abortConnection()
                await writable.wait()  # Until the connection is known to be lost.

    def handle_exception(self, exception: Exception) -> None:
        """Once an answer has begun, only a broken connection can say that it is incomplete."""
        if self._response_started and not self.finished:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def _refuse(self) -> None:
        if not self._is_refused:
            self._is_refused = True
            self.requestHeaders.removeHeader(b"Expect")
            self.transport.write(_last_answer(b"413 Content Too Large", TOO_LARGE[self._limit]))
            asyncio.get_running_loop().call_later(DISCARD_SECONDS, self.transport.loseConnection)


class BoundedChannel(HTTPChannel):  # type: ignore[misc]
    """Twisted starts its timeout afresh at every byte, so a request could drip in for ever."""

    _is_arriving = False
    _idle_seconds: float | None = None
    connections: Connections

    def connectionMade(self) -> None:
        super().connectionMade()
        self.connections.opened(self.transport)

    def requestDone(self, request: Any) -> None:
        self.connections.idle(self.transport)
        super().requestDone(request)

    writable: asyncio.Event | None = None
    """There while the client is behind."""

    def pauseProducing(self) -> None:
        self.writable = self.writable or asyncio.Event()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self._stop_waiting()
        super().resumeProducing()

    def connectionLost(self, reason: Any) -> None:
        self.connections.closed(self.transport)
        super().connectionLost(reason)
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self.writable:
            self.writable.set()
            self.writable = None

    def resetTimeout(self) -> None:
        if not (self._is_arriving or self._handlingRequest):
            self._is_arriving = True
            self._idle_seconds = self.setTimeout(configured(Pace).request / 1000)

    def allContentReceived(self) -> None:
        self.connections.busy(self.transport)
        self._is_arriving = False
        self.timeOut = self._idle_seconds
        super().allContentReceived()

    def timeoutConnection(self) -> None:
        if self._is_arriving:
            self.transport.write(_last_answer(b"408 Request Timeout", TOO_SLOW))
        super().timeoutConnection()


class _NoLog:
    """autobahn formats a debug line for every frame, whether or not anybody reads it."""

    def debug(self, *args: Any, **kwargs: Any) -> None:
        pass

    info = warn = error = failure = debug


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Reads no more than the consumer can take, and makes it wait for a client that is behind."""

    log = _NoLog()
    writable: asyncio.Event | None = None
    """There while the client is behind."""
    failedByMe: bool
    _is_catching_up = False

    def __init__(self) -> None:
        super().__init__()
        self.extras = SocketExtras(self._ping, self._send_now)

    def connectionLost(self, reason: Any) -> None:
        self.factory.server_class.open_connections.closed(self.transport)
        super().connectionLost(reason)

    def _ping(self) -> None:
        if self.state == self.STATE_OPEN:
            self._write(short_frames.EMPTY_PING)

    def onPong(self, payload: bytes) -> None:
        self.extras.quiet_ms = 0

    def onOpen(self) -> None:
        # Take the place of the HTTP channel, which has handed the connection over.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self.writable = self.writable or asyncio.Event()
        self.transport.pauseProducing()

    def resumeProducing(self) -> None:
        self.stopProducing()
        self.transport.resumeProducing()

    def stopProducing(self) -> None:
        if self.writable:
            self.writable.set()
            self.writable = None

    def dataReceived(self, data: bytes) -> None:
        is_between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        if is_between_messages and (text := short_frames.text_in(data)) is not None:
            self.last_ping = time.time()
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        elif is_between_messages and short_frames.is_empty_pong(data):
            self.onPong(b"")
        else:
            super().dataReceived(data)
        is_reading = self.state == self.STATE_OPEN and not self._is_catching_up
        if is_reading and self.application_queue.qsize() > MAX_UNREAD_FRAMES:
            self._catch_up()

    def _catch_up(self) -> None:
        is_behind = self.application_queue.qsize() > MAX_UNREAD_FRAMES
        self._is_catching_up = is_behind and self.state == self.STATE_OPEN
        if self._is_catching_up:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(CATCH_UP_SECONDS, self._catch_up)
        elif not self.writable:
            self.transport.resumeProducing()

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        if self.message_data_total_length > MAX_MESSAGE_BYTES and not self.failedByMe:
            self.failedByMe = True  # autobahn now throws away what it reads.
            self.sendClose(int(Close.TOO_LARGE))

    async def send_text(self, text: str) -> None:
        while not self._send_now(text) and self.writable:
            await self.writable.wait()

    def _send_now(self, text: str) -> bool:
        if self.writable or self.state != self.STATE_OPEN:
            return False
        if frame := short_frames.frame_of(text):
            self._write(frame)
        else:
            self.sendMessage(text.encode())
        return True

    def _write(self, frame: bytes) -> None:
        transport = self.transport
        # Twisted would wait a turn of the loop to be told that the socket is writable.
        if not transport.dataBuffer and not getattr(transport, "_tempDataLen", True):
            try:
                sent = transport.getHandle().send(frame)
            except OSError:
                sent = 0  # It is full or broken, which Twisted will find out for itself.
            if sent == len(frame):
                return
            frame = frame[sent:]
        transport.write(frame)
