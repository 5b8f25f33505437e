"""Messages on their way to one client. Sending never waits, so a slow client holds up nobody."""

import asyncio

from pesten.protocol.messages import AnyMessage, Refused
from pesten.server.limits import Bucket, Limits
from pesten.server.sockets.encoding import Encoder
from pesten.server.sockets.frames import PING, TEXT, framed
from pesten.server.sockets.websocket import Websocket


class Flusher:
    """Empties all outboxes once in each turn of the event loop.

    An update and the answer after it then take one system call, and one packet.
    """

    def __init__(self) -> None:
        self.encoder = Encoder()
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
    def __init__(self, socket: Websocket, flusher: Flusher, limits: Limits) -> None:
        self._socket = socket
        self._flusher = flusher
        self._frames: list[bytes] = []
        self._refusals = Bucket(limits.refusals)
        self.patient = True  # until the client has been refused more often than any honest one is

    def deliver(self, message: AnyMessage) -> None:
        self._add(framed(TEXT, self._flusher.encoder.encode(message)))
        if type(message) is Refused and not self._refusals.take():
            self.patient = False

    def ping(self, payload: bytes) -> None:
        self._add(framed(PING, payload))

    def send(self) -> None:
        frames, self._frames = self._frames, []
        self._socket.write(b"".join(frames))

    def _add(self, frame: bytes) -> None:
        if not self._frames:
            self._flusher.collect_from(self)
        self._frames.append(frame)
