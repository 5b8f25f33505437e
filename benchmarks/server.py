"""What a move costs the server, with storage on, beside the first release and a bare relay. All on loopback.

    python -m benchmarks.server [--tables N] [--seconds S] [--turns N] [--release FOLDER]

Speed is moves per CPU-second of the server's process, all threads included. The relay answers each message
with one of the first release's size to all four sockets, and does nothing else. They take turns under the
same load. The first release comes from git, and is compiled into FOLDER if today's engine is. Needs Linux.
"""

import argparse
import asyncio
import io
import random
import secrets
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import aiohttp
import msgspec
from aiohttp import web

from benchmarks.crowd import PLAYERS, TEXT, Party, encode
from benchmarks.load import LIMITS, cpu_seconds
from pesten.engine.build import COMPILED
from pesten.lab.open_files import allow_open_files
from pesten.protocol.codes import SOCKET_PATH
from pesten.server.process.gc import short_collections
from pesten.server.process.running import new_event_loop
from tests.released.first_release import COMMIT, git
from tests.server.rig import Server

RELAYED = encode("x" * 815)  # 817 bytes, as the first release's mean update


async def serve_relay() -> None:
    rooms: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)

    async def relay(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        room = rooms[request.match_info["code"]]
        room.append(socket)
        async for _ in socket:
            for other in room:
                await other.send_frame(RELAYED, TEXT)
        return socket

    app = web.Application()
    app.router.add_get(SOCKET_PATH, relay)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    with short_collections():
        await asyncio.to_thread(sys.stdin.read)  # so that it cannot outlive the benchmark
    await runner.cleanup()


@contextmanager
def relay_process() -> Iterator[tuple[int, str]]:
    command = [sys.executable, "-m", "benchmarks.server", "--relay"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process.pid, process.stdout.readline().strip()


def first_release(folder: Path) -> Path:
    """What to put on the path."""
    if not (folder / "src").exists():
        with tarfile.open(fileobj=io.BytesIO(git("archive", COMMIT, "src", "scripts"))) as files:
            files.extractall(folder)
    if COMPILED and not (folder / "compiled").exists():
        subprocess.run([sys.executable, folder / "scripts/compile.py", folder / "compiled"], check=True)
    return folder / ("compiled" if COMPILED else "src")


class AtRelay:
    def __init__(self, sockets: list[aiohttp.ClientWebSocketResponse]) -> None:
        self.sockets = sockets

    @classmethod
    async def seated(cls, session: aiohttp.ClientSession, url: str) -> "AtRelay":
        path = SOCKET_PATH.format(code=secrets.token_hex(6))
        return cls([await session.ws_connect(url + path) for _ in range(PLAYERS)])

    async def move(self) -> None:
        command = {"id": secrets.token_urlsafe(9), "type": "play", "move": "7H!", "step": 100_001}
        await random.choice(self.sockets).send_frame(encode(command), TEXT)
        for socket in self.sockets:
            msgspec.json.decode((await socket.receive()).data.encode())

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class Side(NamedTuple):
    name: str
    pid: int
    tables: list[Party] | list[AtRelay]


async def moves_per_cpu_second(side: Side, seconds: float) -> float:
    """At each table one move at a time, made as soon as all four seats have seen the last."""

    async def play(players: Party | AtRelay) -> int:
        moves = 0
        while time.monotonic() < start + seconds:
            await players.move()
            moves += 1
        return moves

    cpu, start = cpu_seconds(side.pid), time.monotonic()
    return sum(await asyncio.gather(*map(play, side.tables))) / (cpu_seconds(side.pid) - cpu)


def update_size(side: Side) -> int:
    players = [player for party in side.tables if isinstance(party, Party) for player in party.players]
    updates = sum(player.updates for player in players)
    return sum(player.update_bytes for player in players) // updates if updates else len(RELAYED)


async def measure(options: argparse.Namespace, stack: ExitStack, session: aiohttp.ClientSession) -> None:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    released = {"PYTHONPATH": str(first_release(options.release or folder))}
    sides = []
    for name, variables, changes in (
        ("first release", released, False),
        ("whole updates", {}, False),
        ("only changes", {}, True),
    ):
        server = stack.enter_context(Server(folder / name, variables={"PESTEN_LIMIT": LIMITS} | variables))
        seating = (Party.seated(session, server.url, changes=changes) for _ in range(options.tables))
        sides.append(Side(name, server.process.pid, await asyncio.gather(*seating)))
    pid, url = stack.enter_context(relay_process())
    sides.append(Side("bare relay", pid, [await AtRelay.seated(session, url) for _ in range(options.tables)]))

    _, *turns = [
        [await moves_per_cpu_second(side, options.seconds) for side in sides]
        for _ in range(1 + options.turns)
    ]
    await asyncio.gather(*(players.leave() for side in sides for players in side.tables))
    print(f"{options.tables} tables of {PLAYERS}, medians of {options.turns} turns")
    print(f"{'':14}moves/CPU-s  bytes  of the relay  times the first release")
    for at, side in enumerate(sides):
        times = sorted(turn[at] / turn[0] for turn in turns)
        speed, share = median(turn[at] for turn in turns), median(turn[at] / turn[-1] for turn in turns)
        spread = f"{median(times):.2f} ({times[0]:.2f} to {times[-1]:.2f})"
        print(f"{side.name:14}{speed:>11,.0f}{update_size(side):>7}{share:>14.2f}  {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=2, help="the length of a turn")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument(
        "--release", type=Path, metavar="FOLDER", help="keeps the first release for next time"
    )
    parser.add_argument("--relay", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    allow_open_files(5 * PLAYERS * options.tables + 100)

    async def run() -> None:
        with ExitStack() as stack:
            async with (
                asyncio.timeout(900 + 4 * options.turns * options.seconds),
                aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
            ):
                await measure(options, stack, session)

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(serve_relay() if options.relay else run())


if __name__ == "__main__":
    main()
