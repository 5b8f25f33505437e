import sys

import pytest

from pesten.cli import main
from pesten.rulefile import PRESETS, parse_rules, preset


@pytest.fixture
def pesten_rules(monkeypatch, capsys, tmp_path):
    """Runs `pesten rules …` beside a file oma.toml, and gives what it exits with and what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pesten.cli.options.chosen_language", None)

    def run(*arguments, file="", lang="en"):
        (tmp_path / "oma.toml").write_text(f'extends = "standaard"\n{file}', "utf-8")
        monkeypatch.setattr(sys, "argv", ["pesten", "rules", *arguments, "--lang", lang])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, capsys.readouterr().out

    return run


@pytest.mark.parametrize(("lang", "king"), [("nl", "heer"), ("en", "king")])
def test_list_describes_each_preset_and_extra_within_eighty_columns(pesten_rules, lang, king):
    code, output = pesten_rules("list", lang=lang)
    names = [line.split()[0] for line in output.splitlines() if line.startswith("  ")]
    assert code == 0
    assert names[:9] == [*PRESETS, "10", king]
    assert preset("+".join(["standaard", *names[7:11]])).card_rules == preset("extra").card_rules
    assert max(map(len, output.splitlines())) <= 80


def test_show_prints_the_sheet_of_a_file(pesten_rules):
    code, output = pesten_rules("show", "oma.toml", file="[cards.aas]\nname = Aas draai\neffects = reverse")
    assert code == 0
    assert "Aas draai" in output


def test_check_approves_of_a_good_file(pesten_rules):
    assert pesten_rules("check", "oma.toml") == (0, "oma.toml: these rules can be played.\n")


def test_check_warns_and_still_succeeds(pesten_rules):
    code, output = pesten_rules("check", "oma.toml", file="packs = 1", lang="nl")
    assert code == 0
    assert output.startswith("Let op: er zijn te weinig kaarten")


def test_check_plays_rounds_and_names_the_rule_that_keeps_them_from_ending(pesten_rules):
    code, output = pesten_rules(
        "check", "oma.toml", file='[cards.any]\neffects = [{ draw = 1, who = "self" }]'
    )
    assert code == 0
    assert "a round does not end" in output
    assert output.endswith(
        "that is [cards.any].\noma.toml: these rules are valid, but you had better not play them.\n"
    )


@pytest.mark.parametrize("command", ["show", "check", "export"])
def test_a_fault_ends_the_command_with_one_line(pesten_rules, command):
    message = "oma.toml, line 2: unknown key ‘hand_sise’. Did you mean ‘hand_size’?"
    assert pesten_rules(command, "oma.toml", file="hand_sise = 7") == (message, "")


def test_export_prints_a_file_that_gives_the_same_rules(pesten_rules):
    code, output = pesten_rules("export", "populair+10")
    assert (code, parse_rules(output)) == (0, preset("populair+10"))
