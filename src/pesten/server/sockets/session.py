"""One websocket: a Hello, and then commands for one table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import structs

from pesten.api.errors import Denied, language_among, refusal
from pesten.api.reading import read_envelope, read_hello, read_request
from pesten.protocol.codes import read_code
from pesten.protocol.commands import Delete, HeadStart, Hello, SetRules, Shown, Story
from pesten.protocol.http import MAX_MESSAGE_BYTES
from pesten.server.app_state import APP_STATE, language
from pesten.server.errors import for_client
from pesten.server.limits import Bucket
from pesten.server.sockets.outbox import Outbox
from pesten.table.schedule.pacing import give_way
from pesten.table.table import Table
from pesten.table.updates.presence import Guest

_CLOSING_SECONDS = 2
_MESSAGES_AT_ONCE = 16
_BYTES_PER_TOKEN = 1000  # a large message counts as many small ones
_RULES_MILLISECONDS = 250  # the most that reading a rule file takes


async def table_socket(request: web.Request) -> web.WebSocketResponse:
    state = request.app[APP_STATE]
    socket = web.WebSocketResponse(
        compress=False,  # it would halve the moves that a server can handle
        autoping=False,  # so that pings count as messages too
        heartbeat=state.limits.heartbeat_seconds,
        timeout=_CLOSING_SECONDS,
        # Up to this size a message is read, so that it can be refused in words. Beyond it, 1009 closes.
        max_msg_size=4 * MAX_MESSAGE_BYTES,
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise Denied(400, "server.not-a-websocket")
    if state.draining:
        raise Denied(503, "server.draining")
    # A browser cannot read why a handshake failed, so all further refusals come over the socket.
    await socket.prepare(request)
    session = _Session(request, socket, Outbox(socket, transport, state.flusher, state.limits))
    try:
        with state.sockets.holding(read_code(request.match_info["code"]), session):
            await session.run()
    finally:
        if transport.get_write_buffer_size():
            # Closing would wait for ever for a client that does not read.
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, transport.abort)
    return socket


class _Session:
    """Implements `OpenSocket`."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse, outbox: Outbox) -> None:
        self._request = request
        self._state = request.app[APP_STATE]
        self._socket = socket
        self._outbox = outbox
        self._messages = Bucket(self._state.limits.messages)
        self._lang = language(request)
        self._busy = self._leaving = False
        self._probes = self._read = 0
        self._answered: Callable[[], None] | None = None

    async def run(self) -> None:
        state = self._state
        try:
            with state.limiter.connection(state.address(self._request)):
                if hello := await self._hello():
                    async with state.table(self._request) as table:
                        await self._serve(table, hello)
        except Exception as error:
            self._refuse(error)
        await self._close_socket()

    async def close(self) -> None:
        self._leaving = True
        if not self._busy:  # or the command that is under way gets its answer first
            await self._close_socket()

    async def _close_socket(self) -> None:
        self._state.flusher.send_all()
        code = WSCloseCode.GOING_AWAY if self._leaving else WSCloseCode.POLICY_VIOLATION
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._socket.close(code=code, drain=False)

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
        if isinstance(request, Shown):
            table.shown(guest, request.seq)
        elif isinstance(request, Hello):
            raise Denied(400, "server.hello-twice")
        else:
            state, began = self._state, time.monotonic()
            if isinstance(request, (SetRules, HeadStart)):
                cost = _RULES_MILLISECONDS if isinstance(request, SetRules) else _RULES_MILLISECONDS / 10
                state.limiter.rule_work(state.address(self._request)).borrow(cost)
            elif isinstance(request, Story):
                state.limiter.record(state.address(self._request))
            answer = await table.handle(guest, request)
            state.metrics.command(request, answer, time.monotonic() - began)
            if isinstance(request, Delete):
                state.tables.check(table.code)

    async def _receive(self) -> str | bytes | None:
        """The next message, no sooner than the sender's rate allows. None once the socket closes."""
        while True:
            kind, data, _ = await self._socket.receive()
            if kind not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                return None
            if wait := self._messages.borrow(1 + len(data) // _BYTES_PER_TOKEN):
                await asyncio.sleep(wait)
            self._read += 1
            if not self._read % _MESSAGES_AT_ONCE:  # those that have piled up come without a wait
                await asyncio.sleep(0)
            if kind is WSMsgType.PING:
                with suppress(ConnectionError):
                    await self._socket.pong(data)
            elif kind is not WSMsgType.PONG:
                message: str | bytes = data
                return message
            elif self._answered is not None and data == b"%d" % self._probes:
                self._answered()

    def _refuse(self, error: Exception, command_id: str | None = None) -> None:
        self._outbox.deliver(refusal(for_client(error), self._lang, command_id))
