"""From a policy to a bot."""

import zlib

import numpy as np
import pytest

import pesten
from pesten.bots.running import next_move
from tests.env.test_env import TRADING, turns
from tests.tabletop import house


def policy(seen):
    """Any change in the observation is likely to give another action."""
    allowed = np.flatnonzero(seen["action_mask"])
    return allowed[zlib.crc32(seen["observation"]) % len(allowed)]


class PolicyBot:
    def choose(self, view):
        return pesten.env.move_for(view, policy(pesten.env.observe(view)))

    def interrupt(self, view):
        return pesten.env.move_for(view, policy(pesten.env.observe(view, interrupting=True)))


@pytest.mark.parametrize(
    "rules", ["standaard", "mau-mau", "kroeg", house("knock_going_out = true")], ids=range(4)
)
def test_a_policy_plays_the_same_round_as_a_bot_and_as_an_agent(rules):
    env = pesten.env.env(rules, 3)
    env.reset(seed=2)
    as_bots = env.unwrapped.game.copy()
    for _ in range(100):
        if not env.unwrapped.game.over:
            env.step(policy(env.last()[0]))
    while len(as_bots.moves) < len(env.unwrapped.game.moves):
        as_bots.apply(*next_move(as_bots, [PolicyBot()] * 3))
    assert as_bots.moves[: len(env.unwrapped.game.moves)] == env.unwrapped.game.moves


def test_moves_and_actions_translate_both_ways():
    env = pesten.env.env(house(TRADING), 3)
    for agent, mask in turns(env, 1):
        view = env.unwrapped.view(agent)
        assert {pesten.env.move_for(view, action) for action in np.flatnonzero(mask)} == set(view.legal_moves)
        assert all(mask[pesten.env.action_for(view, move)] for move in view.legal_moves)


@pytest.fixture
def game():
    return pesten.Round.deal(pesten.load_rules("standaard"), 2, seed=1)


def test_an_action_can_be_what_a_model_predicts(game):
    assert str(pesten.env.move_for(game.view(1), np.array(53))) == "draw"


@pytest.mark.parametrize("action", [-1, 286, 294])
def test_a_number_that_is_no_action_at_this_table_is_refused(game, action):
    with pytest.raises(pesten.IllegalMove, match=str(action)):
        pesten.env.move_for(game.view(1), action)


@pytest.mark.parametrize("move", ["knock", "player:5", "challenge", None])
def test_a_move_that_has_no_number_at_this_table_is_refused(game, move):
    with pytest.raises(pesten.IllegalMove, match=move or "wait"):
        pesten.env.action_for(game.view(1), move)


def test_what_is_no_seats_view_or_no_number_is_refused(game):
    with pytest.raises(ValueError, match="spectator"):
        pesten.env.observe(game.view(None))
    with pytest.raises(TypeError, match="view"):
        pesten.env.observe(game)
    with pytest.raises(TypeError, match="whole number"):
        pesten.env.move_for(game.view(1), 1.5)
