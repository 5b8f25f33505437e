"""One websocket: a Hello, and then commands for one table."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Final

from aiohttp import web
from msgspec import structs

from pesten.api.errors import Denied, language_among, refusal
from pesten.api.reading import read_envelope, read_hello, read_request
from pesten.protocol.codes import read_code
from pesten.protocol.commands import Delete, HeadStart, Hello, SetRules, Shown, Story
from pesten.server.app_state import APP_STATE, AppState, language
from pesten.server.errors import for_client
from pesten.server.limits import Bucket
from pesten.server.sockets import frames
from pesten.server.sockets.outbox import Outbox
from pesten.server.sockets.websocket import Websocket, handshake
from pesten.table.schedule.pacing import give_way
from pesten.table.table import Table
from pesten.table.updates.presence import Guest

_MESSAGES_AT_ONCE: Final = 16
_BYTES_PER_TOKEN: Final = 1000  # a large message counts as many small ones
_RULES_MILLISECONDS = 250  # the most that reading a rule file takes


async def table_socket(request: web.Request) -> web.StreamResponse:
    state, response = request.app[APP_STATE], handshake(request)
    if state.draining:
        raise Denied(503, "server.draining")
    # A browser cannot read why a handshake failed, so all further refusals come over the socket.
    address, code = state.address(request), read_code(request.match_info["code"])
    await response.prepare(request)
    state.sockets.serve(
        code, _Session(state, Websocket(request, state.limits), address, code, language(request))
    )
    return response


class _Session:
    """Implements `OpenSocket`."""

    def __init__(self, state: AppState, socket: Websocket, address: str, code: str | None, lang: str) -> None:
        self._state = state
        self._socket = socket
        self._address = address
        self._code = code
        self._lang = lang
        self._outbox = Outbox(socket, state.flusher, state.limits)
        self._messages = Bucket(state.limits.messages)
        self._busy = self._leaving = False
        self._probes = self._read = 0
        self._answered: Callable[[], None] | None = None

    async def run(self) -> None:
        state = self._state
        try:
            with state.limiter.connection(self._address):
                if hello := await self._hello():
                    async with state.table_for(self._address, self._code) as table:
                        await self._serve(table, hello)
        except Exception as error:
            self._refuse(error)
        finally:
            self._close_socket()
        await self._socket.closed()

    def close(self) -> None:
        self._leaving = True
        if not self._busy:  # or the command that is under way gets its answer first
            self._close_socket()

    def _close_socket(self) -> None:
        self._outbox.send()
        self._socket.close(frames.GOING_AWAY if self._leaving else frames.POLICY_VIOLATION)

    async def _hello(self) -> Hello | None:
        try:
            async with asyncio.timeout(self._state.limits.hello_seconds):
                data = await self._receive()
        except TimeoutError:
            raise Denied(408, "server.too-slow") from None
        if data is None:
            return None
        if isinstance(lang := read_envelope(data).lang, str):
            self._lang = language_among(lang)
        return structs.replace(read_hello(data), lang=self._lang)

    async def _serve(self, table: Table, hello: Hello) -> None:
        await give_way(table.is_heavy)
        # However many watch, there is room for a player to come back to their seat.
        room = self._state.limits.connections_per_table * (2 if table.has_seat_for(hello) else 1)
        if len(table.guests) >= room:
            raise Denied(429, "server.table-crowded")
        guest = await table.attach(hello, self._outbox.deliver, self._probe)
        self._answered = partial(table.answered, guest)
        try:
            while not self._leaving and (data := await self._receive()) is not None:
                self._busy = True
                try:
                    await self._act(table, guest, data)
                except Exception as error:
                    self._refuse(error, read_envelope(data).command_id)
                self._busy = False
                if not self._outbox.patient:
                    raise Denied(429, "server.too-many-messages")
        finally:
            self._answered = None
            table.detach(guest)

    def _probe(self) -> None:
        """Every websocket client answers a ping by itself, after all that it has sent so far."""
        self._probes += 1
        self._outbox.ping(b"%d" % self._probes)

    async def _act(self, table: Table, guest: Guest, data: str | bytes) -> None:
        request = read_request(data)
        if type(request) is Shown:
            table.shown(guest, request.seq)
            return
        if type(request) is Hello:
            raise Denied(400, "server.hello-twice")
        state, kind, began = self._state, type(request), time.monotonic()
        if kind is SetRules or kind is HeadStart:
            cost = _RULES_MILLISECONDS if kind is SetRules else _RULES_MILLISECONDS / 10
            state.limiter.rule_work(self._address).borrow(cost)
        elif kind is Story:
            state.limiter.record(self._address)
        answer = await table.handle(guest, request)
        state.metrics.command(request, answer, time.monotonic() - began)
        if kind is Delete:
            state.tables.check(table.code)

    async def _receive(self) -> str | bytes | None:
        """The next message, no sooner than the sender's rate allows. None once the socket closes."""
        while (frame := await self._socket.receive()) is not None:
            kind, payload = frame
            if wait := self._messages.borrow(1 + len(payload) // _BYTES_PER_TOKEN):
                await asyncio.sleep(wait)
            self._read += 1
            if not self._read % _MESSAGES_AT_ONCE:  # those that have piled up come without a wait
                await asyncio.sleep(0)
            if kind == frames.TEXT:
                return self._text(payload)
            if kind == frames.BINARY:
                return payload
            if kind == frames.PONG and self._answered is not None and payload == b"%d" % self._probes:
                self._answered()
        return None

    def _text(self, message: bytes) -> str | None:
        try:
            return message.decode()
        except UnicodeDecodeError:
            self._socket.close(frames.NOT_TEXT)
            return None

    def _refuse(self, error: Exception, command_id: str | None = None) -> None:
        self._outbox.deliver(refusal(for_client(error), self._lang, command_id))
