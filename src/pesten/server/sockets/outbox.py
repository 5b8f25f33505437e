"""Messages on their way to one client. Sending never waits, so a slow client holds up nobody."""

import asyncio
import struct

import msgspec

from pesten.protocol.messages import AnyMessage, Refused
from pesten.server.limits import Bucket, Limits
from pesten.server.sockets.websocket import Websocket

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
    __slots__ = ("_flusher", "_frames", "_refusals", "_socket", "patient")

    def __init__(self, socket: Websocket, flusher: Flusher, limits: Limits) -> None:
        self._socket = socket
        self._flusher = flusher
        self._frames: list[bytes] = []
        self._refusals = Bucket(limits.refusals)
        self.patient = True  # until the client has been refused more often than any honest one is

    def deliver(self, message: AnyMessage) -> None:
        payload = _encode(message)
        if not self._frames:
            self._flusher.collect_from(self)
        self._frames += _header(len(payload)), payload
        if type(message) is Refused and not self._refusals.take():
            self.patient = False

    def ping(self, payload: bytes) -> None:
        if not self._frames:
            self._flusher.collect_from(self)
        self._frames += struct.pack("!BB", _PING, len(payload)), payload

    def send(self) -> None:
        frames, self._frames = self._frames, []
        self._socket.write(b"".join(frames))


def _header(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", _TEXT, size)
    if size < 65536:
        return struct.pack("!BBH", _TEXT, 126, size)
    return struct.pack("!BBQ", _TEXT, 127, size)
