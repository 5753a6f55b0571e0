"""For `uvicorn config.asgi:application --ws config.uvicorn_protocol:Socket`."""

from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import OPEN

from config.server import short_frames
from games.live.socket_extras import SocketExtras


class Socket(WebSocketsSansIOProtocol):
    """uvicorn's own socket, with the short path that daphne's has, and like it uncompressed."""

    _unparsed = 0
    """Bytes of unfinished frames that the general parser has. It does not tell."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = []
        self._extras = SocketExtras(self._ping, self._send_now)

    async def run_asgi(self) -> None:
        self._extras.offer_to(cast("dict[str, Any]", self.scope))
        await super().run_asgi()

    def _ping(self) -> None:
        if self.conn.state is OPEN and not self.transport.is_closing():
            self.conn.send_ping(b"")
            self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_pong(self, event: Frame) -> None:
        self._extras.quiet_ms = 0
        super().handle_pong(event)

    def data_received(self, data: bytes) -> None:
        is_between_messages = self.conn.state is OPEN and not (self._unparsed or self.frames)
        # A message that has to queue goes the long way, which stops reading until it is taken.
        if is_between_messages and self.queue.empty():
            text = short_frames.text_in(data)
            if text is not None:
                self.queue.put_nowait({"type": "websocket.receive", "text": text})
                return
        if self.handshake_initiated:
            self._unparsed += len(data)
        super().data_received(data)

    def handle_events(self) -> None:
        for event in self.conn.events:
            if isinstance(event, Frame):
                self._unparsed -= short_frames.masked_size(len(event.data))
        super().handle_events()

    async def send(self, message: Any) -> None:
        if not ((text := message.get("text")) and self._send_now(text)):
            await super().send(message)

    def _send_now(self, text: str) -> bool:
        is_open = self.conn.state is OPEN and not (self.disconnected or self.transport.is_closing())
        if is_open and self.writable.is_set() and (frame := short_frames.frame_of(text)):
            self.transport.write(frame)
            return True
        return False
