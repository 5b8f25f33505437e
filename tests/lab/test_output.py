import csv
import json
import sys

import pytest

from pesten import lab
from pesten.errors import MissingExtra
from tests.tabletop import house

NASTY = """
name = "=SUM(A1) $x^$"
[cards.3]
name = "_drie;@A1,-2 [red]😀"
effects = ["reverse"]
"""
NO_WINNER = (
    'reshuffle = false\nhand_size = 12\n[cards.x]\ncards = "hearts, spades, clubs"\nnever = "last card"'
)


@pytest.fixture(scope="module")
def reports():
    return lab.compare(
        ["standaard", house(NASTY), "mau-mau"], ["random"] * 3, 60, 1, skill_rounds=5, lang="en"
    )


@pytest.mark.parametrize("width", [60, 80, 200])
@pytest.mark.parametrize("lang", ["nl", "en"])
def test_the_table_fits_the_terminal_and_shows_every_rule_set(reports, lang, width):
    table = lab.as_table(reports, lang, width)
    assert max(map(len, table.splitlines())) <= width
    assert all(table.count(report.rules) == 2 for report in reports)  # a column and a histogram
    assert ("33,3%" if lang == "nl" else "33.3%") in table


def test_the_table_says_that_skill_is_not_about_the_bots_that_were_entered(reports):
    assert "not about the bots above" in lab.as_table(reports, "en", 200)


def test_the_json_has_whole_histograms_and_an_interval_for_each_estimate(reports):
    first = json.loads(lab.as_json(reports))[0]
    assert first == json.loads(lab.as_json(reports[0]))
    assert (
        sum(int(length) * rounds for length, rounds in first["length"]["histogram"].items())
        == first["decisions"]
    )
    assert (
        first["length"]["median"]["low"]
        <= first["length"]["median"]["value"]
        <= first["length"]["median"]["high"]
    )


def test_no_name_becomes_a_formula_whichever_separator_the_spreadsheet_expects(reports):
    lines = lab.as_csv(reports).splitlines()
    rows = list(csv.reader(lines))
    assert {len(row) for row in rows} == {6}
    assert ["'=SUM(A1) $x^$", "rounds", "", "60", "", ""] in rows
    texts = [cell for row in rows for cell in row[:3]] + [cell for line in lines for cell in line.split(";")]
    assert [text for text in texts if text.lstrip('" ').startswith(tuple("=+-@"))] == []


@pytest.mark.slow
def test_a_chart_shows_names_as_they_are(reports, tmp_path):
    lab.save_chart(reports, tmp_path / "chart.svg", "en")
    assert "=SUM(A1) $x^$ (60 rounds)" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_a_single_round_without_a_winner_can_be_shown_in_every_form(tmp_path):
    singles = (lab.simulate(house(NO_WINNER), ["random"] * 4, 1, seed) for seed in range(50))
    report = next(report for report in singles if report.blocked and report.skill is None)
    assert (report.wins, report.seats) == ([0, 0, 0, 0], [])
    assert "100.0%" in lab.as_table([report], "en")
    assert "never_ends,,1.0," in lab.as_csv([report])
    assert json.loads(lab.as_json(report))["length"]["median"]["high"] is None
    lab.save_chart([report], tmp_path / "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_without_the_extra_a_chart_names_it(reports, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MissingExtra, match=r"pesten\[plot\]"):
        lab.save_chart(reports, tmp_path / "chart.png")
