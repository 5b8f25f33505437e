"""A connection to a table on a server, which mends itself."""

import asyncio
import random
from contextlib import suppress

import aiohttp
import msgspec

from pesten.client.connection import Connection, Moment
from pesten.client.links import CannotJoin, Link
from pesten.errors import PestenError
from pesten.language.catalogue import Words
from pesten.protocol import VERSION
from pesten.protocol.codes import TABLES_PATH
from pesten.protocol.commands import AnyCommand, Hello, Shown
from pesten.protocol.http import MAX_MESSAGE_BYTES, Invitation
from pesten.protocol.messages import Answer, AnyMessage, Changes, Refused, Update

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_OPENING_SECONDS = 15
_HEARTBEAT_SECONDS = 10
_LARGEST_UPDATE = 64 * 1024 * 1024
_FINAL = ("server.no-table", "server.table-damaged", "server.version")
_NETWORK = (aiohttp.ClientError, OSError)  # a TimeoutError is an OSError

_decode = msgspec.json.Decoder(AnyMessage).decode
_encode = msgspec.json.Encoder().encode


class TurnedAway(CannotJoin):
    """The server's own refusal, in its own words."""

    def __init__(self, refused: Refused) -> None:
        super().__init__("client.refused", message=refused.text)
        self.refused = refused


async def new_table(server: Link, lang: str) -> tuple[Link, str]:
    """Where we reach a new table, and the link at which others do."""
    timeout = aiohttp.ClientTimeout(_OPENING_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, headers={"Accept-Language": lang}) as session,
            session.post(server.url(TABLES_PATH), allow_redirects=False) as response,
        ):
            body = await response.read()
        if not response.ok:
            raise TurnedAway(msgspec.json.decode(body, type=Refused))
        invitation = msgspec.json.decode(body, type=Invitation)
    except (*_NETWORK, msgspec.DecodeError, UnicodeError) as error:
        raise _unreachable(server, error) from error
    return Link(server.server, Link.parse(invitation.link).code), invitation.link


async def connect(link: Link, secret: str | None, lang: str, clock: bool = True) -> "RemoteConnection":
    """Raises `CannotJoin` if this first attempt fails. After that, it never stops trying."""
    connection = RemoteConnection(link, Hello(VERSION, secret, lang, clock, changes=True))
    await connection.start()
    return connection


class RemoteConnection(Connection):
    def __init__(self, link: Link, hello: Hello) -> None:
        super().__init__()
        self._link = link
        self._hello = hello
        self._session = aiohttp.ClientSession(headers={"Accept-Language": hello.lang})
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Answer | PestenError]]] = {}
        self._outgoing: asyncio.Queue[bytes] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None
        self._end: PestenError | None = None

    async def start(self) -> None:
        try:
            socket = await self._open()
        except BaseException as error:
            await self._session.close()
            if isinstance(error, _NETWORK):
                raise _unreachable(self._link, error) from error
            raise
        self._task = asyncio.create_task(self._keep_up(socket))

    def shown(self, moment: Moment) -> None:
        if self.now.online:
            self._outgoing.put_nowait(_encode(Shown(moment.seq)))

    async def close(self) -> None:
        self._give_up(CannotJoin("client.closed"))
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._session.close()

    async def _exchange(self, command: AnyCommand) -> Answer:
        if self._end is not None:
            raise self._end
        try:
            data = _encode(command)
        except UnicodeError as error:  # a terminal passes on bytes that are not text
            return self._refuse(command, "server.malformed", detail=str(error))
        # The server could not say which command it refused, and we would send it again for ever.
        if len(data) > MAX_MESSAGE_BYTES:
            return self._refuse(command, "server.too-large", most=MAX_MESSAGE_BYTES // 1024)
        if command.id not in self._unanswered:
            self._unanswered[command.id] = data, asyncio.get_running_loop().create_future()
            self._outgoing.put_nowait(data)
        answer = await asyncio.shield(self._unanswered[command.id][1])
        if isinstance(answer, PestenError):
            raise answer
        return answer

    def _refuse(self, command: AnyCommand, reason: str, **values: object) -> Refused:
        return Refused(command.id, reason, Words(self._hello.lang)(reason, **values))

    async def _open(self) -> aiohttp.ClientWebSocketResponse:
        """A socket on which the first update has come."""
        try:
            return await self._greet(self._hello)
        except TurnedAway as error:
            if error.refused.reason != "server.malformed":
                raise
        return await self._greet(msgspec.structs.replace(self._hello, changes=False))  # the first release's

    async def _greet(self, hello: Hello) -> aiohttp.ClientWebSocketResponse:
        async with asyncio.timeout(_OPENING_SECONDS):
            socket = await self._session.ws_connect(
                self._link.socket,
                heartbeat=_HEARTBEAT_SECONDS,
                max_msg_size=_LARGEST_UPDATE,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
            )
            try:
                await socket.send_frame(_encode(hello), aiohttp.WSMsgType.TEXT)
                first = await _receive(socket)
                if isinstance(first, Refused):
                    raise TurnedAway(first)
                if not isinstance(first, Update):
                    raise ConnectionResetError
                self._learn(first)
            except BaseException:
                await socket.close()
                raise
        return socket

    async def _keep_up(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        try:
            while True:
                await self._converse(socket)
                socket = await self._reopen()
        except PestenError as error:
            self._give_up(error)

    async def _converse(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        # In their first order and with their first ids, so that each still has one effect.
        self._outgoing = asyncio.Queue()
        for data, _ in self._unanswered.values():
            self._outgoing.put_nowait(data)
        writer = asyncio.create_task(self._write(socket))
        try:
            while (message := await _receive(socket)) is not None:
                if isinstance(message, Update | Changes):
                    self._learn(message)
                elif message.id in self._unanswered:
                    self._unanswered.pop(message.id)[1].set_result(message)
            self._went_offline()
        finally:
            writer.cancel()
            await socket.close()

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(*_NETWORK):  # the reader notices too
            while True:
                await socket.send_frame(await self._outgoing.get(), aiohttp.WSMsgType.TEXT)

    async def _reopen(self) -> aiohttp.ClientWebSocketResponse:
        pause = _FIRST_PAUSE
        while True:
            # At random, so that not all clients of a restarted server come back in the same instant.
            await asyncio.sleep(random.uniform(pause / 2, pause))
            pause = min(pause * 1.5, _LONGEST_PAUSE)
            try:
                return await self._open()
            except TurnedAway as error:
                if error.refused.reason in _FINAL:
                    raise
            except _NETWORK:
                pass

    def _learn(self, update: Update | Changes) -> None:
        try:
            self._take(update)
        except Exception as error:  # such as an event or a rule that is newer than this program
            raise CannotJoin("client.not-understood") from error

    def _give_up(self, error: PestenError) -> None:
        if self._end is None:
            self._end = error
            self._failed(error)
            for _, answer in self._unanswered.values():
                answer.set_result(error)
            self._unanswered.clear()


async def _receive(socket: aiohttp.ClientWebSocketResponse) -> AnyMessage | None:
    """None once the socket is closed."""
    try:
        kind, data, _ = await socket.receive()
    except _NETWORK:
        return None
    if kind is not aiohttp.WSMsgType.TEXT:
        return None
    try:
        message: AnyMessage = _decode(data)
    except msgspec.DecodeError as error:
        raise CannotJoin("client.not-understood") from error
    return message


def _unreachable(link: Link, error: Exception) -> CannotJoin:
    server = link.url("")
    if isinstance(error, aiohttp.ClientSSLError):
        return CannotJoin("client.not-secure", server=server)
    if isinstance(error, aiohttp.ClientResponseError | msgspec.DecodeError | UnicodeError):
        return CannotJoin("client.not-pesten", server=server)
    return CannotJoin("client.unreachable", server=server)
