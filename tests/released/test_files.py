"""Every release opens the files of all earlier ones. Add a folder for a new format, and never change one."""

import re
from pathlib import Path

import pytest

import pesten
from pesten.record.writing import VERSION
from pesten.rulefile.limits import FORMAT

RELEASED = Path(__file__).parent
FIRST = RELEASED / "1"


@pytest.fixture(scope="module")
def record():
    return (FIRST / "record.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def match(record):
    return pesten.read_record(record)


def written_rules(record):
    """The complete rule files in a record, as the first release exported them."""
    blocks = re.findall(r"^rules\n((?:\|.*\n)+)", record, re.MULTILINE)
    return [re.sub(r"^\| ?", "", block, flags=re.MULTILINE) for block in blocks]


def test_the_current_formats_have_their_fixtures():
    assert (RELEASED / str(FORMAT) / "rules.toml").is_file()
    assert (RELEASED / str(VERSION) / "record.txt").is_file()


def test_the_first_rule_file_and_the_preset_that_it_extends_mean_what_they_did(record):
    ours, standard = map(pesten.parse_rules, written_rules(record))
    assert pesten.load_rules(FIRST / "rules.toml") == ours
    assert pesten.load_rules("standaard") == standard


def test_nothing_of_the_first_rule_file_is_lost(record):
    rules = pesten.load_rules(FIRST / "rules.toml")
    exported = pesten.export_rules(rules).splitlines()
    # A later release may write more options, under another format number.
    assert [line for line in written_rules(record)[0].splitlines()[1:] if line not in exported] == []
    kinds = {type(effect) for rule in rules.card_rules for effect in rule.effects}
    assert len(kinds) == 12


def test_the_first_record_replays_every_move_and_shuffle(record, match):
    games = [game for _, game in match.played]
    moves = [f"{seat} {move}" for game in games for seat, move in game.moves]
    shuffles = [" ".join(map(str, cards)) for game in games for cards in game.shuffles]
    assert moves == re.findall(r"^\d .*", record, re.MULTILINE)
    assert shuffles == re.findall(r"^shuffle (.*)", record, re.MULTILINE)


def test_the_first_record_has_the_outcome_that_it_had(match):
    assert [(names, game.winner) for names, game in match.played] == [
        (("Oma Riet", "Zoë", "Daan"), 0),
        (("Oma Riet", "Zoë", "Daan"), 1),
        (("Zoë", "Daan"), 0),
        (("Zoë", "Daan"), None),
    ]
    assert match.score.points == {"Oma Riet": 0, "Zoë": 65, "Daan": 180}
    _, unfinished = match.played[-1]
    assert [" ".join(map(str, sorted(hand))) for hand in unfinished.hands] == [
        "8D 2H 9H 3S 4S KS",
        "3C 5D 6D 5H 6H JH 2S",
    ]
