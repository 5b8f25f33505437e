"""Learns the weights of `hard`'s instinct, and writes them to `src/pesten/bots/weights.py`.

    python scripts/learn_instinct.py

It plays three million seeded rounds against quick policies, which takes some minutes and a C compiler.
"""

import shutil
import sys
import tempfile
import textwrap
from pathlib import Path

import compile as compiling
import numpy as np

LEARNER = Path(__file__).with_name("instinct_learner.py")

STEPS = {2: 1000, 4: 550}  # by the number of players
STANDARD_ROUNDS = (800, 200)  # in a step, against `longest-suit` and against the others of a playout
OTHER_ROUNDS = (45, 105)  # of each other preset
HEAT = 8.0
STRIDE = 1.0  # by which a weight changes in a step at first


def build(folder: Path) -> int:
    shutil.copy(LEARNER, folder)
    compiling.HOT_MODULES.append(LEARNER.name)
    return compiling.compile_into(folder, "3")


def learn(players: int) -> list[list[int]]:
    """By RMSProp. It gives an average over the later steps, since each step alone is mostly luck."""
    from instinct_learner import Learner, no_slopes, take

    import pesten
    from pesten.bots.instinct import packed
    from pesten.bots.playout_policy import PlayoutPolicy
    from pesten.bots.traits import TRAITS, VALUES
    from pesten.engine.chance import seeded
    from pesten.engine.plan import orderly, plan_for
    from pesten.engine.playouts.policies import LongestSuitPolicy
    from pesten.rulefile import PRESETS

    weights, average, spread = np.zeros((3, TRAITS, VALUES))
    slopes = no_slopes()
    plans = {preset: orderly(plan_for(pesten.load_rules(preset), players)) for preset in PRESETS}
    learners = {preset: Learner(plan, slopes) for preset, plan in plans.items()}
    for step in range(1, STEPS[players] + 1):
        tables = packed(_rounded(weights))
        for preset, learner in learners.items():
            learner.tables, learner.heat = tables, HEAT
            mix = STANDARD_ROUNDS if preset == "standaard" else OTHER_ROUNDS
            for policy, rounds in zip((LongestSuitPolicy, PlayoutPolicy), mix, strict=True):
                others = [policy(learner.plan)] * (players - 1)
                learner.play(others, rounds, seeded("instinct", players, step, preset, rounds))
        slope = np.reshape(take(slopes), weights.shape)
        spread += (slope**2 - spread) * max(0.02, 1 / step)
        # The 2 and the shrinking keep the weights of rare traits near nought.
        weights += STRIDE * (1 - 0.9 * step / STEPS[players]) * slope / (np.sqrt(spread) + 2)
        weights *= 0.9997
        average += (weights - average) * min(1, 6 / step)
    return _rounded(average)


def source(duel: list[list[int]], crowd: list[list[int]]) -> str:
    head = '"""Written by `scripts/learn_instinct.py`: the tables for two players, and for more."""\n'
    return f'{head}\nDUEL = """\n{_text(duel)}\n"""\n\nCROWD = """\n{_text(crowd)}\n"""\n'


def _text(tables: list[list[int]]) -> str:
    return "\n|\n".join(textwrap.fill(" ".join(map(str, np.trim_zeros(table, "b"))), 110) for table in tables)


def _rounded(weights: np.ndarray) -> list[list[int]]:
    return weights.round().astype(int).tolist()


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        if failed := build(Path(folder)):
            return failed
        sys.path.insert(0, folder)
        (compiling.PACKAGE / "bots" / "weights.py").write_text(source(learn(2), learn(4)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
