"""./run and Pesten.command, on a package of one module, with stand-ins for the installer and the compiler."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60  # seconds; only a failing test waits this long

GAME = """
import json, os, sys
print(json.dumps([__file__, sys.argv[1:], os.environ.get("PESTEN_LAN"), os.getcwd()]), flush=True)
if "stay" in sys.argv:
    sys.stdin.read()
sys.exit(int(os.environ.get("STATUS", 0)))
"""
INSTALLER = """#!/bin/sh
echo "$*" >> "$NOTES/installs"
while [ -e "$NOTES/hold-install" ]; do sleep 0.02; done
"""
COMPILER = """
import os, shutil, sys, time
from pathlib import Path

def missing_tool():
    return os.environ.get("MISSING")

if __name__ == "__main__":
    notes = Path(os.environ["NOTES"])
    shutil.copytree(Path(__file__).parents[1] / "src", sys.argv[1], dirs_exist_ok=True)
    with (notes / "compiles").open("a") as file:
        print(os.getpgrp(), os.nice(0), file=file)
    while (notes / "hold-compile").exists():
        time.sleep(0.02)
    if "BROKEN" in os.environ:
        Path(sys.argv[1], "pesten", "__init__.py").write_text("raise ImportError('no such symbol')")
    sys.exit(os.environ.get("FAILURE"))
"""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def program(path, text):
    path.write_text(text)
    path.chmod(0o755)


class Clone:
    def __init__(self, notes):
        self.notes, self.root, self.tools = notes, notes / "Oma's spel é", notes / "bin"
        for name in ("scripts", "requirements"):
            shutil.copytree(ROOT / name, self.root / name)
        for name in ("run", "Pesten.command", "pyproject.toml"):
            shutil.copy(ROOT / name, self.root)
        (self.root / "scripts" / "compile.py").write_text(COMPILER)
        # With its session's share turned down too, a build would starve beside the other tests.
        builder = self.root / "scripts" / "compiled_copy.py"
        builder.write_text(builder.read_text().replace("/proc/self/autogroup", str(notes / "share")))
        (self.root / "src" / "pesten").mkdir(parents=True)
        (self.root / "src" / "pesten" / "__main__.py").write_text(GAME)
        self.edit()
        self.tools.mkdir()
        program(self.tools / "uv", INSTALLER)
        (self.tools / "python3").symlink_to(Path(sys.executable).resolve())
        for name in ("sh", "dirname", "sleep"):
            (self.tools / name).symlink_to(shutil.which(name))

    def start(self, *arguments, launcher="run", **variables):
        variables |= {"PATH": str(self.tools), "NOTES": str(self.notes), "PIP_NO_INDEX": "1"}
        return subprocess.Popen(
            [self.root / launcher, *arguments],
            cwd=self.notes,
            env=variables,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )

    def run(self, *arguments, **options):
        return finish(self.start(*arguments, **options))

    def is_compiled(self, **variables):
        status, output, errors = self.run(**variables)
        assert status == 0, errors
        return not Path(json.loads(output)[0]).is_relative_to(self.root / "src")

    def edit(self):
        with (self.root / "src" / "pesten" / "__init__.py").open("a") as file:
            file.write("\n")

    def noted(self, name):
        return (self.notes / name).read_text().splitlines() if (self.notes / name).exists() else []

    def await_compile(self, number):
        """Until that one has begun, and no draft is left."""
        eventually(lambda: len(self.noted("compiles")) >= number)
        eventually(lambda: not any(self.root.glob("build/compiled/draft-*")))


def finish(process):
    output, errors = process.communicate("", PATIENCE)
    return process.returncode, output, errors


@pytest.fixture
def clone(tmp_path):
    yield Clone(tmp_path)
    for hold in tmp_path.glob("hold-*"):
        hold.unlink()


def test_the_game_starts_before_the_compiler_ends_and_is_compiled_at_a_later_start(clone):
    (clone.notes / "hold-compile").touch()
    assert not clone.is_compiled()
    eventually(lambda: clone.noted("compiles"))
    assert not clone.is_compiled()
    (clone.notes / "hold-compile").unlink()
    clone.await_compile(1)
    assert clone.is_compiled()
    assert not clone.is_compiled(PESTEN_BUILD="interpreted")
    assert [line.split()[1] for line in clone.noted("compiles")] == ["19"]


def test_after_an_edit_the_old_copy_is_not_used_and_stays_until_its_game_ends(clone):
    game = clone.start("stay", PESTEN_BUILD="compiled")
    old = Path(json.loads(game.stdout.readline())[0])
    clone.edit()
    assert not clone.is_compiled(MISSING="cc")
    assert clone.is_compiled(PESTEN_BUILD="compiled")
    assert old.exists()
    finish(game)
    clone.edit()
    assert clone.is_compiled(PESTEN_BUILD="compiled")
    assert len(list(clone.root.glob("build/compiled/*"))) == 1


def test_a_copy_is_dropped_if_the_source_changes_while_it_is_built(clone):
    (clone.notes / "hold-compile").touch()
    clone.run()
    eventually(lambda: clone.noted("compiles"))
    clone.edit()
    (clone.notes / "hold-compile").unlink()
    clone.await_compile(1)
    assert not any(clone.root.glob("build/compiled/*"))


@pytest.mark.parametrize("fault", ["FAILURE", "BROKEN"])
def test_a_failed_compile_is_not_tried_again_until_its_log_is_deleted(clone, fault):
    status, _, errors = clone.run(PESTEN_BUILD="compiled", **{fault: "no such symbol"})
    assert (status, "no such symbol" in errors) == (1, True)
    assert not clone.is_compiled()
    assert not clone.is_compiled()
    assert len(clone.noted("compiles")) == 1
    [log] = clone.root.glob("build/compiled/*")
    log.unlink()
    clone.run()
    clone.await_compile(2)
    assert clone.is_compiled()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_the_compile_outlives_ctrl_c_and_a_closed_window(clone, stop):
    (clone.notes / "hold-compile").touch()
    game = clone.start("stay")
    game.stdout.readline()
    eventually(lambda: clone.noted("compiles"))
    os.killpg(game.pid, stop)
    finish(game)
    (clone.notes / "hold-compile").unlink()
    clone.await_compile(1)
    assert clone.is_compiled()


def test_a_compile_that_was_killed_is_begun_again(clone):
    (clone.notes / "hold-compile").touch()
    clone.run()
    eventually(lambda: clone.noted("compiles"))
    os.killpg(int(clone.noted("compiles")[0].split()[0]), signal.SIGKILL)
    (clone.notes / "hold-compile").unlink()
    eventually(clone.is_compiled)
    clone.await_compile(2)


def test_two_first_runs_at_once_install_once(clone):
    games = [clone.start(MISSING="cc") for _ in range(2)]
    assert [finish(game)[0] for game in games] == [0, 0]
    assert len(clone.noted("installs")) == 2  # the libraries, and Pesten
    assert not (clone.root / "build" / "compiled").exists()


def test_a_set_up_that_ctrl_c_stopped_is_done_again(clone):
    (clone.notes / "hold-install").touch()
    game = clone.start(MISSING="cc")
    eventually(lambda: clone.noted("installs"))
    os.killpg(game.pid, signal.SIGINT)
    status, _, errors = finish(game)
    assert (status, "Traceback" in errors) == (130, False)
    (clone.notes / "hold-install").unlink()
    assert not clone.is_compiled(MISSING="cc")
    assert len(clone.noted("installs")) == 3


def test_a_set_up_that_fails_says_what_it_takes(clone):
    program(clone.tools / "uv", "#!/bin/sh\nexit 1")
    status, output, errors = clone.run()
    assert (status, output, "takes the internet" in errors) == (1, "", True)


def test_a_moved_folder_is_set_up_again_and_keeps_its_compiled_copy(clone):
    clone.run(PESTEN_BUILD="compiled")
    clone.root = clone.root.rename(clone.notes / "elsewhere")
    assert clone.is_compiled()
    assert (len(clone.noted("installs")), len(clone.noted("compiles"))) == (4, 1)


@pytest.mark.parametrize(
    ("launcher", "arguments", "lan"),
    [("run", [], None), ("Pesten.command", ["a b", "", "*"], None), ("Pesten.command", [], "1")],
)
def test_only_a_double_click_opens_up_to_the_home_network(clone, launcher, arguments, lan):
    status, output, errors = clone.run(*arguments, launcher=launcher, MISSING="cc", STATUS="3")
    assert (status, json.loads(output)[1:]) == (3, [arguments, lan, str(clone.notes)])
    assert ("Press Enter" in errors) == bool(lan)


def test_without_a_new_python_it_says_where_to_get_one(clone):
    (clone.tools / "python3").unlink()
    program(clone.tools / "python", "#!/bin/sh\nexit 1")
    status, _, errors = clone.run(launcher="Pesten.command")
    assert (status, errors.count("https://www.python.org/downloads/")) == (1, 2)
