"""Line-by-line play, as a real process wherever a local game can show it."""

import asyncio
import os
import re
import signal
import subprocess
import sys

import pytest

from pesten.errors import PestenError
from pesten.language.catalogue import Words
from pesten.protocol import commands
from pesten.terminal.plain import run_plain
from tests.terminal.rig import all_wild, move, online

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or a pseudo-terminal")
ONES = b"1\n" * 5000
TWO_CARDS = "hand_size = 2\n[cards.any]\nwild = true"
COUPLE = ("--humans", "Bram,Anna", "--bots", "")


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*flags, rules=None, stdin=subprocess.PIPE, python=(), **env):
        if rules is not None:
            (tmp_path / "rules.toml").write_text(rules)
            flags += ("--rules", str(tmp_path / "rules.toml"))
        seed = () if "--resume" in flags else ("--seed", "1")
        command = [sys.executable, *python, "-m", "pesten", "play", "--plain", "--lang", "en", *seed, *flags]
        env = {**os.environ, "PESTEN_DATA": str(tmp_path), "PYTHONIOENCODING": "utf-8", **env}
        pipe = subprocess.PIPE
        started.append(subprocess.Popen(command, stdin=stdin, stdout=pipe, stderr=pipe, env=env))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def finish(process, typed=None):
    out, err = process.communicate(typed, timeout=120)
    assert (process.returncode, err) == (0, b"")
    return out.decode().replace("\r\n", "\n")


def read_until(process, text):
    seen = b""
    while text not in seen:
        chunk = os.read(process.stdout.fileno(), 4096)
        assert chunk
        seen += chunk
    return seen.decode()


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standaard", "populair", "dubbel"])
def test_ones_play_a_match_to_its_end_with_cards_in_words_and_no_escapes(start, rules):
    out = finish(start("--rounds", "2", "--rules", rules), ONES)
    assert "won the match" in out
    assert out.count("Knock along with your move") == 1
    assert not re.search("[\x1b♣♦♥♠]|\\b[2-9JQKA][CDHS]\\b", out)


def test_textual_is_not_imported(start):
    _, imports = start(python=("-X", "importtime")).communicate(b"")
    assert b"pesten.terminal.plain" in imports
    assert b"textual" not in imports


def test_nonsense_asks_again_and_changes_nothing(start):
    nonsense = [
        b"",
        b"0",
        b"-1",
        b"99",
        b"9" * 100_000,
        "١".encode(),
        "²".encode(),
        b"\xff\xfe",
        b"1 1",
        b"\0",
    ]
    out = finish(start(), b"\n".join(nonsense) + b"\n")
    assert out.count("or help.") == len(nonsense)
    assert "You play" not in out


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed", [b"1!\n1", b"1 klop\n1", b"1 KNOCK\r\n1", b"1\nknock\n1", b"1\n1!", b"k\n1\n1"]
)
def test_the_knock_goes_with_the_move_or_alone_at_the_next_prompt(start, typed):
    rules = TWO_CARDS + '\neffects = ["skip"]'
    out = finish(start(*COUPLE, "--rounds", "1", rules=rules), b"1\n" + typed)
    assert "Anna has won the match" in out


def test_a_knock_that_is_not_typed_is_forgotten(start):
    out = finish(start(*COUPLE, rules=TWO_CARDS), b"1\n" * 6)
    assert "Anna draws 4 cards" in out


def test_words_give_the_rules_score_and_help_and_quit_stops_reading(start):
    out = finish(start(), b"rules\nstand\nhelp\n/help\ncatch\ntable\n/dance\nquit\n1\n")
    for text in ("Setting up", "Score:", "knock: knock now", "/bot [KIND]", "no command /dance"):
        assert text in out
    assert out.count("Your 8 cards") == 2
    assert "You play" not in out


def test_an_open_match_offers_stopping(start):
    out = finish(start(*COUPLE, rules=TWO_CARDS), b"1\n1!\n1\n1!\n1\n1\n2\n")
    assert "2. End the match" in out
    assert "Anna has won the match" in out


def test_a_hand_scrolls_away_before_the_next_and_its_owner_can_still_knock(start):
    out = finish(start(*COUPLE, rules=TWO_CARDS, LINES="30"), b"1\n1\nklop\n1\n")
    annas, brams = (found.start() for found in re.finditer("Your 2 cards", out))
    assert re.search("\n{30}.*Pass the keyboard to Bram.*Anna has knocked", out[annas:brams], re.DOTALL)


def test_a_file_serves_as_input_and_its_end_leaves_a_match_to_resume(start, tmp_path):
    (tmp_path / "moves").write_bytes(b"1")
    with (tmp_path / "moves").open() as moves:
        left = finish(start(stdin=moves))
    resumed = finish(start("--resume", stdin=subprocess.DEVNULL))
    assert re.findall("Your . cards.*", left)[-1] == re.findall("Your . cards.*", resumed)[0]


def test_output_that_cannot_hold_a_character_does_not_stop_the_game(start):
    assert "Zo?" in finish(start("--humans", "Zoë", PYTHONIOENCODING="ascii"), b"score\n")


@posix
def test_ctrl_c_leaves_cleanly_while_the_input_stays_open(start):
    process = start()
    read_until(process, b"Choose 1")
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 0
    assert "--resume" in finish(process)


@posix
def test_a_terminal_is_read_and_ctrl_d_leaves(start):
    ours, theirs = os.openpty()
    process = start(stdin=theirs)
    read_until(process, b"Choose 1")
    os.write(ours, b"1\n\x04")
    assert "You play" in finish(process)
    os.close(ours)
    os.close(theirs)


@posix
def test_a_reader_that_goes_away_ends_the_game_quietly(start):
    process = start()
    read_until(process, b"Choose 1")
    process.stdout.close()
    process.stdin.write(ONES)
    process.stdin.flush()
    assert (process.wait(timeout=60), process.stderr.read()) == (0, b"")


@pytest.fixture
def typing(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield pipe.write


async def printed(capsys, text):
    out = ""
    async with asyncio.timeout(60):
        while text not in out:
            await asyncio.sleep(0.01)
            out += capsys.readouterr().out
    return out


async def test_online_it_keeps_telling_while_it_waits_for_a_line(tmp_path, typing, capsys):
    async with online(tmp_path, all_wild(options='hand_size = 1\nknock = "off"')) as room:
        anna = await room.enter("Anna", clock=False)
        game = asyncio.create_task(run_plain(room.party(anna), Words("en")))
        lobby = await printed(capsys, "1. Agreed")
        assert "http://localhost:8000/t/KAAS42" in lobby
        assert "Setting up" in lobby
        typing(b"1\n")
        await printed(capsys, "Waiting for more players")
        opa = await room.enter("Opa")
        await printed(capsys, "Waiting for Opa")
        typing(b"/rounds 1\n1\n1\n")
        await printed(capsys, "We play 1 round")
        assert len(anna.now.table.members) == 2
        await opa.send(commands.Agree(opa.now.table.rules_number))
        await move(opa)
        await game
        assert "Opa has won the match" in capsys.readouterr().out


async def test_coming_to_a_slow_table_in_mid_match_tells_its_name_and_no_clock(tmp_path, typing, capsys):
    async with online(tmp_path, all_wild(), turn_seconds=60) as room:
        anna, opa = await room.enter("Anna", clock=False), await room.enter("Opa")
        assert await anna.send(commands.Configure(slow=True, oldest=opa.now.you.member)) is None
        assert await anna.send(commands.Rename("Familie")) is None
        await room.agree(anna, opa)
        await opa.close()
        game = asyncio.create_task(run_plain(room.party(anna), Words("en")))
        out = await printed(capsys, "Choose 1")
        typing(b"1\n")
        out += await printed(capsys, "It is Opa")
        typing(b"quit\n")
        await game
        assert out.count("This table is called Familie.") == out.count("This table is slow") == 1
        assert "/standin" not in out
        assert "seconds left" not in out


async def test_coming_back_after_anothers_rematch_one_can_join_it(tmp_path, typing, capsys):
    async with online(tmp_path, all_wild(options='hand_size = 1\nknock = "off"'), rounds=1) as room:
        anna, opa = await room.enter("Anna", clock=False), await room.enter("Opa")
        await room.agree(anna, opa)
        await move(opa)
        assert await opa.send(commands.Rematch()) is None
        game = asyncio.create_task(run_plain(room.party(anna), Words("en")))
        await printed(capsys, "1. Agreed")
        typing(b"1\n")
        await printed(capsys, "Round 1 of 1")
        typing(b"quit\n")
        await game


async def test_a_lost_connection_is_told_and_a_table_that_is_gone_is_raised(tmp_path, typing, capsys):
    async with online(tmp_path) as room:
        anna = await room.enter("Anna", clock=False)
        game = asyncio.create_task(run_plain(room.party(anna), Words("en")))
        await printed(capsys, "1. Agreed")
        anna._went_offline()
        await printed(capsys, "The connection is lost")
        anna._failed(PestenError("table.locked"))
        with pytest.raises(PestenError):
            await game
