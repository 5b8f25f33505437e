"""How many decisions the engine makes per CPU-second, in random four-player play.

    python benchmarks/engine.py [--compiled] [--batches N]

The time includes dealing, the events, knocking and the random choice itself. Knocks do not count as
decisions.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pesten
from pesten.engine.build import BUILD

PLAYERS = 4
ROUNDS_A_BATCH = 100
IDLE_RULES = 190


def with_idle_rules() -> pesten.Rules:
    """The standard game, and rules for other table sizes or for jokers, which are not in its pack."""
    effects = ['"draw 1", "answer add"', '"reverse"', '"skip"', '{ reveal = "next" }', '"say Zing!"']
    text = 'extends = "standaard"\n'
    for number in range(IDLE_RULES):
        card = f"{number % 9 + 2}{'CDHS'[number % 4]}"
        where = [
            'cards = "joker"',
            f'cards = "{card}"\nif = "2 players"',
            f'cards = "{card}"\nif = "6+ players"',
        ]
        text += f"[cards.idle{number}]\n{where[number % 3]}\neffects = [{effects[number % 5]}]\n"
    return pesten.parse_rules(text)


def decisions_per_second(rules: pesten.Rules, batch: int) -> float:
    chance = random.Random(batch)
    decisions = 0
    start = time.process_time()
    for seed in range(batch * ROUNDS_A_BATCH, (batch + 1) * ROUNDS_A_BATCH):
        game = pesten.Round.deal(rules, PLAYERS, seed=seed)
        while not game.over:
            seat = game.turn
            game.apply(seat, chance.choice(game.legal_moves(seat)))
            decisions += 1
            if game.owes_knock(seat):
                game.apply(seat, "knock")
    return decisions / (time.process_time() - start)


def measure(batches: int) -> None:
    standard, padded = pesten.load_rules("standaard"), with_idle_rules()
    speeds, ratios = [], []
    # Both play the same games in turn, so that a busy moment on the machine slows both alike.
    for batch in range(batches):
        order = [standard, padded] if batch % 2 else [padded, standard]
        speed = {rules: decisions_per_second(rules, batch) for rules in order}
        speeds.append(speed[standard])
        ratios.append(speed[padded] / speed[standard])
    print(f"standaard, {PLAYERS} players, {BUILD}: median of {batches} batches of {ROUNDS_A_BATCH} rounds")
    print(f"  {median(speeds):,.0f} decisions per CPU-second ({min(speeds):,.0f} to {max(speeds):,.0f})")
    print(f"  {median(ratios):.0%} of that with {IDLE_RULES} more rules that are not in play")


def measure_compiled(batches: int) -> None:
    script = Path(__file__).resolve().parent.parent / "scripts" / "compile.py"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, script, folder], check=True)
        command = [sys.executable, __file__, f"--batches={batches}"]
        subprocess.run(command, env={**os.environ, "PYTHONPATH": folder}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the engine in random four-player play.")
    parser.add_argument("--compiled", action="store_true", help="compile a copy with mypyc and measure that")
    parser.add_argument("--batches", type=int, default=40, help=f"of {ROUNDS_A_BATCH} rounds each")
    options = parser.parse_args()
    if options.batches < 1:
        parser.error("--batches must be at least 1")
    (measure_compiled if options.compiled else measure)(options.batches)


if __name__ == "__main__":
    main()
