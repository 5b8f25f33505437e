import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

import pesten
from tests.engine.test_any_rules import seeded
from tests.strategies import PRESETS, rule_sets
from tests.tabletop import house

pytestmark = pytest.mark.filterwarnings("error")


class Watcher:
    """Plays its first legal move, never interrupts, and keeps what it was shown."""

    def __init__(self):
        self.views, self.chances = [], []

    def choose(self, view):
        self.views.append(view)
        return view.legal_moves[0]

    def interrupt(self, view):
        self.chances.append(view)


def episode(env, seed, options=None):
    """Plays at random, and gives all that `reset` and `step` returned."""
    chance = np.random.default_rng(0)
    observation, info = env.reset(seed=seed, options=options)
    steps = [(observation, 0.0, False, False, info)]
    while not any(steps[-1][2:4]):
        assert np.array_equal(env.action_masks(), steps[-1][4]["action_mask"])
        steps.append(env.step(chance.choice(np.flatnonzero(env.action_masks()))))
    return steps


@pytest.mark.parametrize("rules", [*PRESETS, "dubbel+challenge+teams"])
def test_every_preset_passes_the_check_of_gymnasium(rules):
    check_env(pesten.env.gym_env(rules, ["random", "easy", "normal"]))


def test_bot_objects_pass_the_check_of_gymnasium():
    check_env(pesten.env.gym_env(opponents=[pesten.load_bot("random")]))


@seeded(10)
@given(rules=rule_sets(), data=st.data())
def test_any_rules_pass_the_check_of_gymnasium(rules, data):
    players = data.draw(st.sampled_from(rules.player_counts()))
    check_env(pesten.env.gym_env(rules, ["easy"] * (players - 1)), skip_render_check=True)


def test_one_seed_fixes_a_series_of_different_episodes_and_the_chance_of_the_bots():
    def series(env):
        return [b"".join(step[0].tobytes() for step in episode(env, seed)) for seed in (7, None, None)]

    env = pesten.env.gym_env(opponents=["random", "easy"])
    first = series(env)
    assert first == series(env) == series(pesten.env.gym_env(opponents=["random", "easy"]))
    assert len(set(first)) == 3


def test_only_the_last_step_is_rewarded_and_an_empty_hand_has_won():
    env, outcomes = pesten.env.gym_env(opponents=["random", "random"]), set()
    for seed in range(10):
        *earlier, (observation, reward, terminated, _, info) = episode(env, seed)
        assert not any(step[1] for step in earlier)
        assert terminated
        assert not info["action_mask"].any()
        outcomes.add((observation[env.parts["hand"]].any(), reward))
    assert outcomes == {(False, 1), (True, -0.5)}


def test_the_agent_wins_when_its_partner_goes_out():
    env, outcomes = pesten.env.gym_env("standaard+teams", ["random", "normal", "random"]), set()
    for seed in range(12):
        observation, reward, *_ = episode(env, seed)[-1]
        outcomes.add((observation[env.parts["counts"]].argmin(), reward))
    assert (2, 1) in outcomes <= {(0, 1), (1, -1), (2, 1), (3, -1)}


def test_each_opponent_sits_where_it_was_listed_and_is_asked_to_interrupt():
    bots = [Watcher(), Watcher()]
    env = pesten.env.gym_env("kroeg", bots)
    steps = episode(env, 1)
    assert [{view.seat for view in bot.views + bot.chances} for bot in bots] == [{1}, {2}]
    assert all(bot.chances and all(view.interruptions for view in bot.chances) for bot in bots)
    assert any(step[4]["action_mask"][env.actions.index("wait")] for step in steps)


def test_a_round_that_ends_before_the_agents_first_turn_is_dealt_again():
    bot = Watcher()
    env = pesten.env.gym_env(house("hand_size = 1"), [bot])
    for seed in range(10):
        env.reset(seed=seed, options={"dealer": 0})
        assert env.action_masks().any()
    assert sum(view.moves_made == 0 for view in bot.views) > 10


def test_rules_under_which_the_agent_never_moves_are_refused():
    env = pesten.env.gym_env(pesten.parse_rules("hand_size = 1\n[cards.any]\nwild = true"), ["longest-suit"])
    with pytest.raises(pesten.SetupError):
        env.reset(options={"dealer": 0})


def test_an_action_outside_the_mask_forfeits_the_round():
    env = pesten.env.gym_env()
    before, _ = env.reset(seed=1)
    observation, reward, terminated, truncated, info = env.step(env.action_masks().argmin())
    assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
    assert np.array_equal(observation, before)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(53)


@pytest.mark.parametrize(
    ("action", "error"),
    [(-1, pesten.IllegalMove), (294, pesten.IllegalMove), ("draw", TypeError), (None, TypeError)],
)
def test_what_is_no_action_is_refused_and_changes_nothing(action, error):
    env = pesten.env.gym_env()
    mask = env.reset(seed=1)[1]["action_mask"]
    with pytest.raises(error, match=str(action)):
        env.step(action)
    assert np.array_equal(env.action_masks(), mask)


def test_a_step_needs_a_round():
    with pytest.raises(gymnasium.error.ResetNeeded):
        pesten.env.gym_env().step(53)


def test_an_opponents_illegal_move_is_not_blamed_on_the_agent():
    class Stubborn:
        def choose(self, view):
            return "rank:7"

    with pytest.raises(pesten.BotError, match="Stubborn"):
        episode(pesten.env.gym_env(opponents=[Stubborn()]), 1)


@pytest.mark.parametrize(
    ("opponents", "error", "cause"),
    [
        ("random", TypeError, "list"),
        ([Watcher], TypeError, "Watcher"),
        ([3], TypeError, "choose"),
        (["nobody"], pesten.BotError, "nobody"),
        ([], pesten.SetupError, "1"),
    ],
)
def test_opponents_that_cannot_play_are_refused_at_once(opponents, error, cause):
    with pytest.raises(error, match=cause):
        pesten.env.gym_env(opponents=opponents)


def test_a_vector_environment_gathers_the_masks_and_goes_on_to_the_next_round():
    envs = gymnasium.vector.SyncVectorEnv([lambda: pesten.env.gym_env(opponents=["normal"])] * 2)
    info, ended = envs.reset(seed=1)[1], 0
    for _ in range(100):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert "illegal_action" not in info
        ended += terminated.sum()
    assert ended > 2
