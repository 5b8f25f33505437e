"""Thousands of players in one process: they read no more of an update than they need, and reconnect."""

import asyncio
import random
import secrets
import time
from contextlib import suppress

import aiohttp
import msgspec

from pesten.protocol import VERSION
from pesten.protocol.codes import SOCKET_PATH, TABLES_PATH

PLAYERS = 4
TEXT = aiohttp.WSMsgType.TEXT
encode = msgspec.json.encode


class Step(msgspec.Struct):
    step: int = 0


class Hand(msgspec.Struct):
    legal_moves: list[str] = []


class Stage(msgspec.Struct):
    stage: str
    round: int


class Heard(msgspec.Struct):
    type: str
    id: str | None = None
    seq: int = 0
    reason: str = ""
    earlier: int = 0
    table: Stage | None = None
    round: Step | None = None
    hand: Hand | None = None


decode = msgspec.json.Decoder(Heard).decode


class Player:
    pause = (0.05, 0.5)  # before it connects again

    def __init__(self, session: aiohttp.ClientSession, url: str, changes: bool) -> None:
        self.seen = Heard("update")
        self.updates = self.update_bytes = 0
        self.online = asyncio.Event()
        hello = {"type": "hello", "version": VERSION, "secret": secrets.token_hex(16)}
        self.hello = encode(hello | {"changes": True} if changes else hello)
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self.unanswered: bytes | None = None
        self._news = asyncio.Event()
        self._task = asyncio.create_task(self._keep_up(session, url))

    async def do(self, kind: str, **fields: object) -> int:
        """Gives the number of the entry that it made."""
        self.command_id = secrets.token_urlsafe(9)
        self.unanswered = encode({"type": kind, "id": self.command_id, **fields})
        if self._socket is not None:
            with suppress(aiohttp.ClientError, OSError):
                await self._socket.send_frame(self.unanswered, TEXT)
        while self.unanswered is not None:
            await self._wait()
        assert self._answer.type == "done", self._answer
        return self._answer.seq

    async def catch_up(self, seq: int) -> None:
        while self.seen.seq < seq:
            await self._wait()

    async def leave(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _wait(self) -> None:
        if self._task.done():
            self._task.result()
        self._news.clear()
        await self._news.wait()

    async def _keep_up(self, session: aiohttp.ClientSession, url: str) -> None:
        try:
            while True:
                with suppress(aiohttp.ClientError, OSError):
                    async with session.ws_connect(url, max_msg_size=0) as socket:
                        await socket.send_frame(self.hello, TEXT)
                        self._socket = socket
                        if self.unanswered is not None:
                            await socket.send_frame(self.unanswered, TEXT)
                        while (message := await socket.receive()).type is TEXT:
                            self._hear(message.data)
                self._socket = None
                self.online.clear()
                await asyncio.sleep(random.uniform(*self.pause))
        finally:
            self._news.set()

    def _hear(self, data: str) -> None:
        heard = decode(data)
        if heard.type == "changes":
            heard.hand = heard.hand or self.seen.hand
            heard.round = heard.round if heard.round and heard.round.step else self.seen.round
        if heard.type in ("update", "changes"):
            assert heard.seq >= self.seen.seq, "a move that was shown is gone"
            self.seen, self.table = heard, heard.table or self.table
            self.online.set()
            self.updates += 1
            self.update_bytes += len(data.encode())
        elif heard.id == self.command_id:
            self._answer, self.unanswered = heard, None
        self._news.set()


class Party:
    """The players of one table, who make random moves."""

    def __init__(self, code: str, players: list[Player]) -> None:
        self.code, self.players = code, players
        self.moves_done: list[str] = []  # the ids of those that were acknowledged

    @classmethod
    async def seated(
        cls,
        session: aiohttp.ClientSession,
        url: str,
        bots: tuple[str, ...] = (),
        changes: bool = True,
        seats: int = PLAYERS,
        **table: object,
    ) -> "Party":
        async with session.post(url + TABLES_PATH, json={"start_at": seats} | table) as response:
            code = (await response.json())["code"]
        socket = url + SOCKET_PATH.format(code=code)
        party = cls(code, [Player(session, socket, changes) for _ in range(seats - len(bots))])
        for number, player in enumerate(party.players, 1):
            await player.do("join", name=f"Speler {number}")
        for bot in bots:
            await party.players[0].do("addbot", bot=bot)
        await party.all_do("agree", rules_number=1)
        return party

    @property
    def acknowledged(self) -> int:
        return len(self.moves_done)

    @property
    def round(self) -> int:
        return self.players[0].table.round

    async def move(self) -> float:
        """Gives the time at which all had seen it. If it ends the round, the next one is dealt too."""
        mover = next(player for player in self.players if player.seen.hand.legal_moves)
        move = random.choice(mover.seen.hand.legal_moves) + "!"
        await self._catch_up(await mover.do("play", move=move, step=mover.seen.round.step))
        self.moves_done.append(mover.command_id)
        seen = time.monotonic()
        if mover.table.stage == "between":
            await self.all_do("ready", round=self.round)
        return seen

    async def all_do(self, kind: str, **fields: object) -> None:
        for player in self.players:
            await self._catch_up(await player.do(kind, **fields))

    async def leave(self) -> None:
        await asyncio.gather(*(player.leave() for player in self.players))

    async def _catch_up(self, seq: int) -> None:
        for player in self.players:
            await player.catch_up(seq)
