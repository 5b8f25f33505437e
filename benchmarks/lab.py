"""The lab's memory as a run grows, and how soon the editor's "is it still fun?" answers. Not for Windows.

Run `python benchmarks/lab.py memory` or `python benchmarks/lab.py fun`. Exits 1 if a limit is passed.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PESTEN = [sys.executable, "-m", "pesten"]
MOST_MEGABYTES = 150
MOST_SECONDS = 2
PLAYABLE = {
    "standaard": 'extends = "standaard"',
    "endless rounds": 'packs = 8\nhand_size = 40\n[cards.x]\ncards = "any"\neffects = ["draw 9"]',
    "1,600 effects a card": "".join(
        f'[cards.r{rule}]\ncards = "any"\neffects = {json.dumps(["reveal everyone"] * 8)}\n'
        for rule in range(200)
    ),
}


def memory(sizes: list[int]) -> bool:
    print(f"{'rounds':>10} {'MB, largest process':>20} {'decisions a CPU-second':>23}")
    peaks = []
    for rounds in sizes:
        asked = ["--bots", "random,random,random,random", "--rounds", str(rounds), "--seed", "1", "--json"]
        with subprocess.Popen([*PESTEN, "simulate", *asked], stdout=subprocess.PIPE) as process:
            report = json.load(process.stdout)
            peak = os.wait4(process.pid, 0)[2].ru_maxrss  # of the command or any of its workers
        peaks.append(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
        print(
            f"{rounds:10,} {peaks[-1]:20.1f} {report['decisions'] / report['cpu_seconds']:23,.0f}", flush=True
        )
    return max(peaks) < MOST_MEGABYTES


async def fun() -> bool:
    """The first question also starts the process. The server shares this event loop, whose delay is shown."""
    # Not at the top: a child's peak memory starts from that of its parent, so that has to stay small.
    import aiohttp
    from rule_files import FILES

    from pesten.server.config import Config
    from pesten.server.limits import Limits, Rate
    from pesten.server.process.running import serving

    print(f"{'rules':28} {'seconds':>8} {'rounds':>7} {'longest stall, ms':>18}")
    files, slowest = PLAYABLE | {name: make() for name, make in FILES.items()}, 0.0
    with tempfile.TemporaryDirectory() as folder:
        setup = Config(Path(folder) / "tables.sqlite3", limits=Limits(fun_checks=Rate(len(files), 1)))
        async with serving(setup) as server, aiohttp.ClientSession(server.url) as session:
            for name, text in files.items():
                began, stall = time.perf_counter(), 0.0
                asking = asyncio.ensure_future(session.post("/api/rules/fun", json={"text": text}))
                while not asking.done():
                    before = time.perf_counter()
                    await asyncio.sleep(0.005)
                    stall = max(stall, time.perf_counter() - before - 0.005)
                answer, seconds = await asking.result().json(), time.perf_counter() - began
                slowest = max(slowest, seconds)
                rounds, reason = answer.get("rounds", ""), answer.get("reason", "")
                print(f"{name:28} {seconds:8.2f} {rounds:7} {stall * 1000:18.1f} {reason}", flush=True)
    return slowest < MOST_SECONDS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["memory", "fun"])
    parser.add_argument("--rounds", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    options = parser.parse_args()
    subprocess.run([*PESTEN, "--version"], check=True)
    sys.exit(not (memory(options.rounds) if options.what == "memory" else asyncio.run(fun())))
