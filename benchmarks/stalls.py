"""The worst delay of ordinary moves, while others ask the most that a server allows. All on loopback.

    python -m benchmarks.stalls [--postgres]

Ten tables each move twenty times a second, from a process of their own. A move's delay runs from sending it
until all four seats have it, so it includes the disk. Each kind of heavy work runs alone, and then all do.
"""

import argparse
import asyncio
import base64
import gc
import multiprocessing
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import count
from multiprocessing.connection import Connection
from typing import Any

import aiohttp
import msgspec

from benchmarks.crowd import TEXT, Party, decode, encode
from benchmarks.load import Site, hosted, spread
from benchmarks.old_tables import SECRETS, old_table
from pesten.protocol import VERSION
from pesten.protocol.codes import SOCKET_PATH, TABLES_PATH
from pesten.protocol.http import MAX_RECORD_BYTES
from pesten.rulefile.limits import MOST_CARD_RULES, MOST_EFFECTS
from pesten.server.process.running import new_event_loop
from pesten.table.rule_limits import MOST_EFFECTS_A_CARD

LIMITS = "messages=1000000:1000000 rule-work=1000000:1 record-work=1000000:1 idle-seconds=0.5"
TABLES = 10
BETWEEN_MOVES = 0.05
CARDS = [f"{rank}{suit}" for rank in (*range(2, 11), *"JQKA") for suit in "CDHS"]

_REVEALS = ", ".join(['{ reveal = "everyone", to = "everyone" }'] * MOST_EFFECTS)
HEAVY = "packs = 8\nhand_size = 30\n" + "".join(
    f'[cards.r{number}]\ncards = "any"\neffects = [{_REVEALS}]\n'
    for number in range(MOST_EFFECTS_A_CARD // MOST_EFFECTS)
)
ENDLESS = 'extends = "standaard"\n[cards.any]\neffects = [{ draw = 1, who = "self" }]'
_fresh = count()


def many_rules() -> str:
    """Other ones each time, so that no cache helps."""
    effects = ",".join(f"{{draw={n},if=top is {CARDS[n]}}}" for n in range(1, MOST_EFFECTS - 2))
    rules = (
        f"[cards.r{n}]\ncards={CARDS[n % len(CARDS)]}\neffects=[{effects}]\n" for n in range(MOST_CARD_RULES)
    )
    return f'name = "Nummer {next(_fresh)}"\n' + "".join(rules)


class HeavyWork:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.largest_update = 0
        self.slowest_sheet = 0.0

    async def prepare(self) -> None:
        session, url = self._site.session, self._site.url
        self._heavy = await Party.seated(session, url, seats=10, rules_text=HEAVY)
        self._endless = await old_table(self._site, ENDLESS, 1, lambda _, moves: moves == 7000)
        self._long = await old_table(
            self._site, 'extends = "standaard"', 1000, lambda table, _: table.round > 500
        )
        self._site.parties.append(self._heavy)
        self._record = await self._get(f"{TABLES_PATH}/{self._long}/record")
        self._round = (await self._get(f"{TABLES_PATH}/{self._long}/record?round=1")).decode()
        self._draft = (await self._post("/api/rules/open", text=many_rules()))["draft"]

    async def heavy_moves(self) -> None:
        """96 moves of ten players, each card of which shows all hands 128 times"""
        for _ in range(96):
            await self._heavy.move()

    async def rejoins(self) -> None:
        """100 rejoins at once, at that table and in a round of 7,000 moves from disk, and their stories"""
        hello = encode({"type": "hello", "version": VERSION, "secret": SECRETS[0]})
        seats = (self._heavy.code, self._heavy.players[0].hello), (self._endless, hello)
        await asyncio.gather(*(self._rejoin(*seat, not n) for seat in seats for n in range(50)))

    async def records(self) -> None:
        """Seven records, histories and spreadsheets at once of a match of 500 rounds"""
        parts = ("record", "history", "history.csv") * 7
        await asyncio.gather(*(self._get(f"{TABLES_PATH}/{self._long}/{part}") for part in parts))

    async def analyses(self) -> None:
        """That record opened as a file, and eight analyses"""
        file = base64.b64encode(self._record).decode()
        assert len(file) < MAX_RECORD_BYTES
        analyses = (self._post("/api/records/analysis", record=self._round, seat=n % 4) for n in range(8))
        await asyncio.gather(self._post("/api/records/open", file=file), *analyses)

    async def reviews(self) -> None:
        """Four reviews of 200 rules, with a game's sheet asked for meanwhile"""
        reviews = asyncio.gather(
            *(self._post("/api/rules/check", draft=self._draft, play=True) for _ in range(4))
        )
        while not reviews.done():
            began = time.monotonic()
            await self._post("/api/rules/describe", preset="populair")
            self.slowest_sheet = max(self.slowest_sheet, time.monotonic() - began)
            await asyncio.wait([reviews], timeout=0.1)
        await reviews

    async def proposals(self) -> None:
        """A table made with 200 rules, which plays by 200 others after a proposal"""
        party = await Party.seated(self._site.session, self._site.url, rules_text=many_rules())
        await party.players[0].do("stop")
        await party.players[0].do("rematch")
        await party.players[1].do("setrules", text=many_rules())
        await party.all_do("agree", rules_number=2)
        for _ in range(20):
            await party.move()
        await party.players[0].do("delete")
        await party.leave()

    async def _rejoin(self, code: str, hello: bytes, with_story: bool) -> None:
        address = self._site.url + SOCKET_PATH.format(code=code)
        async with self._site.session.ws_connect(address, max_msg_size=0) as socket:
            await socket.send_frame(hello, TEXT)
            update = await socket.receive_str()
            self.largest_update = max(self.largest_update, len(update))
            if with_story:
                await socket.send_frame(encode({"type": "story", "before": decode(update).earlier}), TEXT)
                while decode(await socket.receive_str()).type not in ("done", "refused"):
                    pass

    async def _get(self, path: str) -> bytes:
        async with self._site.session.get(self._site.url + path, raise_for_status=True) as response:
            return await response.read()

    async def _post(self, path: str, **fields: object) -> Any:
        async with self._site.session.post(self._site.url + path, data=encode(fields)) as response:
            body = await response.read()
        assert response.ok, body
        return msgspec.json.decode(body) if path.endswith("rules/open") else None


def ordinary_tables(url: str, pipe: Connection) -> None:
    """Answers each message with the delays since the one before, until it is sent False."""
    delays: list[float] = []

    async def play(party: Party, pause: float) -> None:
        await asyncio.sleep(pause)
        while True:
            began = time.monotonic()
            delays.append(await party.move() - began)
            await asyncio.sleep(BETWEEN_MOVES)

    async def run() -> None:
        async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as group:
            parties = [await Party.seated(session, url) for _ in range(TABLES)]
            tasks = [
                group.create_task(play(one, BETWEEN_MOVES * n / TABLES)) for n, one in enumerate(parties)
            ]
            gc.disable()  # or this process's pauses would count
            while await asyncio.to_thread(pipe.recv):
                await asyncio.sleep(0.2)  # for the moves that are under way
                pipe.send(delays)
                delays.clear()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*(party.leave() for party in parties))

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(run())


@contextmanager
def beside_ordinary_tables(url: str) -> Iterator[Connection]:
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    process = spawning.Process(target=ordinary_tables, args=(url, theirs), daemon=True)
    process.start()
    theirs.close()
    yield ours
    ours.send(False)
    process.join()


async def delays_beside(tables: Connection, *works: Callable[[], Awaitable[None]]) -> list[float]:
    await asyncio.gather(asyncio.sleep(3), *(work() for work in works))
    tables.send(True)
    return await asyncio.to_thread(tables.recv)


async def measure(postgres: bool) -> None:
    async with hosted(postgres, LIMITS) as site:
        heavy = HeavyWork(site)
        await heavy.prepare()
        works = (
            heavy.heavy_moves,
            heavy.rejoins,
            heavy.records,
            heavy.analyses,
            heavy.reviews,
            heavy.proposals,
        )
        with beside_ordinary_tables(site.url) as tables:
            await delays_beside(tables)  # while they sit down
            _, before = await site.used()
            print(f"Nothing else\n  {spread(await delays_beside(tables))}")
            for work in works:
                print(f"{work.__doc__}\n  {spread(await delays_beside(tables, work))}", flush=True)
            print(f"The largest rejoin had {heavy.largest_update / 1000:.0f} kB")
            print(f"The slowest sheet took {heavy.slowest_sheet * 1000:.0f} ms")
            print(f"All together\n  {spread(await delays_beside(tables, *works))}")
        print(f"The server went from {before:.0f} MB to {(await site.used())[1]:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true")
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(measure(parser.parse_args().postgres))
