"""`pesten play` and `pesten replay` as real processes."""

import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "pesten"]
PLAY = ["play", "--plain", "--lang", "en"]
ONE_ROUND = [*PLAY, "--rounds", "1", "--seed", "4", "--bots", "random,normal"]
ALWAYS_THE_FIRST = "1!\n" * 2000


@pytest.fixture
def environment(tmp_path):
    locale_free = {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))}
    return {**locale_free, "PESTEN_DATA": str(tmp_path / "data"), "PYTHONUTF8": "1"}


@pytest.fixture
def pesten(environment, tmp_path):
    def run(*arguments, typed="", **variables):
        return subprocess.run(
            [*COMMAND, *arguments],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**environment, **variables},
            cwd=tmp_path,
            timeout=120,
        )

    return run


def test_a_match_leaves_a_record_that_replay_accepts_until_it_is_damaged(pesten, tmp_path):
    assert pesten(*ONE_ROUND, "--record", "match.txt", typed=ALWAYS_THE_FIRST).returncode == 0
    replayed = pesten("replay", "match.txt", "--lang", "en")
    assert replayed.returncode == 0
    assert "wins the round!" in replayed.stdout
    stepped = pesten("replay", "match.txt", "--step", "--lang", "en", typed="\n\n")
    assert stepped.stdout.count("    Player  ") == 3

    lines = (tmp_path / "match.txt").read_text(encoding="utf-8").splitlines()
    first_move = next(index for index, line in enumerate(lines) if line[:1].isdigit())
    lines[first_move] = "1 JOKER"
    (tmp_path / "match.txt").write_text("\n".join(lines), encoding="utf-8")
    refused = pesten("replay", "match.txt", "--lang", "en")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith(f"match.txt, line {first_move + 1}: ")


@pytest.mark.slow
def test_a_killed_match_resumes_and_ends_as_if_nothing_had_happened(pesten, environment, tmp_path):
    pesten(*ONE_ROUND, "--record", "whole.txt", typed=ALWAYS_THE_FIRST)
    with subprocess.Popen(
        [*COMMAND, *ONE_ROUND],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=environment,
    ) as game:
        game.stdin.write("1!\n" * 3)
        game.stdin.flush()
        assert any("You play" in line for line in game.stdout)
        game.kill()
    assert pesten(*PLAY, "--resume", "--record", "resumed.txt", typed=ALWAYS_THE_FIRST).returncode == 0
    assert (tmp_path / "resumed.txt").read_bytes() == (tmp_path / "whole.txt").read_bytes()


def test_the_end_of_input_leaves_cleanly_and_says_how_to_go_on(pesten):
    left = pesten(*PLAY)
    assert (left.returncode, left.stderr) == (0, "")
    assert "pesten play --resume" in left.stdout


def test_a_failing_bot_is_reported_after_the_game(pesten, tmp_path):
    (tmp_path / "mine.py").write_text("class Mine:\n    def choose(self, view): return 1 / 0")
    played = pesten(*PLAY, "--rounds", "1", "--seed", "1", "--bots", "mine.py:Mine", typed=ALWAYS_THE_FIRST)
    assert played.returncode == 0
    assert "ZeroDivisionError" in played.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--bots", ",".join(["normal"] * 10)], "2 to 10 players, not 11"),
        (["--bots", ""], "2 to 10 players, not 1"),
        (["--bots", "norml"], "no bot ‘norml’"),
        (["--humans", "Anna,anna"], "already"),
        (["--humans", "A\x1b[2J"], "A\\x1b[2J"),
        (["--rules", "standard-ish"], "standaard"),
        (["--oldest", "Opa"], "‘Opa’ is not playing"),
        (["--record", "nowhere/match.txt"], "folder that exists"),
        (["--record", "x" * 300], "folder that exists"),
        (["--bots", "~nobody-has-this-name/bot.py:Bot"], "~nobody-has-this-name"),
        (["--rules", "~nobody-has-this-name/oma.toml"], "does not exist"),
        (["--rules", ""], "no preset"),
        (["--resume"], "no unfinished match"),
    ],
)
def test_bad_options_get_one_line(pesten, arguments, says):
    refused = pesten(*PLAY, *arguments)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert says in refused.stderr


@pytest.mark.parametrize(("locale", "says"), [("nl_BE.UTF-8", "bestaat"), ("is_IS.UTF-8", "does not exist")])
def test_the_language_follows_the_locale(pesten, locale, says):
    assert says in pesten("replay", "missing.txt", LANG=locale).stderr


def test_help_imports_neither_the_engine_nor_the_large_libraries(pesten):
    imported = pesten("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "pesten.cli" in imported
    assert [
        name for name in ("pesten.engine", "textual", "aiohttp", "babel", "msgspec") if name in imported
    ] == []


def test_the_version_says_which_build_this_is(pesten):
    assert pesten("--version").stdout.split()[-1] == "(interpreted)"
