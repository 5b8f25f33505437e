"""How long "Where did I lose it?" takes at a real server, and how long another request waits meanwhile.

Run `python benchmarks/look_back.py`. Exits 1 if the median round of any rule set takes over ten seconds.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import aiohttp

from pesten import Match, load_rules, write_record
from pesten.bots.easy import Easy
from pesten.bots.normal import Normal
from pesten.bots.running import play_round
from pesten.engine.build import BUILD
from pesten.server.config import Config
from pesten.server.limits import Limits, Rate
from pesten.server.process.running import serving

MOST_SECONDS = 10


def record_of(rules: str, players: int, seed: int) -> str:
    """Seat 0 plays as `easy` does, so that there is something to find."""
    match = Match(load_rules(rules), [f"Seat {seat}" for seat in range(players)], seed=seed)
    play_round(match.deal(), [Easy(seed), *(Normal() for _ in range(players - 1))])
    return write_record(match)


async def analyse(session: aiohttp.ClientSession, record: str) -> tuple[list[float], dict]:
    """The seconds of each request, and the last answer."""
    seconds, progress = [], None
    while True:
        began, asked = time.perf_counter(), {"record": record, "seat": 0, "progress": progress}
        async with session.post("/api/records/analysis", json=asked, raise_for_status=True) as response:
            answer = await response.json()
        seconds.append(time.perf_counter() - began)
        if not (progress := answer["progress"]):
            return seconds, answer


async def longest_stall(work: asyncio.Future) -> float:
    """Of this event loop, which is that of the server's tables too."""
    stall = 0.0
    while not work.done():
        began = time.perf_counter()
        await asyncio.sleep(0.005)
        stall = max(stall, time.perf_counter() - began - 0.005)
    return stall


async def measure(presets: list[str], players: int, rounds: int) -> bool:
    records = {rules: [record_of(rules, players, seed) for seed in range(rounds)] for rules in presets}
    print(f"{BUILD}, {players} players, {rounds} rounds each. The first also starts the worker process.")
    print("rules         median s  longest s  longest request s  stall ms  margin  mistakes a round")
    quick = True
    with tempfile.TemporaryDirectory() as folder:
        setup = Config(Path(folder) / "tables.sqlite3", limits=Limits(record_work=Rate(10**9, 1)))
        async with serving(setup) as server, aiohttp.ClientSession(server.url) as session:
            for rules, texts in records.items():
                stall, results = 0.0, []
                for record in texts:
                    work = asyncio.ensure_future(analyse(session, record))
                    stall = max(stall, await longest_stall(work))
                    results.append(work.result())
                totals = [sum(seconds) for seconds, _ in results]
                request = max(max(seconds) for seconds, _ in results)
                margin = median(point["margin"] for _, answer in results for point in answer["points"][:-1])
                mistakes = sum(len(answer["mistakes"]) for _, answer in results) / rounds
                print(
                    f"{rules:13} {median(totals):8.1f} {max(totals):10.1f} {request:18.2f} "
                    f"{1000 * stall:9.0f} {margin:7.0f} {mistakes:17.1f}",
                    flush=True,
                )
                quick &= median(totals) <= MOST_SECONDS
    return quick


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["standaard", "extra", "kroeg"])
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    sys.exit(0 if asyncio.run(measure(options.rules, options.players, options.rounds)) else 1)
