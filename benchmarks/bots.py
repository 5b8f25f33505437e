"""How often one bot wins against a table of another, with the dealer rotating.

    python -m benchmarks.bots hard longest-suit --rules standaard --players 2 4

Build a compiled copy first, and name it in PYTHONPATH: `hard` takes some twenty times as long without.
"""

import argparse
import math
import time
from statistics import fmean, pstdev

import pesten
from benchmarks.likely_deals import LikelyDeals
from pesten.bots import BUILT_IN, ask_to_interrupt
from pesten.bots.card_sets import NO_SUIT, suit_of
from pesten.bots.hard import PLAYOUTS, Hard
from pesten.bots.instinct import Instinct
from pesten.bots.memory import Memory, blank, recalled
from pesten.bots.running import next_move
from pesten.bots.stakes import Stakes
from pesten.engine.build import BUILD
from pesten.engine.chance import seeded
from pesten.engine.plan import plan_for
from pesten.engine.playouts.policies import LongestSuitPolicy
from pesten.engine.state import State
from pesten.engine.turn import dealing, flow, legality
from pesten.rulefile import PRESETS

FIRST_SEED = 1_000_000  # all tuning was done on lower seeds
DEALS, STOCKS = 50, 4  # for each gain, and for each of those deals
INSTINCT_ROUNDS = 200  # for each round of `hard`


class Timed:
    """Counts the CPU time of real choices: those with more than one legal move."""

    def __init__(self, bot: pesten.Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def choose(self, view: pesten.View) -> pesten.Move | str:
        if len(view.legal_moves) == 1:
            return self.bot.choose(view)  # it may still cheat
        start = time.process_time()
        move = self.bot.choose(view)
        self.seconds.append(time.process_time() - start)
        return move

    def interrupt(self, view: pesten.View) -> pesten.Move | None:
        return ask_to_interrupt(self.bot, view)

    def times(self) -> str:
        in_order = sorted(1000 * seconds for seconds in self.seconds) or [0.0]
        most = in_order[len(in_order) * 99 // 100]
        return f"{fmean(in_order):.2f} ms a choice, 99% within {most:.0f} and at most {in_order[-1]:.0f}"


class Gains(Timed):
    """Measures `hard` against `longest-suit` more closely than counting its wins does.

    It wins as often as its instinct alone, which is quick to measure, plus what it gains each time that it
    plays another move. That gain comes from playing both moves out, with instinct, on likely deals.
    """

    def __init__(self, bot: pesten.Bot, rules: pesten.Rules, players: int) -> None:
        super().__init__(bot)
        self._plan, self._chance = plan_for(rules, players), seeded(FIRST_SEED, "gains")
        self._instinct, self._stakes = Instinct(self._plan, blank(players, NO_SUIT)), Stakes(self._plan, 0)
        self._seats = [self._instinct, *[LongestSuitPolicy(self._plan)] * (players - 1)]
        self._gains: list[float] = []

    def play(self, game: pesten.Round, others: list[pesten.Bot]) -> None:
        self._state, self._likely = game._state, LikelyDeals(game._state)
        self._gains.append(0.0)
        while not game.over:
            seat, move = next_move(game, [self, *others])
            self._likely.watch(move)
            game.apply(seat, move)

    def choose(self, view: pesten.View) -> pesten.Move | str:
        move, memory = super().choose(view), recalled(view)
        first = self._first_thought(self._state, memory)
        for deal in self._likely.deals(0 if move is first else DEALS, self._chance):
            for _ in range(STOCKS):
                self._chance.shuffle(deal.stock)
                deal.shuffler = self._chance.branch(0)
                gain = self._wins(deal, move, memory) - self._wins(deal, first, memory)
                self._gains[-1] += gain / (DEALS * STOCKS)
        return move

    def estimate(self) -> str:
        players, alone = self._plan.players, []
        for number in range(INSTINCT_ROUNDS * len(self._gains)):
            deal = dealing.deal(self._plan.rules, players, number % players, self._chance.branch(number))
            memory = blank(players, suit_of(deal.discard[-1].suit_bits))
            alone.append(self._wins(deal, self._first_thought(deal, memory), memory))
        won, error = fmean(alone) + fmean(self._gains), math.hypot(margin(alone), margin(self._gains))
        return f"by its gains {won:.1%} ± {100 * error:.1f}, instinct alone {share(alone)}"

    def _first_thought(self, state: State, memory: Memory) -> pesten.Move:
        self._instinct.memory, legal = memory, legality.legal_moves(state)
        return self._seats[state.progress.turn].choose(state, legal, len(legal), self._chance)

    def _wins(self, deal: State, move: pesten.Move, memory: Memory) -> bool:
        state, self._instinct.memory = deal.copy(None), memory.copy()
        self._instinct.play_on(state, move, self._seats, self._chance, flow.MOST_MOVES)
        return self._stakes.wins(state)


def margin(values: list[float]) -> float:
    return 1.96 * pstdev(values) / math.sqrt(len(values))


def share(wins: list[bool]) -> str:
    return f"{fmean(wins):.1%} ± {100 * margin(wins):.1f} of {len(wins):,}"


def seated(players: int, options: argparse.Namespace) -> list[pesten.Bot]:
    seed, hard = options.seed, options.bot == "hard"
    player = Hard(seed, options.playouts) if hard else pesten.load_bot(options.bot, seed)
    return [player, *(pesten.load_bot(options.against, seed + seat) for seat in range(1, players))]


def in_rounds(rules: pesten.Rules, players: int, options: argparse.Namespace) -> str:
    player, *others = seated(players, options)
    # Under other rules the playouts are not quite the game: they have no cheats, for one.
    closely = (options.bot, options.against, rules) == (
        "hard",
        "longest-suit",
        pesten.load_rules("standaard"),
    )
    timed = Gains(player, rules, players) if closely else Timed(player)
    wins, leads = [], []
    for number in range(options.rounds):
        game = pesten.Round.deal(rules, players, number % players, options.seed + number)
        if closely:
            timed.play(game, others)
        else:
            pesten.play_round(game, [timed, *others])
        if game.winner is not None:
            wins.append(game.winner == 0)
        leads.append(game.result.points[0] - fmean(game.result.points[1:]))
    if not wins:
        return "no round had a winner"
    parts = [share(wins), timed.times()]
    if any(leads):
        parts.append(f"{fmean(leads):+.1f} ± {margin(leads):.1f} points a round on the average rival")
    return ", ".join([*parts, timed.estimate()] if closely else parts)


def in_matches(rules: pesten.Rules, players: int, options: argparse.Namespace) -> str:
    if rules.score_limit is None:
        return "has no score at which a match ends"
    player, *others = seated(players, options)
    timed, names, wins = Timed(player), list(map(str, range(players))), []
    for number in range(options.matches):
        match = pesten.Match(rules, names, dealer=number % players, seed=options.seed + number)
        while not match.over:
            pesten.play_round(match.deal(), [timed, *others])
        wins.append(match.winners == names[:1])
    return f"{share(wins)} matches, {timed.times()}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure one bot against a table of another.")
    parser.add_argument("bot", nargs="?", choices=BUILT_IN, default="normal")
    parser.add_argument("against", nargs="?", choices=BUILT_IN, default="longest-suit")
    parser.add_argument("--rules", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--players", nargs="+", type=int, choices=range(2, 7), default=[2, 4])
    parser.add_argument("--rounds", type=int, default=4000)
    parser.add_argument("--playouts", type=int, default=PLAYOUTS, help="for a choice, if the bot is hard")
    parser.add_argument("--matches", type=int, default=0, help="in place of rounds, each to the rules' score")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first")
    options = parser.parse_args()
    if options.rounds < 1 or options.playouts < 1 or options.matches < 0:
        parser.error("--rounds, --matches and --playouts must be at least 1")
    print(f"{options.bot} against {options.against}, {BUILD}: the share won, with its 95% interval")
    for preset in options.rules:
        for players in options.players:
            result = (in_matches if options.matches else in_rounds)(
                pesten.load_rules(preset), players, options
            )
            print(f"{preset:14}{players} players   {result}", flush=True)


if __name__ == "__main__":
    main()
