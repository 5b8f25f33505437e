from statistics import fmean

import pytest

import pesten
from pesten.bots.stakes import Stakes
from pesten.engine.plan import plan_for
from tests.tabletop import house


@pytest.mark.parametrize("teams", ["", 'teams = "pairs"'])
@pytest.mark.parametrize(("score", "sign"), [("winner points", 1), ("penalty points", -1)])
def test_the_lead_is_what_the_round_scores(score, sign, teams):
    rules = house(f'score = "{score}"\nhand_size = 3\n{teams}\n[cards.red]\nmultiplier = 2')
    stakes, ours = Stakes(plan_for(rules, 4), 1), rules.team_of(1, 4)
    for seed in range(12):
        game = pesten.Round.deal(rules, 4, seed=seed)
        pesten.play_round(game, [pesten.load_bot("longest-suit")] * 4)
        points = game.result.points
        rivals = fmean(points[seat] for seat in range(4) if seat not in ours)
        assert stakes.lead(game._state) == pytest.approx(sign * (points[1] - rivals))
        assert stakes.wins(game._state) == (1 in game.winners)
