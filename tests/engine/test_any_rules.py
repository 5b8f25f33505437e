import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pesten
from tests.engine.checker import check_round
from tests.strategies import PRESETS, accepted_texts

seeds = st.integers(0, 1_000_000)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("preset", PRESETS)
@seeded(2)
@given(seed=seeds)
def test_every_preset_holds_up_at_every_table_size(preset, players, seed):
    rules = pesten.load_rules(preset)
    if players in rules.player_counts():
        check_round(rules, players, seed, closeness=0.02)
    else:
        with pytest.raises(pesten.SetupError):
            pesten.Round.deal(rules, players, seed=seed)


@seeded(50)
@given(text=accepted_texts(), seed=seeds, data=st.data())
def test_any_accepted_rule_set_holds_up(text, seed, data):
    rules = pesten.parse_rules(text)
    assert pesten.parse_rules(pesten.export_rules(rules)) == rules
    check_round(rules, data.draw(st.sampled_from(rules.player_counts())), seed)
