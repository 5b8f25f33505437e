"""How often `normal` wins against `longest-suit`, with the dealer rotating."""

import argparse
import math

import pesten
from pesten.rulefile import PRESETS

FIRST_SEED = 1_000_000  # the weights were tuned on seeds below 2,000


def share(rules: pesten.Rules, players: int, rounds: int) -> str:
    bots = [pesten.load_bot(name) for name in ["normal"] + ["longest-suit"] * (players - 1)]
    games = (pesten.Round.deal(rules, players, n % players, FIRST_SEED + n) for n in range(rounds))
    winners = [winner for game in games if (winner := pesten.play_round(game, bots)) is not None]
    won = winners.count(0) / len(winners)
    return f"{won:.1%} ± {196 * math.sqrt(won * (1 - won) / len(winners)):.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4000)
    rounds = parser.parse_args().rounds
    print("Share of the rounds with a winner, with its 95% interval")
    for preset in PRESETS:
        rules = pesten.load_rules(preset)
        print(f"{preset:14} two players {share(rules, 2, rounds)}   four players {share(rules, 4, rounds)}")
