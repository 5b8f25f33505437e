"""Kills a server at random moments, and looks up every acknowledged move in its log. All on loopback.

    python -m benchmarks.kills [--postgres] [--times N]

Eight tables move as fast as they can, so a kill finds moves at every stage of being stored. Each server is
forked from a process that has done its imports, which would otherwise take most of the time.
"""

import argparse
import asyncio
import multiprocessing
import random
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import aiohttp

from benchmarks.crowd import Party, Player
from pesten.server.config import Config
from pesten.server.process.running import run
from pesten.store.opening import Database, database_named, open_store
from pesten.table.state.entries import decode_entry
from tests.hosting.parts import Postgres, free_port

TABLES = 8
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([run.__module__, Postgres.__module__, Party.__module__])


class Server:
    def __init__(self, database: Database) -> None:
        self._config = Config(database, port=free_port())
        self.url = f"http://127.0.0.1:{self._config.port}"

    def start(self) -> None:
        self._process = FORKS.Process(target=run, args=(self._config, id), daemon=True)
        self._process.start()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


async def until_all_hear_more(players: list[Player]) -> None:
    for player, updates in [(player, player.updates) for player in players]:
        while player.updates == updates:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def play_through_kills(server: Server, parties: list[Party], times: int) -> int:
    """Gives the number of commands that were under way at a kill."""
    players, going, under_way = [player for party in parties for player in party.players], True, 0

    async def play(party: Party) -> None:
        while going:
            await party.move()

    async with asyncio.TaskGroup() as group:
        for party in parties:
            group.create_task(play(party))
        for _ in range(times):
            if random.random() < 0.9:  # and otherwise it is still starting, or they are coming back
                await until_all_hear_more(players)
            await asyncio.sleep(random.uniform(0, 0.1))
            under_way += sum(player.unanswered is not None for player in players)
            server.kill()
            server.start()
        going = False
    return under_way


async def lost_and_doubled(database: Database, parties: list[Party]) -> tuple[int, int]:
    store, lost, doubled = await open_store(database), 0, 0
    for party in parties:
        entries = [decode_entry(data) for _, data in await store.read(party.code, after=0)]
        stored = Counter(entry.receipt[1] for entry in entries if entry.receipt and entry.moves)
        lost += sum(command not in stored for command in party.moves_done)
        doubled += stored.total() - len(stored)
    await store.close()
    return lost, doubled


async def measure(server: Server, database: Database, times: int) -> bool:
    Player.pause = (0.02, 0.08)
    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    async with asyncio.timeout(60 + 3 * times), aiohttp.ClientSession(connector=connector) as session:
        parties: list[Party] = []
        while len(parties) < TABLES:
            try:
                parties.append(await Party.seated(session, server.url))
            except aiohttp.ClientConnectorError:  # it is still starting
                await asyncio.sleep(0.1)
        under_way = await play_through_kills(server, parties, times)
        await asyncio.gather(*(party.leave() for party in parties))
    lost, doubled = await lost_and_doubled(database, parties)
    acknowledged = sum(party.acknowledged for party in parties)
    print(f"{times:,} kills, with {under_way:,} commands under way")
    print(f"Of {acknowledged:,} acknowledged moves, {lost} were lost and {doubled} doubled")
    return not lost and not doubled


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--times", type=int, default=1000)
    options = parser.parse_args()
    with ExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "tables.sqlite3")
        database = database_named(stack.enter_context(Postgres()).url()) if options.postgres else file
        server = Server(database)
        server.start()
        stack.callback(server.kill)
        return not asyncio.run(measure(server, database, options.times))


if __name__ == "__main__":
    raise SystemExit(main())
