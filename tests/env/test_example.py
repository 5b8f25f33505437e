"""What can be tested of `examples/` without the training library, which is no dependency."""

import asyncio
import runpy
import shutil
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import pesten
from tests.server.conftest import own_server  # noqa: F401
from tests.server.rig import run_pesten

EXAMPLES = Path(__file__).parents[2] / "examples"
LIBRARY = [
    "torch",
    "sb3_contrib",
    "stable_baselines3.common.env_util",
    "stable_baselines3.common.torch_layers",
]
UNTRAINED = """
class saved_model:
    def predict(self, observation, action_masks, deterministic):
        assert observation.shape == ({size},)
        return action_masks.argmax(), None
"""


@pytest.fixture
def example(monkeypatch):
    for name in LIBRARY:
        monkeypatch.setitem(sys.modules, name, Mock(BaseFeaturesExtractor=object))
    return runpy.run_path(str(EXAMPLES / "train.py"))


def test_the_agent_is_asked_only_for_real_choices_until_the_round_is_decided(example):
    env = example["RealChoices"](pesten.env.gym_env("standaard", ["longest-suit"]))
    mask, terminated, choices = env.reset(seed=1)[1]["action_mask"], False, []
    while not terminated:
        _, reward, terminated, _, info = env.step(mask.argmax())
        mask = info["action_mask"]
        choices.append(mask.sum())
    assert min(choices[:-1]) > 1
    assert reward in (1, -1)
    assert "illegal_action" not in info


def test_each_card_has_a_score_of_its_own_and_a_jack_adds_that_of_the_suit_named(example):
    scores_of, actions = example["scores_of"], pesten.env.gym_env().actions
    assert {place for action in actions[:52] for place in scores_of(action)} == set(range(4 * 14))
    assert scores_of("JC:D") == [scores_of("JC")[0], scores_of("JD")[1]]
    assert scores_of("draw") == scores_of("JOKER") == []


@pytest.mark.slow
async def test_the_bot_finishes_a_round_at_a_server(own_server, tmp_path):  # noqa: F811
    [size] = pesten.env.gym_env("standaard", ["random"]).observation_space.shape
    (tmp_path / "train.py").write_text(UNTRAINED.format(size=size))
    bots = [f"{shutil.copy(EXAMPLES / 'trained.py', tmp_path)}:Trained", "random"]
    server, visitor = await own_server()
    code = await visitor.new_table(rounds=1, start_at=2)
    joining = [
        asyncio.to_thread(run_pesten, tmp_path / str(seat), "join", f"{server.url}/t/{code}", "--bot", bot)
        for seat, bot in enumerate(bots)
    ]
    assert [(done.returncode, done.stderr) for done in await asyncio.gather(*joining)] == [(0, "")] * 2
    _, record = await visitor.get(f"/api/tables/{code}/record")
    assert pesten.read_record(record).score.rounds == 1
