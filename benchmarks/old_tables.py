"""Tables with a long past, played in this process so that no move waits for the disk."""

import asyncio
import random
from collections.abc import Callable
from typing import Any

import pesten
from benchmarks.crowd import PLAYERS
from benchmarks.load import Site
from pesten.protocol import VERSION, commands
from pesten.protocol.codes import new_code
from pesten.protocol.messages import Settings, Stage, TableInfo, Update
from pesten.store import Store
from pesten.store.opening import open_store
from pesten.table.table import Table

SECRETS = [f"the-secret-of-seat-number-{seat}" for seat in range(PLAYERS)]


class _InAHurry:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.appends: list[asyncio.Task[None]] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        self.appends.append(asyncio.create_task(self._store.append(code, after, entry, checkpoint)))
        if not after % 1000:
            await self.appends[-1]


async def old_table(site: Site, rules: str, rounds: int, until: Callable[[TableInfo, int], bool]) -> str:
    """The code of a table that has played random moves until it and their number are as wanted."""
    store = _InAHurry(await open_store(site.database_name))
    table = await Table.create(
        store, new_code(), pesten.parse_rules(rules), Settings(rounds, start_at=PLAYERS)
    )
    last: dict[int, Update] = {}
    guests = []
    for seat, secret in enumerate(SECRETS):

        def hear(message: object, seat: int = seat) -> None:
            if isinstance(message, Update):
                message.table = message.table or last[seat].table
                last[seat] = message

        guests.append(await table.attach(commands.Hello(VERSION, secret), hear))
        await table.handle(guests[seat], commands.Join(f"Speler {seat}"))
        await table.handle(guests[seat], commands.Agree(1))

    moves = 0
    while not until(info := last[0].table, moves):
        if info.stage is Stage.PLAYING:
            now = last[0].round
            move = random.choice(last[now.turn].hand.legal_moves) + "!"
            await table.handle(guests[now.turn], commands.Play(move, now.step))
            moves += 1
        elif info.stage is Stage.TIED:
            await table.handle(guests[0], commands.OneMore(info.round, wanted=False))
        else:
            word = commands.Ready(info.round) if info.stage is Stage.BETWEEN else commands.Rematch()
            for guest in guests:
                await table.handle(guest, word)
    await table.close()
    await asyncio.gather(*store.appends)
    await store.close()
    return table.code
