"""This needs a compiled copy in PYTHONPATH, as in CI. `python scripts/compile.py FOLDER` makes one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pesten
from pesten.engine.build import COMPILED
from tests.strategies import PRESETS

ROOT = Path(__file__).resolve().parents[2]

# Prints the kind of build, and then a digest of all that happened in a round of each preset.
PLAY = """
import hashlib, pickle, random
import pesten
from pesten.bots.hard import Hard
from pesten.engine.build import BUILD
from pesten.engine.playouts.playout import tally_rounds
from tests.engine.checker import check_round
from tests.strategies import PRESETS

print(BUILD)
for preset in PRESETS:
    for players in (2, 3, 6):
        game = check_round(pesten.load_rules(preset), players, seed=players, closeness=0.03)
        view = game.view(0)
        assert pickle.loads(pickle.dumps(view)) == view == pickle.loads(pickle.dumps(game)).view(0)
        story = repr((game.moves, game.shuffles, view, view.history, game.result))
        print(preset, players, hashlib.sha256(story.encode()).hexdigest())
    rules = pesten.load_rules(preset)
    print(tally_rounds(rules, ["random", "longest-suit", "random"], 1, 2**40, 20))
    game = pesten.Round.deal(rules, 3, seed=1)
    pesten.play_round(game, [Hard(1, playouts=6), pesten.load_bot("easy", 1), pesten.load_bot("normal")])
    print(game.moves)
for ask in (game.legal_moves, game.owes_knock, game.view, lambda seat: game.apply(seat, "draw")):
    try:
        ask(10**30)
    except pesten.PestenError as error:
        print(error.reason)
"""


def play_with(package_folder):
    path = os.pathsep.join([str(package_folder), str(ROOT)])
    done = subprocess.run(
        [sys.executable, "-c", PLAY], env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.skipif(not COMPILED, reason="needs the compiled engine")
def test_the_compiled_engine_plays_the_same_games_from_the_same_seeds():
    compiled, interpreted = play_with(Path(pesten.__file__).parents[1]), play_with(ROOT / "src")
    assert (compiled[0], interpreted[0]) == ("compiled", "interpreted")
    assert compiled[1:] == interpreted[1:]
    assert len(compiled) == 1 + len(PRESETS) * 5 + 4
