"""Thousands of tables on one server with SQLite, or on two with PostgreSQL behind nginx. All on loopback.

    python -m benchmarks.load {tables,rounds,restarts} [--postgres] [--tables N] [--seconds S]

tables    A tenth of the tables, then all, each moving every three seconds; then 50 more of `hard` bots.
rounds    Tables that play a hundred rounds as fast as they can.
restarts  Twenty kills and then twenty SIGTERMs under load, and how soon the tables play on.

A move's delay runs from when it was due until all four seats have it, so the load's own lateness counts too.
The servers say what they have used through their metrics, which needs Linux.
"""

import argparse
import asyncio
import gc
import random
import resource
import signal
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from statistics import quantiles

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.crowd import PLAYERS, Party
from pesten.lab.open_files import allow_open_files
from pesten.protocol.codes import TABLES_PATH
from pesten.server.process.gc import short_collections
from pesten.server.process.running import new_event_loop
from pesten.store.opening import database_named
from tests.hosting.parts import Nginx, Postgres, free_port
from tests.server.rig import Server

EVERY = 3.0
HARD_TABLES = 50
ROUNDS = 100
SEATED_AT_ONCE = 25
LONGEST_RUN = 3000
SPARE_FILES = 200
# All of the load comes from one address.
LIMITS = "new-tables=1000000:1 wrong-codes=1000000:1 connections=100000 connections-per-address=100000"


class Site:
    def __init__(self, stack: ExitStack, session: aiohttp.ClientSession, postgres: bool, limits: str) -> None:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        variables = {"PESTEN_LIMIT": f"{LIMITS} {limits}"}
        self.database = stack.enter_context(Postgres()) if postgres else None
        if self.database:
            variables["PESTEN_DB"] = self.database.url()
        self._metrics = [free_port() for _ in range(2 if postgres else 1)]
        self.servers = [
            stack.enter_context(Server(folder / str(port), "--metrics-port", port, variables=variables))
            for port in self._metrics
        ]
        ports = [server.port for server in self.servers]
        self._proxy = stack.enter_context(Nginx(folder / "nginx", ports)) if postgres else None
        self.url = (self._proxy or self.servers[0]).url
        self.database_name = database_named(self.database.url() if self.database else str(self.servers[0].db))
        self.session = session
        self.parties: list[Party] = []

    async def used(self) -> tuple[float, float]:
        """The CPU-seconds and megabytes of the servers together."""
        seconds = memory = 0.0
        for port in self._metrics:
            async with self.session.get(f"http://127.0.0.1:{port}/metrics") as response:
                families = text_string_to_metric_families(await response.text())
            values = {sample.name: sample.value for family in families for sample in family.samples}
            seconds += values["process_cpu_seconds_total"]
            memory += values["process_resident_memory_bytes"] / 1e6
        return seconds, memory

    def used_around(self) -> list[float]:
        """The CPU-seconds of PostgreSQL and of nginx, and the bytes in the database."""
        if self.database is None or self._proxy is None:
            return []
        pids = self.database.run("SELECT pid FROM pg_stat_activity WHERE application_name = 'pesten'")
        [(size,)] = self.database.run("SELECT pg_database_size(current_database())")
        return [sum(cpu_seconds(pid) for (pid,) in pids), cpu_seconds(self._proxy.process.pid), size]

    async def seat(self, count: int, bots: tuple[str, ...] = ()) -> list[Party]:
        door = asyncio.Semaphore(SEATED_AT_ONCE)

        async def one() -> Party:
            async with door:
                self.parties.append(party := await Party.seated(self.session, self.url, bots))
                # Into mid-round, where a table is larger than after the deal.
                for _ in range(0 if bots else random.randrange(40)):
                    await party.move()
                return party

        return await asyncio.gather(*(one() for _ in range(count)))

    async def moves_at(self, party: Party) -> int:
        async with self.session.get(f"{self.url}{TABLES_PATH}/{party.code}") as response:
            return (await response.json())["moves"]


def cpu_seconds(pid: int) -> float:
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


@asynccontextmanager
async def hosted(postgres: bool, limits: str = "") -> AsyncIterator[Site]:
    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    with ExitStack() as stack:
        async with asyncio.timeout(LONGEST_RUN), aiohttp.ClientSession(connector=connector) as session:
            site = Site(stack, session, postgres, limits)
            try:
                yield site
            finally:
                await asyncio.gather(*(party.leave() for party in site.parties))
                print(*(server.log.read_text() for server in site.servers), sep="", end="")


async def delays_during(parties: list[Party], work: Callable[[], Awaitable[None]]) -> list[float]:
    delays: list[float] = []
    going = True

    async def play(party: Party) -> None:
        due = time.monotonic() + random.uniform(0, EVERY)
        while await asyncio.sleep(due - time.monotonic(), True) and going:
            delays.append(await party.move() - due)
            due += EVERY

    async with asyncio.TaskGroup() as group:
        for party in parties:
            group.create_task(play(party))
        await work()
        going = False
    return delays


def spread(delays: list[float]) -> str:
    cuts = quantiles(delays, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.1f} ms, 99% {cuts[98] * 1000:.1f} ms, worst {max(delays) * 1000:.0f} ms"


async def fill(site: Site, count: int, watched: Party) -> list[Party]:
    """Meanwhile one table keeps moving, to show any pause of the server."""
    seating, delays = asyncio.ensure_future(site.seat(count)), []
    while not seating.done():
        began = time.monotonic()
        delays.append(await watched.move() - began)
        await asyncio.sleep(0.01)
    print(f"While {count:,} tables sit down: {spread(delays)}")
    return await seating


async def tables(site: Site, options: argparse.Namespace) -> None:
    async def measure(name: str, parties: list[Party]) -> None:
        around, (before, _) = site.used_around(), await site.used()
        delays = await delays_during(parties, lambda: asyncio.sleep(options.seconds))
        after, memory = await site.used()
        print(f"{name}: {len(delays):,} moves, {spread(delays)}")
        each = (memory - empty) / len(site.parties) * 1000
        print(
            f"  {(after - before) / len(delays) * 1e6:.0f} µs a move, {memory:.0f} MB, {each:.0f} kB a table"
        )
        if around:
            database, proxy, size = (
                (b - a) / len(delays) for a, b in zip(around, site.used_around(), strict=True)
            )
            print(f"  PostgreSQL {database * 1e6:.0f} µs and {size:.0f} bytes, nginx {proxy * 1e6:.0f} µs")

    parties = await site.seat(5)  # what is made once belongs to no table
    _, empty = await site.used()
    for count in (options.tables // 10, options.tables):
        parties += await fill(site, count - len(parties), parties[0])
        await measure(f"{count:,} tables", parties)

    thinking = await site.seat(HARD_TABLES, bots=("hard",) * 3)
    for party in thinking:
        await party.all_do("configure", pace=0, rounds=1000)
        await party.all_do("standin", member=1)
    await measure(f"{len(parties):,} tables beside {HARD_TABLES} of hard bots", parties)
    print(f"  the tables of bots made {sum([await site.moves_at(party) for party in thinking]):,} moves")


async def rounds(site: Site, options: argparse.Namespace) -> None:
    async def play_through(party: Party, number: int) -> None:
        while party.round <= number:
            await party.move()

    parties, first = await site.seat(options.tables), 1
    for last in (1, 10, ROUNDS - 10, ROUNDS - 1, ROUNDS):
        (before, _), moves = await site.used(), sum(party.acknowledged for party in parties)
        await asyncio.gather(*(play_through(party, last) for party in parties))
        (after, memory), moves = await site.used(), sum(party.acknowledged for party in parties) - moves
        cost = (after - before) / moves * 1e6
        print(f"Rounds {first}-{last}: {moves:,} moves, {cost:.0f} µs each, {memory:.1f} MB")
        first = last + 1


async def restarts(site: Site, options: argparse.Namespace) -> None:
    async def stop_in_turn(how: signal.Signals) -> None:
        for number in range(times):
            await asyncio.sleep(EVERY)
            server = site.servers[number % len(site.servers)]
            server.process.send_signal(how)
            await asyncio.to_thread(server.process.wait)
            await server.restart()
            for player in (player for party in parties for player in party.players):
                await player.online.wait()  # so that each stop's delays are its own

    parties, times = await site.seat(options.tables), options.times
    for how in (signal.SIGKILL, signal.SIGTERM):
        delays = await delays_during(parties, lambda how=how: stop_in_turn(how))
        print(f"{len(parties):,} tables, {times} times {how.name}: {len(delays):,} moves, {spread(delays)}")
        stored = [await site.moves_at(party) for party in parties]
        wrong = sum(moves != party.acknowledged for moves, party in zip(stored, parties, strict=True))
        acknowledged = sum(party.acknowledged for party in parties)
        print(f"  {acknowledged:,} acknowledged so far, {sum(stored):,} stored, {wrong} tables differ")
        if wrong:
            raise SystemExit(1)


SCENES = {"tables": (tables, 5000), "rounds": (rounds, 30), "restarts": (restarts, 500)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scene", choices=SCENES)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int)
    parser.add_argument("--seconds", type=float, default=45, help="of each measurement in `tables`")
    parser.add_argument("--times", type=int, default=20, help="that a server is stopped")
    options = parser.parse_args()
    scene, usual = SCENES[options.scene]
    options.tables = options.tables or usual
    allow_open_files(10 * options.tables + 1000)  # nginx inherits it, and needs two for each player
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if options.tables > (most := (allowed - SPARE_FILES) // PLAYERS):
        parser.error(f"a process may open {allowed:,} files here, which is enough for --tables {most}")

    async def run() -> None:
        async with hosted(options.postgres) as site:
            # Pauses of the load would count as delay. Only reconnecting makes enough garbage to need them.
            gc.disable()
            with short_collections() if scene is restarts else nullcontext():
                await scene(site, options)

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(run())


if __name__ == "__main__":
    main()
