"""What a move and a table cost the server, with storage on. Everything stays on loopback.

    python -m benchmarks.server [--tables N] [--seconds S] [--turns N] [--profile FILE]

Speed is moves per CPU-second of the server's process, all threads included. The yardstick is a bare aiohttp
relay, which answers each message with one of the same size as Pesten's updates to all four sockets, and does
nothing else. The two take turns under the same load. Needs Linux or macOS.
"""

import argparse
import asyncio
import cProfile
import gc
import random
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from statistics import median
from typing import NamedTuple

import aiohttp
import msgspec
from aiohttp import web

from benchmarks.crowd import PLAYERS, TEXT, Party, encode
from pesten.protocol.codes import SOCKET_PATH
from pesten.server.limits import Limits, Rate
from pesten.server.process.gc import short_collections
from pesten.server.process.running import Config, new_event_loop, serving
from pesten.table.table import Table

IDLE_SECONDS = 1
MOVES_BEFORE_WEIGHING = 60


# The two servers, each in a process of its own that says what it has used whenever it is asked.


@asynccontextmanager
async def pesten_server() -> AsyncIterator[str]:
    # All of the load comes from one address.
    limits = Limits(new_tables=Rate(1e6, 1), connections_per_address=20_000, idle_seconds=IDLE_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        async with serving(Config(Path(folder, "tables.sqlite3"), limits=limits)) as running:
            yield running.url


@asynccontextmanager
async def relay_server() -> AsyncIterator[str]:
    rooms: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)

    async def relay(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        room, payload = rooms[request.match_info["code"]], encode("x" * (int(request.query["size"]) - 2))
        room.append(socket)
        async for _ in socket:
            for other in room:
                await other.send_frame(payload, TEXT)
        return socket

    app = web.Application()
    app.router.add_get(SOCKET_PATH, relay)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


async def serve(kind: str) -> None:
    async with pesten_server() if kind == "pesten" else relay_server() as url:
        print(url, flush=True)
        with short_collections():
            while question := (await asyncio.to_thread(sys.stdin.readline)).strip():
                if question == "cpu":
                    print(time.process_time(), flush=True)
                elif question == "peak kB":
                    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
                    print(peak / 1000 if sys.platform == "darwin" else peak * 1.024, flush=True)
                else:
                    gc.collect()
                    print(sum(type(thing) is Table for thing in gc.get_objects()), flush=True)


class Child:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.url = process.stdout.readline().strip()

    def ask(self, question: str) -> float:
        print(question, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())


@contextmanager
def started(kind: str, profile: str | None = None) -> Iterator[Child]:
    """The child stops when its input closes, so it cannot outlive this process."""
    command = [
        sys.executable,
        "-m",
        "benchmarks.server",
        "--serve",
        kind,
        *(["--profile", profile] if profile else []),
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Child(process)


# The load: at each table one move at a time, made as soon as all four seats have seen the last.


class AtRelay:
    def __init__(self, sockets: list[aiohttp.ClientWebSocketResponse]) -> None:
        self.sockets = sockets

    @classmethod
    async def seated(cls, session: aiohttp.ClientSession, url: str, size: int) -> "AtRelay":
        path = SOCKET_PATH.format(code=secrets.token_hex(6))
        return cls([await session.ws_connect(f"{url}{path}?size={size}") for _ in range(PLAYERS)])

    async def move(self) -> None:
        command = {"id": secrets.token_urlsafe(9), "type": "play", "move": "7H!", "step": 100_001}
        await random.choice(self.sockets).send_frame(encode(command), TEXT)
        for socket in self.sockets:
            msgspec.json.decode((await socket.receive()).data.encode())

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class Turn(NamedTuple):
    per_cpu_second: float
    per_second: float


async def load(server: Child, tables: list[Party] | list[AtRelay], seconds: float) -> Turn:
    async def play(players: Party | AtRelay) -> int:
        moves = 0
        while time.monotonic() < start + seconds:
            await players.move()
            moves += 1
        return moves

    cpu, start = server.ask("cpu"), time.monotonic()
    moves = sum(await asyncio.gather(*map(play, tables)))
    return Turn(moves / (server.ask("cpu") - cpu), moves / (time.monotonic() - start))


async def measure_speed(session: aiohttp.ClientSession, options: argparse.Namespace) -> None:
    with started("pesten", options.profile) as pesten, started("relay") as relay:
        ours = await asyncio.gather(*(Party.seated(session, pesten.url) for _ in range(options.tables)))
        everyone = [player for party in ours for player in party.players]
        for player in everyone:
            player.updates = player.update_bytes = 0
        await load(pesten, ours, options.seconds)  # warms up, and shows how large an update is
        size = sum(player.update_bytes for player in everyone) // sum(player.updates for player in everyone)
        bare = await asyncio.gather(*(AtRelay.seated(session, relay.url, size) for _ in ours))
        await load(relay, bare, 1)
        turns = [
            (await load(pesten, ours, options.seconds), await load(relay, bare, options.seconds))
            for _ in range(options.turns)
        ]
        await asyncio.gather(*(players.leave() for players in (*ours, *bare)))

    print(f"{options.tables} tables of {PLAYERS}, updates of {size} bytes, median of {options.turns} turns")
    for name, side in zip(("Pesten", "bare relay"), zip(*turns, strict=True), strict=True):
        per_cpu_second, per_second = map(median, zip(*side, strict=True))
        print(f"  {name:<11}{per_cpu_second:>8,.0f} moves per CPU-second, {per_second:,.0f} per second")
    ratios = [one.per_cpu_second / other.per_cpu_second for one, other in turns]
    print(f"  ratio      {median(ratios):>8.2f} (from {min(ratios):.2f} to {max(ratios):.2f}; target 0.50)")


async def measure_memory(session: aiohttp.ClientSession, count: int) -> None:
    async def played_table() -> Party:
        players = await Party.seated(session, pesten.url)
        for _ in range(MOVES_BEFORE_WEIGHING):
            await players.move()
        return players

    async def wave(tables: int) -> tuple[float, float]:
        """The growth of the process's peak for each table, and how many stay once everyone has left."""
        before = pesten.ask("peak kB")
        playing = await asyncio.gather(*(played_table() for _ in range(tables)))
        grown = pesten.ask("peak kB") - before
        await asyncio.gather(*(players.leave() for players in playing))
        await asyncio.sleep(IDLE_SECONDS + 1)
        return grown / tables, pesten.ask("tables")

    with started("pesten") as pesten:
        await wave(2)
        (each, left), (next_each, _) = await wave(count), await wave(count)
    print(f"{count} tables with their connections, after {MOVES_BEFORE_WEIGHING} moves each")
    print(f"  {each:.0f} kB a table (target 200 kB)")
    print(f"  {left:.0f} still in memory once idle, and {count} new ones add {next_each:.0f} kB each")


async def measure(options: argparse.Namespace) -> None:
    async with (
        asyncio.timeout(300 + 2 * options.turns * options.seconds),
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
    ):
        await measure_speed(session, options)
        if not options.profile:
            await measure_memory(session, 2 * options.tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=2, help="the length of a turn")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--profile", metavar="FILE", help="write the server's profile, for pstats")
    parser.add_argument("--serve", choices=("pesten", "relay"), help=argparse.SUPPRESS)
    options = parser.parse_args()
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2 * PLAYERS * options.tables + 100), most))

    profiling = cProfile.Profile() if options.serve and options.profile else nullcontext()
    with asyncio.Runner(loop_factory=new_event_loop) as runner, profiling as profile:
        runner.run(serve(options.serve) if options.serve else measure(options))
    if profile:
        profile.dump_stats(options.profile)


if __name__ == "__main__":
    main()
