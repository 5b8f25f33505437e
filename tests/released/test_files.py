"""Every release opens the files of all earlier ones. Add a folder for a release, and never change one."""

import re
from pathlib import Path

import pytest

import pesten
from pesten.record.writing import VERSION
from pesten.rulefile.limits import FORMAT

RELEASED = Path(__file__).parent


def record_of(release):
    return (RELEASED / release / "record.txt").read_text("utf-8")


def rules_of(release):
    return pesten.load_rules(RELEASED / release / "rules.toml")


def written_rules(record):
    """The complete rule files in a record, as its release exported them."""
    blocks = re.findall(r"^rules\n((?:\|.*\n)+)", record, re.MULTILINE)
    return [re.sub(r"^\| ?", "", block, flags=re.MULTILINE) for block in blocks]


def test_the_current_formats_have_their_fixtures():
    assert (RELEASED / str(FORMAT) / "rules.toml").is_file()
    assert (RELEASED / str(VERSION) / "record.txt").is_file()


@pytest.mark.parametrize(("release", "preset"), [("1", "standaard"), ("2", "kroeg")])
def test_a_rule_file_and_the_preset_that_it_extends_mean_what_they_did(release, preset):
    ours, extended = map(pesten.parse_rules, written_rules(record_of(release)))
    assert rules_of(release) == ours
    assert pesten.load_rules(preset) == extended


@pytest.mark.parametrize("release", ["1", "2"])
def test_nothing_of_a_rule_file_is_lost(release):
    exported = pesten.export_rules(rules_of(release)).splitlines()
    then = written_rules(record_of(release))[0].splitlines()
    # A later release may write more options, under another format number.
    assert [line for line in then[1:] if line not in exported] == []


def test_the_first_rule_file_has_every_effect_of_its_release():
    kinds = {type(effect) for rule in rules_of("1").card_rules for effect in rule.effects}
    assert len(kinds) == 12


@pytest.mark.parametrize("release", ["1", "2"])
def test_a_record_replays_every_move_and_shuffle(release):
    record = record_of(release)
    games = [game for _, game in pesten.read_record(record).played]
    moves = [f"{seat} {move}" for game in games for seat, move in game.moves]
    shuffles = [" ".join(map(str, cards)) for game in games for cards in game.shuffles]
    assert moves == re.findall(r"^\d .*", record, re.MULTILINE)
    assert shuffles == re.findall(r"^shuffle (.*)", record, re.MULTILINE)


def test_the_first_record_has_the_outcome_that_it_had():
    match = pesten.read_record(record_of("1"))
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


def test_the_second_record_has_its_teams_head_starts_cheats_and_outcome():
    record = record_of("2")
    match = pesten.read_record(record)
    four = ("Oma Riet", "Zoë", "Noor", "Daan")
    assert [(names, game.winners, [*map(len, game.hands)]) for names, game in match.played] == [
        (four, (1, 3), [16, 2, 1, 4]),
        (four, (0, 2), [12, 5, 5, 14]),
        (four[1:], (1,), [13, 0, 5]),
    ]
    assert match.score.points == {"Oma Riet": 130, "Zoë": 142, "Noor": 130, "Daan": 142}
    assert all(word in record for word in ("hands 5 6 4 6", " throw:", " cheat:", " challenge\n"))
