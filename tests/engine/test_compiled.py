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
from pesten.bots.hard import Hard
from pesten.engine import turns
from pesten.engine.playout import tally_rounds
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


def unpacked_wheel(folder, **variables):
    command = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(command, cwd=ROOT, env={**os.environ, **variables}, check=True)
    [wheel] = folder.glob("*.whl")
    shutil.unpack_archive(wheel, folder, "zip")
    return wheel.name


def test_without_a_c_compiler_the_wheel_is_plain_python(tmp_path):
    assert unpacked_wheel(tmp_path, PESTEN_BUILD="", CC=str(tmp_path / "no-compiler")).endswith(
        "none-any.whl"
    )
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    version = subprocess.check_output([sys.executable, "-m", "pesten", "--version"], env=environment)
    assert b"interpreted" in version


@pytest.mark.skipif(
    not (shutil.which(COMPILER) and HEADERS.exists()), reason="needs a C compiler and Python.h"
)
def test_the_compiled_engine_plays_the_same_games_from_the_same_seeds(tmp_path):
    # Optimising is most of the build's time, and changes nothing that this test looks at.
    assert "none-any" not in unpacked_wheel(tmp_path, PESTEN_BUILD="compiled", PESTEN_OPTIMISE="0")
    compiled, interpreted = play_with(tmp_path), play_with(ROOT / "src")
    assert (compiled[0], interpreted[0]) == ("False", "True")
    assert compiled[1:] == interpreted[1:]
    assert len(compiled) == 1 + 6 * 5 + 4
