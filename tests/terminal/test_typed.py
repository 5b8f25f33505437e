import re
from pathlib import Path

import pytest

import pesten
from pesten.errors import PestenError
from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.protocol import commands
from pesten.protocol.commands import Configure
from pesten.terminal.app import TableApp
from pesten.terminal.typed import command_help, meaning, parse_command
from tests.terminal.rig import online


@pytest.fixture
async def parse(tmp_path):
    async with online(tmp_path) as room:
        members = [await room.enter(name) for name in ("Ann", "Anna", "Opa Jan")]
        yield lambda line: parse_command(Words("en"), line, members[0].now)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("/bot", commands.AddBot("normal")),
        ("/BOT  random ", commands.AddBot("random")),
        ("/remove ann", commands.Remove(1)),
        ("/verwijder op", commands.Remove(3)),
        ("/order opa jan, anna", commands.Order([3, 2, 1])),
        ("/order anna ann", commands.Order([2, 1, 3])),
        ("/oldest Opa Jan", Configure(oldest=3)),
        ("/oldest nobody", Configure(oldest=None)),
        ("/rules extra", commands.SetRules(preset="extra")),
        ("/rounds open", Configure(rounds=None)),
        ("/kloptijd 2,5", Configure(grace=2.5)),
        ("/timer 30", Configure(turn_seconds=30)),
        ("/pace 0", Configure(pace=0)),
        ("/lock", Configure(locked=True)),
        ("/unlock", Configure(locked=False)),
        ("/end", commands.Stop()),
        ("/standin", commands.StandIn(1)),
        ("/return", commands.Return()),
        ("/leave", commands.Leave()),
        ("/claim anna", commands.Claim(2)),
        ("/grant Opa Jan 1234", commands.Grant(3, 1234)),
    ],
)
def test_a_typed_line_becomes_a_command(parse, line, command):
    assert parse(line) == command


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/dance", "unknown-command"),
        ("/remove Piet", "no-member"),
        ("/remove an", "which-member"),
        *[
            (line, "usage")
            for line in ("/remove", "/rounds 0", "/rounds ٣", "/grace nan", "/pace 11", "/end Anna", "/rules")
        ],
        ("/rules " + "x" * 5000, "usage"),
        ("/join \udcff", "usage"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_line_that_is_no_command_says_why(parse, line, reason):
    with pytest.raises(PestenError) as raised:
        parse(line)
    assert raised.value.reason == f"terminal.error.{reason}"
    assert raised.value.explain("nl") != raised.value.explain("en")


def test_a_rule_file_is_sent_as_text_and_a_broken_one_is_refused_here(parse, tmp_path):
    path = tmp_path / "our rules.toml"
    path.write_text('extends = "extra"\nhand_size = 5')
    assert pesten.parse_rules(parse(f"/rules {path}").text) == pesten.load_rules(path)
    path.write_text("hand_size = ")
    with pytest.raises(pesten.RulesError):
        parse(f"/rules {path}")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_word_means_two_things_and_help_lists_every_command(lang):
    for group in ("word", "command"):
        for key, spellings in topic(lang, "terminal")[group].items():
            assert {meaning(word, group) for word in spellings.split()} == {key}
    listed = [meaning(usage.split()[0][1:], "command") for usage, _ in command_help(Words(lang))]
    assert listed == list(topic(lang, "terminal")["command"])
    # Quitting is looked for first, so a table command of the same name could never be given.
    assert not any(meaning(usage.split()[0][1:]) == "quit" for usage, _ in command_help(Words(lang)))


def test_no_key_does_two_things():
    keys = [key for binding in TableApp.BINDINGS for key in binding.key.split(",")]
    assert [key for key in keys if keys.count(key) > 1] == []


def test_the_manual_lists_every_command_in_both_languages():
    manual = (Path(__file__).parents[2] / "docs" / "players" / "terminal.md").read_text("utf-8")
    names = [usage.split()[0] for lang in ("en", "nl") for usage, _ in command_help(Words(lang))]
    assert [name for name in names if not re.search(f"`{name}[` ]", manual)] == []
