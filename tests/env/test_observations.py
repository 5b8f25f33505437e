"""The environment's quick observations are those that follow from a view alone."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.engine.views.vectors import Vectors
from tests.engine.test_any_rules import seeded, seeds
from tests.env.test_env import TRADING, turns
from tests.strategies import PRESETS, rule_sets
from tests.tabletop import house

# The stock is small and is shuffled all the time, so that counting cards proves who holds what.
COUNTABLE = """
lowest_rank = 9
hand_size = 5
[cards.odd]
cards = "9, queen"
effects = ["draw 5"]
"""


def assert_same(one, other):
    assert one.keys() == other.keys()
    for key, numbers in one.items():
        assert numbers.dtype == other[key].dtype
        assert np.array_equal(numbers, other[key]), (key, np.flatnonzero(numbers != other[key]))


def check_episode(rules, players, seed, most_steps=150, closeness=1.0):
    """Gives the parts that were ever filled. Agents are looked at now and then, so events also pile up."""
    env = pesten.env.env(rules, players).unwrapped
    chance, filled = np.random.default_rng(seed), set()

    def check(agent):
        quick = env.observe(agent)
        plain = pesten.env.observe(env.view(agent), env.interrupting)
        if agent != env.agent_selection:
            plain["action_mask"][:] = 0
        assert_same(quick, plain)
        # A slot shows only once it is down to one card, which would leave most mistakes unseen.
        seat, certainties = env.view(agent).seat, env._vectors._certainties
        slots, proven = certainties[seat % len(certainties)].slots, env.view(agent).knowledge().slots
        assert slots[:seat] + slots[seat + 1 :] == proven[:seat] + proven[seat + 1 :]
        filled.update(name for name, part in env.parts.items() if quick["observation"][part].any())

    env.reset(seed=seed)
    for _ in range(most_steps):
        if env.game.over:
            break
        if chance.random() < closeness:
            check(env.agent_selection)
            check(env.agents[chance.integers(players)])
        view = env.view(env.agent_selection)
        moves = [*view.interruptions, None] if env.interrupting else view.legal_moves + view.cheats
        env.step(env.action_for(moves[chance.integers(len(moves))]))
    for agent in env.agents:
        check(agent)
    return filled


@pytest.mark.parametrize("preset", [*PRESETS, "dubbel+challenge+teams"])
def test_every_preset_is_observed_as_its_views_are(preset):
    assert {"hand", "discard"} <= check_episode(preset, 4, seed=1, closeness=0.5)


@seeded(40)
@given(rules=rule_sets(), seed=seeds, data=st.data())
def test_any_rules_are_observed_as_their_views_are(rules, seed, data):
    check_episode(rules, data.draw(st.sampled_from(rules.player_counts())), seed, closeness=0.15)


@pytest.mark.parametrize(
    ("rules", "players"),
    [(COUNTABLE, 2), (COUNTABLE, 4), ("packs = 2" + COUNTABLE, 8), (TRADING, 3)],
    ids=["two", "four", "two packs", "trading"],
)
def test_cards_that_counting_or_trading_proves_are_the_same(rules, players):
    filled = [check_episode(house(rules), players, seed, closeness=0.3) for seed in range(4)]
    assert "known" in set().union(*filled)


def test_amounts_are_capped_alike():
    rules = house('[cards.odd]\ncards = "3, 5, 9"\neffects = [{ skip = 9 }, { answer = "add", to = "skip" }]')
    filled = [check_episode(rules, 3, seed) for seed in range(3)]
    assert {"skip_penalty", "skips"} <= set().union(*filled)


@pytest.mark.parametrize(
    "rules", ["standaard", "kroeg", house(TRADING)], ids=["standaard", "kroeg", "trading"]
)
def test_other_hidden_cards_give_the_same_observation(rules):
    env, differed = pesten.env.env(rules).unwrapped, 0
    for step, (agent, _) in zip(range(80), turns(env, 3), strict=False):
        view = env.view(agent)
        other = pesten.Round.from_view(view, seed=step)
        differed += other.hands != env.game.hands
        assert Vectors(other).of(view.seat) == env.observe(agent)["observation"].tobytes()
    assert differed > 20


def test_an_observation_is_the_agents_own_to_keep_and_to_change():
    env = pesten.env.env()
    env.reset(seed=1)
    first = env.last()[0]
    kept = copy.deepcopy(first)
    for numbers in env.last()[0].values():
        numbers[:] = 1
    assert_same(env.last()[0], kept)
    env.step(first["action_mask"].argmax())
    env.last()
    assert_same(first, kept)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_the_environment_goes_on_by_itself_in_the_same_way(duplicate):
    env = pesten.env.env(house(TRADING), 3)
    next(mask for step, (_, mask) in enumerate(turns(env, 1)) if step == 30)
    twin, seen = duplicate(env), []
    for each in (env, twin):
        for _ in range(10):
            each.step(each.last()[0]["action_mask"].argmax())
        seen.append(each.last()[0])
    assert_same(*seen)
