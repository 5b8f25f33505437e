"""Messages on their way to one client. Sending never waits, so a slow client holds up nobody."""

import asyncio
import struct

import msgspec
from aiohttp import web

from pesten.protocol.messages import AnyMessage, Refused
from pesten.server.limits import Bucket, Limits

_encode = msgspec.json.Encoder().encode
_TEXT = 0x81  # a whole text frame (RFC 6455, section 5.2)
_PING = 0x89


class Flusher:
    """Empties all outboxes once in each turn of the event loop.

    An update and the answer after it then take one system call, and one packet.
    """

    def __init__(self) -> None:
        self._full: list[Outbox] = []

    def collect_from(self, outbox: "Outbox") -> None:
        if not self._full:
            asyncio.get_running_loop().call_soon(self.send_all)
        self._full.append(outbox)

    def send_all(self) -> None:
        full, self._full = self._full, []
        for outbox in full:
            outbox.send()


class Outbox:
    """Writes frames to the transport itself, whose buffer is the queue.

    aiohttp's own `send` is a coroutine that waits for a slow reader. Using it would take a queue and a
    task for each connection.
    """

    __slots__ = (
        "_allowed",
        "_flusher",
        "_frames",
        "_largest",
        "_refusals",
        "_socket",
        "_transport",
        "patient",
    )

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, flusher: Flusher, limits: Limits
    ) -> None:
        self._socket = socket
        self._transport = transport
        self._flusher = flusher
        self._frames: list[bytes] = []
        self._allowed = limits.unread_bytes
        self._largest = 0
        self._refusals = Bucket(limits.refusals)
        self.patient = True  # until the client has been refused more often than any honest one is

    def deliver(self, message: AnyMessage) -> None:
        payload = _encode(message)
        if not self._frames:
            self._flusher.collect_from(self)
        self._frames += _header(len(payload)), payload
        if len(payload) > self._largest:
            self._largest = len(payload)
        if type(message) is Refused and not self._refusals.take():
            self.patient = False

    def ping(self, payload: bytes) -> None:
        if not self._frames:
            self._flusher.collect_from(self)
        self._frames += struct.pack("!BB", _PING, len(payload)), payload

    def send(self) -> None:
        frames, transport = self._frames, self._transport
        self._frames = []
        if self._socket.closed or transport.is_closing():
            return
        # A table's rules and history come as one message, which is no sign of a client that is stuck.
        if transport.get_write_buffer_size() > self._allowed + self._largest:
            transport.abort()
        else:
            transport.write(b"".join(frames))


def _header(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", _TEXT, size)
    if size < 65536:
        return struct.pack("!BBH", _TEXT, 126, size)
    return struct.pack("!BBQ", _TEXT, 127, size)
