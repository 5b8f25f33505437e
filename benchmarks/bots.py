"""How often one bot wins against a table of another, with the dealer rotating.

    python benchmarks/bots.py hard longest-suit --rules standaard --players 2 4

Build a compiled copy first, and name it in PYTHONPATH: `hard` takes some twenty times as long without.
"""

import argparse
import math
import time

import pesten
from pesten.bots import BUILT_IN, ask_to_interrupt
from pesten.engine.build import BUILD
from pesten.rulefile import PRESETS

FIRST_SEED = 1_000_000  # all tuning was done on lower seeds


class Timed:
    """Counts the CPU time of real choices: those with more than one legal move."""

    def __init__(self, bot: pesten.Bot) -> None:
        self.bot = bot
        self.choices = 0
        self.seconds = 0.0

    def choose(self, view: pesten.View) -> pesten.Move | str:
        if len(view.legal_moves) == 1:
            return self.bot.choose(view)  # it may still cheat
        start = time.process_time()
        move = self.bot.choose(view)
        self.seconds += time.process_time() - start
        self.choices += 1
        return move

    def interrupt(self, view: pesten.View) -> pesten.Move | None:
        return ask_to_interrupt(self.bot, view)


def measure(rules: pesten.Rules, bot: str, against: str, players: int, rounds: int) -> str:
    timed = Timed(pesten.load_bot(bot, FIRST_SEED))
    bots = [timed, *(pesten.load_bot(against, FIRST_SEED + seat) for seat in range(1, players))]
    games = (pesten.Round.deal(rules, players, n % players, FIRST_SEED + n) for n in range(rounds))
    winners = [winner for game in games if (winner := pesten.play_round(game, bots)) is not None]
    if not winners:
        return "no round had a winner"
    won = winners.count(0) / len(winners)
    margin = 196 * math.sqrt(won * (1 - won) / len(winners))
    thinking = 1000 * timed.seconds / max(timed.choices, 1)
    return f"{won:.1%} ± {margin:.1f} of {len(winners):,}, {thinking:.2f} ms a choice"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure one bot against a table of another.")
    parser.add_argument("bot", nargs="?", choices=BUILT_IN, default="normal")
    parser.add_argument("against", nargs="?", choices=BUILT_IN, default="longest-suit")
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--players", nargs="+", type=int, choices=range(2, 7), default=[2, 4])
    parser.add_argument("--rounds", type=int, default=4000)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    print(f"{options.bot} against {options.against}, {BUILD}: share of the rounds won, with its 95% interval")
    for preset in options.rules:
        for players in options.players:
            result = measure(pesten.load_rules(preset), options.bot, options.against, players, options.rounds)
            print(f"{preset:14}{players} players   {result}", flush=True)


if __name__ == "__main__":
    main()
