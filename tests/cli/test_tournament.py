"""`pesten tournament` as a real process."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.lab.tournaments.classroom import bot, folder_with

COMMAND = [sys.executable, "-m", "pesten", "tournament", "--lang", "en"]
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and a POSIX shell's quoting")


def run(folder, *arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8", cwd=folder)


@pytest.mark.slow
def test_a_forfeit_comes_with_a_command_that_repeats_it(tmp_path):
    source = "import random\n" + bot("print('hm'); [0][random.random() < 0.05]")
    folder_with(tmp_path, {"class/it's $HOME.py": source})
    done = run(tmp_path, "class", "random", "--rounds", "6", "--seed", "1", "--json", "--html", "page.html")
    assert (done.returncode, done.stderr) == (0, "The page is in page.html\n")
    [fault] = [fault for entry in json.loads(done.stdout)["ranking"] for fault in entry["faults"]]
    again = run(tmp_path, *shlex.split(fault["command"])[2:]).stdout
    for part in (f"at move {fault['move']}: IndexError", f"hand: {fault['position']['hand']}\n", "  hm\n"):
        assert part in again
    assert "IndexError" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_page_cannot_overwrite_a_bot(tmp_path):
    refused = run(folder_with(tmp_path, {"a.py": bot()}), "--html", "a.py", "normal", "easy")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert (tmp_path / "a.py").read_text() == bot()


def test_ctrl_c_leaves_no_process_behind(tmp_path):
    """Not even one that the bot started. Each holds a pipe, which ends when the last of them is gone."""
    os.mkfifo(tmp_path / "alive")
    start = "subprocess.Popen(['sh', '-c', 'echo here; sleep 100'], stdout=pipe); time.sleep(100)"
    folder_with(tmp_path, {"a.py": "import subprocess, time\n" + bot(f"pipe = open('alive', 'w'); {start}")})
    with subprocess.Popen(
        [*COMMAND, "a.py", "random", "--move-seconds", "100", "--jobs", "1"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        with (tmp_path / "alive").open() as alive:
            assert alive.readline() == "here\n"
            process.send_signal(signal.SIGINT)
            assert alive.read() == ""
        assert process.stderr.read().startswith(b"Interrupted before")
    assert process.returncode == 130
