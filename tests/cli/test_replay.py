"""`pesten replay` line by line."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import pesten
from pesten.cli import app, options
from pesten.record import write_record

RECORD = re.search(
    r"(?s)```record\n(.*?)```", (Path(__file__).parents[2] / "docs/programmers/records.md").read_text("utf-8")
)[1]
SUMMARY = "The record is sound: one round, 3 moves.\nScore: Zuid 1, Noord 0\nZuid wins.\n"


@pytest.fixture
def replay(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "chosen_language", None)

    def run(*arguments, typed="", record=RECORD, lang="en"):
        (path := tmp_path / "match.txt").write_text(record, "utf-8")
        result = CliRunner().invoke(app, ["replay", str(path), "--lang", lang, *arguments], input=typed)
        assert result.exit_code == 0, result.exception
        return result.output

    return run


def moves_shown(printed):
    return [int(move) for move in re.findall(r"(?:move|zet) (\d+) (?:of|van) 3", printed)]


def test_a_step_shows_the_hands_and_the_table_and_the_end_of_input_tells_the_rest(replay):
    assert replay("--step", typed="\n").splitlines() == [
        "Round 1: Noord deals.",
        "    Noord  ♦A ♠A",
        "    Zuid   ♥K ♥A",
        "  ♠K is turned up.",
        "    Discard: ♠K. Asked for: spades or a King. Stock: 3.",
        "    It is Zuid’s turn, clockwise.",
        "    Round 1 of 1, move 0 of 3.",
        "  Zuid plays ♥K.",
        "  Knock! Zuid has knocked.",
        "    Noord  ♦A ♠A",
        "    Zuid   ♥A",
        "    Discard: ♥K. Asked for: hearts or a King. Stock: 3.",
        "    Zuid (knocked)",
        "    It is Noord’s turn, clockwise.",
        "    Round 1 of 1, move 1 of 3.",
        "  Noord draws ♣K.",
        "  Zuid plays ♥A.",
        "  Zuid is out.",
        "  Zuid wins the round!",
        "",
        *SUMMARY.splitlines(),
    ]


@pytest.mark.parametrize("line", [b"\n", b"y\n", b"1\r\n", b"\xff\n"])
def test_any_line_from_a_script_goes_on(replay, line):
    printed = replay("--step", typed=line * 50)
    assert moves_shown(printed) == [0, 1, 2, 3]
    assert printed.endswith(SUMMARY)


@pytest.mark.parametrize(
    "typed", ["end,back,start,move 2,table,round 1,quit", "einde,terug,begin,zet 2,tafel,ronde 1,stop"]
)
def test_words_of_both_languages_go_back_and_forth(replay, typed):
    printed = replay("--step", typed=typed.replace(",", "\n"))
    assert moves_shown(printed) == [0, 3, 2, 0, 2, 2, 0]
    assert printed.endswith("move 0 of 3.\n" + SUMMARY)


def test_a_place_that_is_not_there_is_refused(replay):
    printed = replay("--step", typed="back\nmove 4\nmove\nround 0\nquit\n")
    assert moves_shown(printed) == [0]
    assert "This is the start of the record." in printed
    assert printed.count("Type move and a number from 0 to 3.") == 2
    assert "Type round and a number from 1 to 1." in printed


@pytest.mark.parametrize("step", [["--step"], []])
def test_plain_writes_cards_in_words(replay, step):
    printed = replay("--plain", *step, typed="\n" * 4, lang="nl")
    assert "Zuid: Harten Heer, Harten Aas." in printed
    assert not re.search("[♣♦♥♠]", printed)
    assert ("Of typ: terug" in printed) == bool(step)


def test_a_record_without_rounds_is_only_summed_up(replay):
    empty = write_record(pesten.Match(pesten.load_rules("standaard"), ["Noord", "Zuid"]))
    assert replay("--step", record=empty).startswith("The record is sound: 0 rounds")
