"""Trains a policy for two-player `standaard` with sb3-contrib's masked PPO. `trained.py` makes it a bot."""

from functools import cache

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

import pesten

FILE = "policy.zip"
STEPS = 500_000
SUITS = list(pesten.Suit)

torch.set_num_threads(1)  # the network is too small to gain from more


class RealChoices(gymnasium.Wrapper):
    """Makes the forced moves, which are most of them and teach nothing."""

    def step(self, action):
        result = self.env.step(action)
        while (mask := result[4]["action_mask"]).sum() == 1:
            result = self.env.step(mask.argmax())
        return result


class BySuit(BaseFeaturesExtractor):
    """Scores each suit's 13 cards, and naming it. One network does all four, so it learns sooner."""

    def __init__(self, space, parts):
        super().__init__(space, 4 * 14)
        self.parts = parts
        self.judge = torch.nn.Sequential(torch.nn.Linear(29, 48), torch.nn.ReLU(), torch.nn.Linear(48, 14))

    def forward(self, seen):
        hand, lacked = (seen[:, self.parts[name]][:, :52].reshape(-1, 4, 13) for name in ("hand", "lacked"))
        whole = torch.cat([hand.sum(1), seen[:, self.parts["counts"]] / 4], 1)[:, None].expand(-1, 4, -1)
        return self.judge(torch.cat([hand, lacked.mean(2, keepdim=True), whole], 2)).flatten(1)


def scores_of(action):
    """The places of the scores that add up to an action's: its card's, and that of a suit that it names."""
    move = pesten.Move.parse(action)
    if move.card is None or move.card.suit is None:
        return []
    own = SUITS.index(move.card.suit) * 14 + move.card.rank - 2
    named = SUITS.index(move.suit or move.card.suit) * 14 + 13
    return [own, named] if move.card.rank is pesten.Rank.JACK else [own]


def train():
    tables = make_vec_env(lambda: RealChoices(pesten.env.gym_env("standaard", ["longest-suit"])), n_envs=64)
    table = tables.envs[0].unwrapped
    network = {
        "features_extractor_class": BySuit,
        "features_extractor_kwargs": {"parts": table.parts},
        "share_features_extractor": False,
        "net_arch": {"pi": [], "vf": [64]},
    }
    tuning = {"n_steps": 64, "batch_size": 512, "n_epochs": 2, "gamma": 1, "gae_lambda": 0.8}
    model = MaskablePPO(
        "MlpPolicy", tables, lambda left: 0.005 * left, policy_kwargs=network, seed=1, verbose=1, **tuning
    )
    last_layer = model.policy.action_net.requires_grad_(False).weight.zero_()
    for number, action in enumerate(table.actions[: table.actions.index("suit:C")]):
        last_layer[number, scores_of(action)] = 1
    model.learn(STEPS, log_interval=10).save(FILE)


@cache
def saved_model():
    """Here, since the lab runs a bot's own file anew for each round."""
    return MaskablePPO.load(FILE)


if __name__ == "__main__":
    train()
