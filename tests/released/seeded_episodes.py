"""Seeded episodes, through public names only. As a program it prints them for the given rules."""

import json
import sys
import zlib

import pesten

MOST_STEPS = 120  # under every effect at once, random agents go on for thousands


def checksum(array):
    return f"{array.dtype} {array.shape} {zlib.crc32(array.tobytes()):08x}"


def episode(rules, players, seed):
    """The spaces, and at each step the reward and what every agent observes."""
    env = pesten.env.env(rules, players)
    env.reset(seed=seed)
    for agent in env.agents:
        env.action_space(agent).seed(seed)
    steps = [[checksum(space.high) for space in env.observation_space(env.agent_selection).values()]]
    for agent in env.agent_iter(MOST_STEPS):
        observation, reward, terminated, truncated, _ = env.last()
        seen = [checksum(array) for each in env.agents for array in env.observe(each).values()]
        steps.append([agent, reward, terminated, truncated, *seen])
        env.step(
            None if terminated or truncated else env.action_space(agent).sample(observation["action_mask"])
        )
    return steps


def episodes(rules):
    return [episode(rules, players, seed) for seed, players in enumerate((2, 3, 4, 4, 6))]


if __name__ == "__main__":
    print(json.dumps({rules: episodes(rules) for rules in sys.argv[1:]}))
