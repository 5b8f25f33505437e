"""Random four-player `standaard` beside OpenSpiel's `crazy_eights`, in decisions per CPU-second.

    python scripts/compile.py FOLDER
    PYTHONPATH=FOLDER python benchmarks/openspiel.py [--openspiel-python PYTHON]

Pesten is measured through `pesten simulate`, and OpenSpiel (`pip install open-spiel`) in its own C++
loop, with special cards and reshuffling on. Both times include dealing. Chance nodes and knocks do not
count as decisions.
"""

import argparse
import json
import subprocess
import sys
from statistics import median

from pesten.engine.build import BUILD, COMPILED

PLAYERS = 4

OPENSPIEL = """
import sys, time, pyspiel

players, batch, games = map(int, sys.argv[1:])
game = pyspiel.load_game("crazy_eights", {"players": players, "use_special_cards": True, "reshuffle": True})
bots = [pyspiel.make_uniform_random_bot(seat, batch * players + seat) for seat in range(players)]
decisions = seconds = 0
for seed in range(batch * games, (batch + 1) * games):
    start = time.process_time()
    state = game.new_initial_state()
    pyspiel.evaluate_bots(state, bots, seed)
    seconds += time.process_time() - start
    decisions += sum(step.player >= 0 for step in state.full_history())
print(decisions / seconds)
"""


def output_of(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def pesten_speed(batch: int, rounds: int) -> float:
    options = [f"--rounds={rounds}", f"--seed={batch}", "--skill-rounds=0", "--jobs=1", "--json"]
    bots = ",".join(["random"] * PLAYERS)
    report = json.loads(output_of(sys.executable, "-m", "pesten", "simulate", f"--bots={bots}", *options))
    return report["decisions"] / report["cpu_seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure random play beside OpenSpiel's.")
    parser.add_argument("--openspiel-python", default=sys.executable, help="a Python that has open-spiel")
    parser.add_argument("--batches", type=int, default=7, help="of a few million decisions each")
    options = parser.parse_args()
    if options.batches < 1:
        parser.error("--batches must be at least 1")
    ours, theirs = [], []
    # In turn, so that a busy moment on the machine slows both alike.
    for batch in range(options.batches):
        theirs.append(float(output_of(options.openspiel_python, "-c", OPENSPIEL, PLAYERS, batch, 3000)))
        ours.append(pesten_speed(batch, 30_000 if COMPILED else 2000))
    print(f"Decisions per CPU-second: median of {options.batches} batches, and the range")
    for name, speeds in [(f"Pesten, {BUILD}", ours), ("OpenSpiel", theirs)]:
        print(f"  {name:20}{median(speeds):12,.0f}  ({min(speeds):,.0f} to {max(speeds):,.0f})")
    print(f"  {median(ours) / median(theirs):.2f} times OpenSpiel's speed")


if __name__ == "__main__":
    main()
