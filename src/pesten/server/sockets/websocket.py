"""A websocket on a connection that aiohttp has let go of.

aiohttp would keep the request, its parser and two tasks for as long as the socket is open, which is more
memory than the table takes. Here there is only a parser of frames.
"""

import asyncio
import time

from aiohttp import web
from websockets.frames import CloseCode, Frame
from websockets.protocol import OPEN, SERVER, Protocol
from websockets.utils import accept_key

from pesten.api.errors import Denied
from pesten.protocol.http import MAX_MESSAGE_BYTES
from pesten.server.limits import Limits

CLOSING_SECONDS = 2
_PARSED_AT_ONCE = 1024  # bytes, so that a heap of tiny frames holds up nobody
_MOST_UNPARSED = 64 * 1024


def handshake(request: web.Request) -> web.StreamResponse:
    """It declines compression, which would halve the moves that a server can handle."""
    if not web.WebSocketResponse().can_prepare(request):
        raise Denied(400, "server.not-a-websocket")
    accept = accept_key(request.headers["Sec-WebSocket-Key"])
    return web.StreamResponse(
        status=101, headers={"Upgrade": "websocket", "Connection": "upgrade", "Sec-WebSocket-Accept": accept}
    )


class Websocket(asyncio.Protocol):
    """Writing never waits: the transport's buffer is the queue, and a client that lets it fill is dropped."""

    def __init__(self, request: web.Request, limits: Limits) -> None:
        """Takes the connection over, once the handshake has been sent."""
        if (transport := request.transport) is None:
            raise ConnectionResetError
        request.protocol.transport = None
        request.protocol.connection_lost(None)
        transport.set_protocol(self)
        self._transport = transport
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        # Up to this size a message is read, so that it can be refused in words. Beyond it, 1009 closes.
        self._parser = Protocol(SERVER, max_size=4 * MAX_MESSAGE_BYTES)
        self._unparsed = bytearray()
        self._frames: list[Frame] = []  # the next one last
        self._news: asyncio.Future[None] | None = None
        self._largest_write = 0
        self._heard_at = time.monotonic()
        self._pinged = self._paused = self._lost = False
        self._alarm = self._loop.call_later(limits.heartbeat_seconds, self._check_heartbeat)

    async def receive(self) -> Frame | None:
        """None once the socket closes. A ping has been answered already."""
        while not self._frames:
            if self._unparsed:
                self._parse()
            elif self._lost or self._parser.state is not OPEN:
                return None
            else:
                if self._paused:
                    self._paused = False
                    self._transport.resume_reading()
                self._news = self._loop.create_future()
                await self._news
        return self._frames.pop()

    def write(self, frames: bytes) -> None:
        if self._parser.state is OPEN:
            self._write(frames)

    def close(self, code: CloseCode) -> None:
        """What has come in and has not been received is dropped."""
        if self._parser.state is OPEN:
            self._parser.fail(code)
            self._send_replies()
        self._frames.clear()
        self._wake()

    async def closed(self) -> None:
        """After `close`, and by whoever did the receiving."""
        while not self._lost:
            self._news = self._loop.create_future()
            await self._news
        # Both refer back to the parser, and a busy server does not look for old cycles.
        self._parser.parser.close()
        self._parser.parser_exc = None

    def data_received(self, data: bytes) -> None:
        if self._parser.state is OPEN:
            self._unparsed += data
            self._heard_at, self._pinged = time.monotonic(), False
            if len(self._unparsed) > _MOST_UNPARSED and not self._paused:
                self._paused = True
                self._transport.pause_reading()
            self._wake()

    def eof_received(self) -> None:
        self._abort_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        self._alarm.cancel()
        self._wake()

    def _parse(self) -> None:
        self._parser.receive_data(self._unparsed[:_PARSED_AT_ONCE])
        del self._unparsed[:_PARSED_AT_ONCE]
        self._frames = [one for one in reversed(self._parser.events_received()) if isinstance(one, Frame)]
        self._send_replies()

    def _send_replies(self) -> None:
        if replies := self._parser.data_to_send():
            self._write(b"".join(replies))
        if self._parser.state is not OPEN:
            self._unparsed.clear()
            if not self._transport.is_closing():
                # Closing at once could reset the connection before the client has read why.
                self._transport.resume_reading()
                self._transport.write_eof()
                self._abort_soon()

    def _write(self, frames: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        # A table's rules and history come as one message, which is no sign of a client that is stuck.
        self._largest_write = max(self._largest_write, len(frames))
        if transport.get_write_buffer_size() > self._limits.unread_bytes + self._largest_write:
            transport.abort()
        else:
            transport.write(frames)

    def _abort_soon(self) -> None:
        """A transport would wait for ever for a client that does not read."""
        self._alarm.cancel()
        self._alarm = self._loop.call_later(CLOSING_SECONDS, self._transport.abort)

    def _check_heartbeat(self) -> None:
        seconds = self._limits.heartbeat_seconds
        wait = seconds if self._paused else self._heard_at + seconds - time.monotonic()
        if wait <= 0 and self._pinged:
            self._transport.abort()
            return
        if wait <= 0:
            self._pinged, wait = True, seconds / 2
            self._parser.send_ping(b"")
            self._send_replies()
        self._alarm = self._loop.call_later(wait, self._check_heartbeat)

    def _wake(self) -> None:
        if self._news is not None and not self._news.done():
            self._news.set_result(None)
