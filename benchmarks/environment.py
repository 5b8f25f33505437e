"""Random play in the PettingZoo environment beside RLCard's UNO, in steps per CPU-second.

    python benchmarks/environment.py [--rlcard-python PYTHON]
    python scripts/compile.py FOLDER && PYTHONPATH=FOLDER python benchmarks/environment.py

Each step has an observation, the legal actions and a random one of them, and resets are in the time. Pesten
is `pesten.env.env()` with its wrapper, in the manual's loop. The steps by which agents leave a finished
round are in the time but not in the count. RLCard (`pip install rlcard`) lists its legal actions, and is not
made to turn them into a mask.
"""

import argparse
import random
import subprocess
import sys
import time
from statistics import median

import pesten
from pesten.engine.build import BUILD

RLCARD = """
import random, sys, time, rlcard

seed, least = map(int, sys.argv[1:])
env, choice = rlcard.make("uno", {"seed": seed}), random.Random(seed).choice
steps, start = 0, time.process_time()
while steps < least:
    state, _ = env.reset()
    while not env.is_over():
        state, _ = env.step(choice(list(state["legal_actions"])))
        steps += 1
print(steps / (time.process_time() - start))
"""


def rlcard_speed(python: str, seed: int, least: int) -> float:
    done = subprocess.run([python, "-c", RLCARD, str(seed), str(least)], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{python} could not run RLCard: install rlcard there, or give --rlcard-python")
    return float(done.stdout)


def pesten_speed(env, seed: int, least: int, by_space: bool) -> float:
    choice = random.Random(seed).choice
    env.reset(seed=seed)
    steps, start = 0, time.process_time()
    while steps < least:
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
                continue
            mask = observation["action_mask"]
            env.step(env.action_space(agent).sample(mask) if by_space else choice(mask.nonzero()[0]))
            steps += 1
    return steps / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the environment beside RLCard's UNO.")
    parser.add_argument("--rlcard-python", default=sys.executable, help="a Python that has rlcard")
    parser.add_argument("--rules", default="standaard")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--batches", type=int, default=9)
    parser.add_argument("--steps", type=int, default=30_000, help="in a batch")
    options = parser.parse_args()
    if min(options.batches, options.steps) < 1:
        parser.error("--batches and --steps must be at least 1")
    try:
        env = pesten.env.env(options.rules, options.players)
    except pesten.PestenError as error:
        parser.error(str(error))
    ways = {
        "RLCard's UNO, random.choice": lambda seed: rlcard_speed(options.rlcard_python, seed, options.steps),
        "Pesten, random.choice": lambda seed: pesten_speed(env, seed, options.steps, by_space=False),
        "Pesten, action_space.sample": lambda seed: pesten_speed(env, seed, options.steps, by_space=True),
    }
    # In turn, so that a busy moment on the machine slows all alike.
    batches = [[measure(seed) for measure in ways.values()] for seed in range(options.batches)]
    print(f"{options.rules} with {options.players} players, {BUILD}")
    print(f"Steps per CPU-second: median of {options.batches} batches, the range, and the ratio to RLCard")
    columns = list(zip(*batches, strict=True))
    for name, speeds in zip(ways, columns, strict=True):
        spread = f"({min(speeds):,.0f} to {max(speeds):,.0f})"
        print(f"  {name:30}{median(speeds):9,.0f}  {spread:22}{median(speeds) / median(columns[0]):.2f}")


if __name__ == "__main__":
    main()
