"""How long a class of simple bots takes over the default tournament. Not for Windows.

Run `python benchmarks/tournament.py`, with any further options of `pesten tournament`. Exits 1 if it takes
more than two minutes.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PESTEN = [sys.executable, "-m", "pesten"]
MOST_SECONDS = 120
BOT = """import random


class Bot:
    def choose(self, view):
        plays = [move for move in view.legal_moves if move.card]
        return {choice} if plays else view.legal_moves[0]
"""
CHOICES = [
    "random.choice(plays)",
    "max(plays, key=lambda move: (move.card.rank + {number}) % 14)",
    "max(plays, key=lambda move: sum(card.suit is move.card.suit for card in view.hand) + random.random())",
]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    options, others = parser.parse_known_args()
    subprocess.run([*PESTEN, "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(options.bots):
            choice = CHOICES[number % len(CHOICES)].format(number=number)
            (Path(folder) / f"student_{number:02}.py").write_text(BOT.format(choice=choice))
        load, began = os.getloadavg()[0], time.perf_counter()
        command = [*PESTEN, "tournament", folder, "--seed", "1", "--json", *others]
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        seconds = time.perf_counter() - began
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    forfeits = sum(standing["forfeits"] for standing in result["ranking"])
    print(f"{options.bots} bots, {result['rounds']:,} rounds, {forfeits} forfeits")
    print(f"{seconds:.1f} seconds, and {used.ru_utime + used.ru_stime:.1f} CPU-seconds in all processes")
    print(f"{os.cpu_count()} cores, with a load of {load:.1f} before and {os.getloadavg()[0]:.1f} after")
    return seconds < MOST_SECONDS and not forfeits


if __name__ == "__main__":
    sys.exit(not main())
