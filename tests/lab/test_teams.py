import pytest

import pesten
from pesten import lab
from pesten.lab.fun_check.sample import Samples
from pesten.lab.fun_check.verdict import verdict
from pesten.language.catalogue import Words


@pytest.mark.parametrize("bots", [["random"] * 4, ["normal", "random"] * 2], ids=str)
def test_a_win_counts_for_both_partners(bots):
    report = lab.simulate("standaard+teams", bots, 20, 1, skill_rounds=10)
    assert (report.wins[:2], sum(report.wins)) == (report.wins[2:], 40)
    assert sum(seat.advantage.value for seat in report.seats) == pytest.approx(0)
    assert report.skill.ratio.value == 2 * report.skill.share.value
    assert "equal is 50.0%" in lab.as_table([report], "en")


def test_the_fun_check_sets_a_team_beside_half_of_the_wins():
    samples = Samples(pesten.load_rules("standaard+teams"), 4)
    while samples.uneven.rounds < 5:
        samples.advance()
    assert samples.even.wins.total() == 2 * samples.even.won
    assert verdict(Words("en"), samples).findings[-1].text.endswith("(pure luck: 50).")
