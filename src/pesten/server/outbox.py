"""Messages on their way to one client. Sending never waits, so a slow client holds up nobody."""

import asyncio
import struct

import msgspec
from aiohttp import web

from pesten.protocol.messages import AnyMessage, Refused
from pesten.server.limits import Bucket, Limits

_encode = msgspec.json.Encoder().encode
_TEXT = 0x81  # a whole text frame (RFC 6455, section 5.2)


class Outbox:
    """Writes frames to the transport itself, whose buffer is the queue.

    aiohttp's own `send` is a coroutine that waits for a slow reader. Using it would take a queue and a
    task for each connection, and a turn of the event loop for each message.
    """

    __slots__ = ("_allowed", "_largest", "_refusals", "_socket", "_transport", "patient")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, limits: Limits) -> None:
        self._socket = socket
        self._transport = transport
        self._allowed = limits.unread_bytes
        self._largest = 0
        self._refusals = Bucket(limits.refusals)
        self.patient = True  # until the client has been refused more often than any honest one is

    def deliver(self, message: AnyMessage) -> None:
        transport = self._transport
        if self._socket.closed or transport.is_closing():
            return
        # The history of a very long round comes as one message, and is no sign of a client that is stuck.
        if transport.get_write_buffer_size() > self._allowed + self._largest:
            transport.abort()
            return
        payload = _encode(message)
        self._largest = max(self._largest, len(payload))
        transport.write(_header(len(payload)) + payload)
        if type(message) is Refused and not self._refusals.take():
            self.patient = False


def _header(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", _TEXT, size)
    if size < 65536:
        return struct.pack("!BBH", _TEXT, 126, size)
    return struct.pack("!BBQ", _TEXT, 127, size)
