import subprocess
import sys

import numpy as np
import pytest
from gymnasium.spaces import Discrete
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

import pesten
from pesten.cards import CARDS
from tests.engine.test_any_rules import seeded
from tests.strategies import PRESETS, rule_sets
from tests.tabletop import house

# Every masked environment has observations that are dicts, and no legal action once the round is over.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")

TRADING = """
[cards.3]
effects = [{ swap = 1, with = "chosen" }]
[cards.4]
effects = [{ reveal = "next", to = "self" }, "demand rank"]
[cards.5]
effects = [{ pass = "all", to = "left" }]
"""


def turns(env, seed, options=None):
    """Plays at random, and stops before each decision."""
    env.reset(seed=seed, options=options)
    chance = np.random.default_rng(seed)
    while not env.unwrapped.game.over:
        mask = env.last()[0]["action_mask"]
        yield env.agent_selection, mask
        env.step(chance.choice(np.flatnonzero(mask)))


def cards_of(numbers):
    return [card for card in CARDS for _ in range(int(numbers[card.index]))]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_passes_the_tests_of_pettingzoo(preset, players):
    api_test(pesten.env.env(preset, players), num_cycles=40)
    seed_test(lambda: pesten.env.env(preset, players), num_cycles=20)


@seeded(15)
@given(rules=rule_sets(), data=st.data())
def test_any_rules_pass_the_tests_of_pettingzoo(rules, data):
    players = data.draw(st.sampled_from(rules.player_counts()))
    api_test(pesten.env.env(rules, players), num_cycles=25)
    seed_test(lambda: pesten.env.env(rules, players), num_cycles=10)


def test_the_mask_is_exactly_the_legal_moves_and_is_empty_for_the_others():
    env = pesten.env.env(house(TRADING), 3)
    kinds = set()
    for agent, mask in turns(env, 1):
        legal = env.unwrapped.view(agent).legal_moves
        kinds |= {move.kind.value for move in legal}
        assert sorted(map(env.unwrapped.action_for, legal)) == list(np.flatnonzero(mask))
        assert mask.sum() == len(legal)
        assert not any(env.observe(other)["action_mask"].any() for other in env.agents if other != agent)
    assert kinds >= {"play", "draw", "player", "give", "rank"}


def test_an_observation_holds_the_hand_and_what_the_whole_history_proves():
    env = pesten.env.env(house(TRADING), 3)
    parts, proven = env.unwrapped.parts, 0
    for agent, _ in turns(env, 1):
        view, seen = env.unwrapped.view(agent), env.observe(agent)["observation"]
        known = view.knowledge().surely_holds((view.seat + 1) % 3)
        assert cards_of(seen[parts["hand"]]) == sorted(view.hand)
        assert cards_of(seen[parts["known"]]) == known
        proven += len(known)
    assert proven


def test_the_winner_gets_one_and_the_rewards_add_up_to_nothing():
    env = pesten.env.env("mau-mau", 3)
    list(turns(env, 5))
    assert env.rewards.pop(f"player_{env.unwrapped.game.winner}") == 1
    assert list(env.rewards.values()) == [-0.5, -0.5]
    assert all(env.terminations.values())


def test_a_round_that_nobody_can_finish_rewards_nobody():
    env = pesten.env.env(house("reshuffle = false\nhand_size = 25"), 2)
    for seed in range(20):
        list(turns(env, seed))
        if env.unwrapped.game.winner is None:
            break
    assert env.rewards == {"player_0": 0, "player_1": 0}


@pytest.mark.parametrize("action", [-1, 52, 293, 294, None])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = pesten.env.env()
    env.reset(seed=1)
    before = env.unwrapped.view(env.agent_selection)
    with pytest.raises(pesten.IllegalMove) as refusal:
        env.step(action)
    assert refusal.value.explain("en")
    assert env.unwrapped.view(env.agent_selection) == before


def test_one_seed_fixes_a_series_of_different_episodes():
    def series():
        env = pesten.env.env(render_mode="ansi")
        return [env.reset(seed=seed) or env.render() for seed in (7, None, None)]

    assert series() == series()
    assert len(set(series())) == 3


def test_the_dealer_can_be_chosen():
    env = pesten.env.env()
    env.reset(options={"dealer": 2})
    assert env.agent_selection == "player_3"


def test_a_table_that_cannot_exist_is_refused_at_once():
    with pytest.raises(pesten.SetupError):
        pesten.env.env(players=11)


def test_without_the_extra_one_line_names_it():
    script = "import sys; sys.modules['pettingzoo'] = None; import pesten; pesten.env.env()"
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pesten[env]" in failed.stderr.splitlines()[-1]


@pytest.mark.parametrize("rules", ["kroeg", "dubbel+challenge+teams"])
def test_rowdy_rules_pass_the_api_test(rules):
    api_test(pesten.env.env(rules, players=4), num_cycles=300)


@pytest.mark.slow
def test_an_agent_that_may_interrupt_is_asked_and_can_wait():
    env = pesten.env.env("kroeg", players=3)
    names, offered = env.unwrapped.actions, set()
    for agent, mask in turns(env, 3):
        allowed = {names[number].partition(":")[0] for number in np.flatnonzero(mask)}
        if agent != env.possible_agents[env.unwrapped.game.turn]:
            assert "wait" in allowed <= {"wait", "throw", "challenge"}
        offered |= allowed
    assert offered >= {"wait", "throw", "challenge", "cheat"}
    assert names[: len(pesten.env.env().unwrapped.actions)] == pesten.env.env().unwrapped.actions


def test_partners_share_the_reward():
    env = pesten.env.env("standaard+teams", players=4)
    list(turns(env, 1))
    assert list(env.rewards.values()) in ([1, -1, 1, -1], [-1, 1, -1, 1])


def test_a_mask_is_sampled_as_gymnasium_does_it():
    ours, plain = pesten.env.env().action_space("player_0"), Discrete(294)
    assert ours.seed(1) == plain.seed(1)
    masks = [(np.random.default_rng(n).random(294) < n / 2000).astype(np.int8) for n in range(50)]
    assert [ours.sample(mask) for mask in [*masks, None]] == [plain.sample(mask) for mask in [*masks, None]]
    for faulty in (masks[-1] * 2, masks[-1][1:], masks[-1].astype(bool)):
        with pytest.raises(AssertionError):
            ours.sample(faulty)


@pytest.mark.parametrize(
    "call",
    [lambda env: env.last(), lambda env: env.agents, lambda env: env.step(0), lambda env: env.agent_iter()],
)
def test_nothing_can_be_done_before_a_reset(call):
    with pytest.raises((AssertionError, AttributeError), match="reset"):
        call(pesten.env.env())


def test_a_loop_over_the_agents_must_step():
    env = pesten.env.env()
    env.reset()
    with pytest.raises(AssertionError, match="step"):
        list(env.agent_iter())
