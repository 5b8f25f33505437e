"""LISTEN and NOTIFY between servers.

Every lapse has one remedy. A server that loses its connection, cannot hear itself or learns that it was
given up for silent takes a new name and starts over.
"""

import asyncio
import itertools
import logging
import secrets
from contextlib import suppress

from psycopg import sql

from pesten.store import Listener, StoreError
from pesten.store.postgres.address import Address, Connection
from pesten.store.postgres.reconnecting import PATIENCE, Reconnecting, cut_off_after

_BEAT_SECONDS = 1.0
_MISSED_BEATS = 3
_RETRY_SECONDS = 0.25
_NOTIFY = "SELECT pg_notify(pesten_channel(), signal) FROM unnest(%b::text[]) AS signal"

logger = logging.getLogger(__name__)


class PostgresPubSub:
    """Implements `PubSub`."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._mouth = Reconnecting(address)
        self._name = ""
        self._numbers = itertools.count()  # PostgreSQL folds equal signals of one transaction into one
        self._outgoing: list[str] = []
        self._has_more = asyncio.Event()
        self._listening = asyncio.Event()
        self._missed: dict[str, int] = {}  # beats, for each other server
        self._unheard = 0  # of our own beats
        self._fault: StoreError | None = None
        self._task: asyncio.Task[None] | None = None

    async def listen(self, listener: Listener) -> None:
        self._task = asyncio.create_task(self._keep_up(listener))
        await self._listening.wait()

    def say(self, code: str, note: str) -> None:
        self._signal("said", f"{code} {note}")

    def check(self) -> None:
        if self._fault is not None:
            raise self._fault.with_traceback(None)

    async def close(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
        if self._outgoing and self._fault is None:
            with suppress(StoreError):  # then the others notice the silence
                await self._mouth.run(_NOTIFY, [self._outgoing])
        await self._mouth.close()

    def _signal(self, kind: str, text: str = "") -> None:
        if self._fault is None:
            self._outgoing.append(f"{kind} {self._name} {next(self._numbers)} {text}")
            self._has_more.set()

    async def _keep_up(self, listener: Listener) -> None:
        while True:
            try:
                with self._address.faults():
                    async with await self._address.connect() as ear:
                        await self._converse(ear, listener)
            except StoreError as error:
                if self._fault is None:
                    logger.error("Lost touch with the database", extra={"cause": error.explain("en")})
                self._fault = error
            except Exception:  # a fault of ours must not leave this server deaf
                logger.exception("A notification was not handled")
            await asyncio.sleep(_RETRY_SECONDS)

    async def _converse(self, ear: Connection, listener: Listener) -> None:
        with cut_off_after(PATIENCE, ear):
            [(channel,)] = await (await ear.execute("SELECT pesten_channel()")).fetchall()
            await ear.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
        if self._fault is not None:
            logger.warning("In touch with the database again")
        self._name, self._fault = secrets.token_hex(4), None
        self._outgoing, self._missed, self._unheard = [], {}, 0
        self._listening.set()
        listener.start_over()
        tasks = [
            asyncio.create_task(work) for work in (self._hear(ear, listener), self._speak(), self._beat())
        ]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _beat(self) -> None:
        while self._unheard <= _MISSED_BEATS:
            self._unheard += 1
            self._signal("beat")
            await asyncio.sleep(_BEAT_SECONDS)
        raise TimeoutError("notifications do not arrive")

    async def _speak(self) -> None:
        while True:
            await self._has_more.wait()
            self._has_more.clear()
            signals, self._outgoing = self._outgoing, []
            await self._mouth.run(_NOTIFY, [signals])

    async def _hear(self, ear: Connection, listener: Listener) -> None:
        async for notice in ear.notifies():
            match notice.payload.split(" ", 4):
                case ["appended", code, seq] if seq.isdecimal():
                    listener.appended(code, int(seq))
                case ["silent", _, _, server] if server == self._name:
                    raise TimeoutError("the other servers heard nothing from this one")
                case ["silent", _, _, server]:
                    self._missed.pop(server, None)
                    listener.silent(server)
                case ["beat", server, *_] if server == self._name:
                    self._count_beat()
                case ["beat", server, *_]:
                    self._missed[server] = 0
                case ["said", server, _, code, note] if server != self._name:
                    self._missed[server] = 0
                    listener.said(server, code, note)

    def _count_beat(self) -> None:
        """Silence is measured in our own beats, so a stall of ours or of the database condemns nobody."""
        self._unheard = 0
        for server in self._missed:
            self._missed[server] += 1
            if self._missed[server] > _MISSED_BEATS:
                self._signal("silent", server)
