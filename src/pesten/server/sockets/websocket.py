"""A websocket on a connection that aiohttp has let go of.

aiohttp would keep the request, its parser and two tasks for as long as the socket is open, which is more
memory than the table takes. Here there is only a reader of frames.
"""

import asyncio
import base64
import hashlib
import time
from typing import Final

from aiohttp import web
from aiohttp.http import WS_KEY

from pesten.api.errors import Denied
from pesten.protocol.http import MAX_MESSAGE_BYTES
from pesten.server.limits import Limits
from pesten.server.sockets.frames import CLOSE, PING, PONG, BadFrame, Reader, answer_to_close, framed

CLOSING_SECONDS = 2
_MOST_UNREAD: Final = 64 * 1024  # while the last message is still being dealt with


def handshake(request: web.Request) -> web.StreamResponse:
    """It declines compression, which would halve the moves that a server can handle."""
    if not web.WebSocketResponse().can_prepare(request):
        raise Denied(400, "server.not-a-websocket")
    key = request.headers["Sec-WebSocket-Key"].encode()
    accept = base64.b64encode(hashlib.sha1(key + WS_KEY).digest()).decode()
    return web.StreamResponse(
        status=101, headers={"Upgrade": "websocket", "Connection": "upgrade", "Sec-WebSocket-Accept": accept}
    )


class Websocket:
    """An `asyncio.Protocol`, though no subclass, so that it compiles.

    Writing never waits: the transport's buffer is the queue, and a client that lets it fill is dropped.
    """

    def __init__(self, request: web.Request, limits: Limits) -> None:
        """Takes the connection over, once the handshake has been sent."""
        if (transport := request.transport) is None:
            raise ConnectionResetError
        request.protocol.transport = None
        request.protocol.connection_lost(None)
        transport.set_protocol(self)  # type: ignore[arg-type]
        self._transport = transport
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        # Up to this size a message is read, so that it can be refused in words. Beyond it, 1009 closes.
        self._reader = Reader(4 * MAX_MESSAGE_BYTES)
        self._news: asyncio.Future[None] | None = None
        self._largest_write = 0
        self._heard_at = time.monotonic()
        self._pinged = self._paused = self._closing = self._lost = False
        self._alarm = self._loop.call_later(limits.heartbeat_seconds, self._check_heartbeat)

    async def receive(self) -> tuple[int, bytes] | None:
        """A frame, or None once the socket closes. A ping has been answered already."""
        while not self._closing:
            try:
                frame = self._reader.next_frame()
            except BadFrame as error:
                self.close(error.args[0])
                return None
            if frame is None and self._lost:
                return None
            if frame is None:
                if self._paused:
                    self._paused = False
                    self._transport.resume_reading()
                await self._next_news()
            elif frame[0] == CLOSE:
                self.close(answer_to_close(frame[1]))
            else:
                if frame[0] == PING:
                    self.write(framed(PONG, frame[1]))
                return frame
        return None

    def write(self, frames: bytes) -> None:
        transport = self._transport
        if self._closing or transport.is_closing():
            return
        # A table's rules and history come as one message, which is no sign of a client that is stuck.
        self._largest_write = max(self._largest_write, len(frames))
        if transport.get_write_buffer_size() > self._limits.unread_bytes + self._largest_write:
            transport.abort()
        else:
            transport.write(frames)

    def close(self, code: int) -> None:
        """What has come in and has not been received is dropped."""
        if self._closing:
            return
        self.write(framed(CLOSE, code.to_bytes(2, "big")))
        self._closing = True
        self._reader.unread.clear()
        if not self._transport.is_closing():
            # Closing at once could reset the connection before the client has read why.
            self._transport.resume_reading()
            self._transport.write_eof()
            self._abort_soon()
        self._wake()

    async def closed(self) -> None:
        """After `close`, and by whoever did the receiving."""
        while not self._lost:
            await self._next_news()

    def data_received(self, data: bytes) -> None:
        if not self._closing:
            self._reader.unread += data
            self._heard_at, self._pinged = time.monotonic(), False
            if len(self._reader.unread) > _MOST_UNREAD and not self._paused:
                self._paused = True
                self._transport.pause_reading()
            self._wake()

    def eof_received(self) -> None:
        self._abort_soon()

    def connection_lost(self, exc: BaseException | None) -> None:
        self._lost = True
        self._alarm.cancel()
        self._wake()

    def pause_writing(self) -> None:
        """`write` keeps an eye on the buffer itself."""

    def resume_writing(self) -> None:
        pass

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
            self.write(framed(PING, b""))
        self._alarm = self._loop.call_later(wait, self._check_heartbeat)

    def _next_news(self) -> "asyncio.Future[None]":
        news = self._news = self._loop.create_future()
        return news

    def _wake(self) -> None:
        news, self._news = self._news, None
        if news is not None and not news.done():
            news.set_result(None)
