"""`pesten simulate` and `pesten compare` as real processes."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

COMMAND = [sys.executable, "-m", "pesten"]
SIMULATE = ["simulate", "--lang", "en", "--seed", "1", "--skill-rounds", "4"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups and pseudo-terminals")


@pytest.fixture
def pesten(tmp_path):
    def run(*arguments):
        return subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8", cwd=tmp_path)

    return run


@pytest.mark.slow
def test_the_json_is_the_same_for_any_number_of_jobs(pesten):
    asked = [*SIMULATE, "--bots", "random,normal", "--rounds", "60", "--json", "--jobs"]
    runs = [pesten(*asked, jobs) for jobs in "13"]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 2
    one, three = (json.loads(run.stdout) for run in runs)
    assert one.pop("cpu_seconds") > 0 < three.pop("cpu_seconds")
    assert one == three
    assert one["rounds"] == sum(one["wins"]) == 60 < one["decisions"]


def test_compare_sets_rule_sets_side_by_side_in_dutch(pesten, tmp_path):
    (tmp_path / "oma.toml").write_text('extends = "standaard"\nwith = ["aas"]')
    table = pesten("compare", "standaard", "oma.toml", "--rounds", "8", "--jobs", "1", "--lang", "nl").stdout
    assert ["standaard", "oma.toml"] in map(str.split, table.splitlines())
    assert "Zetten per ronde: oma.toml" in table


@pytest.mark.slow
def test_compare_first_says_in_plain_words_what_it_finds_for_each_table_size(pesten, tmp_path):
    (tmp_path / "one.toml").write_text('extends = "standaard"\nhand_size = 1')
    asked = ["compare", "standaard", "one.toml", "--players", "2,3", "--skill-rounds", "0", "--jobs", "1"]
    words, _, tables = pesten(*asked, "--rounds", "40", "--lang", "en", "--seed", "1").stdout.partition(
        "2 players,"
    )
    for players in (2, 3):
        assert f"Is one.toml still fun with {players} players? Careful: a round is over very soon" in words
    assert "3 players, seed 1" in tables
    rows = pesten(*asked, "--rounds", "1", "--csv").stdout.splitlines()
    assert {row.rpartition(",")[2] for row in rows} == {"players", "2", "3"}


def test_a_failing_bot_comes_with_its_position_and_the_command_that_repeats_it(pesten, tmp_path):
    (tmp_path / "my bot.py").write_text(
        "class Mine:\n  def choose(self, view):\n"
        "    assert len(view.hand) < 11\n    return view.legal_moves[0]"
    )
    failed = pesten(*SIMULATE, "--bots", "my bot.py:Mine,random", "--jobs", "2")
    assert (failed.returncode, failed.stdout) == (1, "")
    for part in ("my bot.py:Mine raised", "of seed 1", "line 3, in choose", "hand: ", "legal moves: "):
        assert part in failed.stderr
    assert pesten(*shlex.split(failed.stderr.splitlines()[-1])[1:], "--lang", "en").stderr == failed.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--bots", "random"], "not 1"),
        (["--bots", ",".join(["random"] * 12)], "pesten tournament"),
        (["--bots", "random,clever"], "clever"),
        (["--bots", "random,none.py:Bot"], "none.py"),
        (["--bots", "random,random", "--rules", "standard-ish"], "standard-ish"),
        (["--bots", "random,random", "--chart", "chart.docx"], ".png"),
        (["--bots", "random,random", "--chart", "nowhere/chart.png"], "folder"),
    ],
)
def test_bad_input_gets_one_line(pesten, arguments, complaint):
    refused = pesten(*SIMULATE, *arguments)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert complaint in refused.stderr


def test_help_imports_no_lab_and_the_lab_imports_no_extra():
    script = (
        "import sys, pesten.cli; assert 'pesten.lab' not in sys.modules;"
        "import pesten.env, pesten.lab; pesten.lab.simulate('standaard', ['random'] * 2, 1);"
        "assert not {'numpy', 'matplotlib', 'gymnasium', 'pettingzoo'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_the_rounds_so_far_even_if_a_bot_hangs(tmp_path, jobs):
    import pty

    # It hangs in a late round, which is only handed out when earlier ones have been counted.
    (tmp_path / "slow.py").write_text(
        "import builtins, os, time\n"
        "builtins.loads = getattr(builtins, 'loads', 0) + 1\n"
        "class Slow:\n"
        "  def choose(self, view):\n"
        "    if loads > 60: os.write(2, b'hanging'); time.sleep(120)\n"
        "    return view.legal_moves[0]"
    )
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, *SIMULATE, "--bots", "slow.py:Slow,random", "--json", "--jobs", jobs],
        cwd=tmp_path,
        env=os.environ | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        os.close(terminal)
        shown = b""
        while b"hanging" not in shown:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):  # the screen ends once no worker is left to hold it
            while more := os.read(screen, 4096):
                shown += more
        report = json.loads(process.stdout.read())
    os.close(screen)
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert 0 < report["rounds"] == sum(report["wins"]) < 1000
    assert b"Playing" in shown
    assert b"Traceback" not in shown
