import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMPILER = (sysconfig.get_config_var("CC") or "cl").split()[0]
HEADERS = Path(sysconfig.get_path("include"), "Python.h")

# Prints the kind of build, and then a digest of all that happened in a round of each preset.
PLAY = """
import hashlib, pickle, random
import pesten
from pesten.engine import turns
from tests.engine.checker import check_round
from tests.strategies import PRESETS

print(turns.__file__.endswith(".py"))
for preset in PRESETS:
    for players in (2, 3, 6):
        game = check_round(pesten.load_rules(preset), players, seed=players, closeness=0.03)
        view = game.view(0)
        assert pickle.loads(pickle.dumps(view)) == view == pickle.loads(pickle.dumps(game)).view(0)
        story = repr((game.moves, game.shuffles, view, view.history, game.result))
        print(preset, players, hashlib.sha256(story.encode()).hexdigest())
"""


def play_with(package_folder):
    path = os.pathsep.join([str(package_folder), str(ROOT)])
    done = subprocess.run(
        [sys.executable, "-c", PLAY], env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.skipif(
    not (shutil.which(COMPILER) and HEADERS.exists()), reason="needs a C compiler and Python.h"
)
def test_the_compiled_engine_plays_the_same_games_from_the_same_seeds(tmp_path):
    # Optimising is most of the build's time, and changes nothing that this test looks at.
    command = [sys.executable, ROOT / "scripts" / "compile.py", tmp_path, "--optimise=0"]
    subprocess.run(command, check=True)
    compiled, interpreted = play_with(tmp_path), play_with(ROOT / "src")
    assert (compiled[0], interpreted[0]) == ("False", "True")
    assert compiled[1:] == interpreted[1:]
    assert len(compiled) == 1 + 6 * 3
