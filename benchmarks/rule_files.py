"""How long rule files take to load, from a family's file to the worst that the limits allow.

Run `python benchmarks/rule_files.py`. Each load is the first in a fresh process, so no cache helps.
Imports are not counted. Starting chardet, which a process does once, has a line of its own.
Exits 1 if a median is over the 250 ms that any accepted file may take.
"""

import random
import statistics
import subprocess
import sys
import time
from bisect import bisect
from collections.abc import Callable
from itertools import combinations

from pesten.errors import RulesError
from pesten.rulefile import export_rules, parse_rules, preset
from pesten.rulefile.endless import find_endless
from pesten.rulefile.limits import FILE, MOST_CARD_RULES, MOST_CLAUSES, MOST_EFFECTS
from pesten.rulefile.source import decode
from pesten.rules.selection import Trait

BUDGET_MS = 250
RUNS = 5

RANKS = [*map(str, range(2, 11)), *"JQKA"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
chance = random.Random(1)


def filled(rule: Callable[[int], str]) -> str:
    """As many of these rules as the limits allow."""
    rules = [f"[cards.r{number}]\n{rule(number)}\n" for number in range(MOST_CARD_RULES)]
    too_many = bisect(range(1, len(rules) + 1), False, key=lambda count: over_limit("".join(rules[:count])))
    return "".join(rules[:too_many])


def over_limit(text: str) -> bool:
    try:
        parse_rules(text)
    except RulesError as error:
        if not error.reason.startswith("rulefile.limit."):
            raise
        return True
    return False


def with_effects(effect: Callable[[int], str]) -> str:
    def rule(number: int) -> str:
        effects = [effect(number * MOST_EFFECTS + position) for position in range(MOST_EFFECTS)]
        return f"cards=any\neffects=[{','.join(effects)}]"

    return filled(rule)


def phrase() -> str:
    low, high = sorted(chance.sample(range(len(RANKS)), 2))
    return f"{chance.choice('♣♦♥♠')}{RANKS[low]}-{RANKS[high]}"


def players() -> str:
    low, high = sorted(chance.sample(range(2, 11), 2))
    return f"{low}-{high} players"


def some(count: int, item: Callable[[], str]) -> str:
    return ",".join(item() for _ in range(count))


def card() -> str:
    return chance.choice(CARDS)


def trait() -> str:
    return chance.choice(list(Trait)).value


def rival_demand(number: int) -> str:
    top = number % len(CARDS)
    return f"{{demand={CARDS[top]},if=[top is {CARDS[top]},{players()}]}}"


def demands_at_own_moments(number: int) -> str:
    """One outcome at as many different moments as can be, and one rival that has to be compared with it."""
    if number == 0:
        return "cards=any\nif=[draw pending,not pending]\neffects=[demand rank]"
    counts = [each for size in (2, 3, 4) for each in combinations(range(2, 11), size)][number]
    facts = ["pending", "last card", "extra card", "draw pending"]
    effects = [f"{{demand=suit,if={word}{fact}}}" for fact in facts for word in ("", "not ")]
    clauses = [f"not {count} players" for count in counts]
    return f"cards=not KH\nif=[{','.join(clauses)}]\neffects=[{','.join(effects)}]"


FILES: dict[str, Callable[[], str]] = {
    "a family's file": lambda: 'extends = "standaard"\nhand_size = 7\n[cards.aas]\neffects = ["reverse"]',
    "populair, exported": lambda: export_rules(preset("populair")),
    "1,600 short effects": lambda: with_effects(lambda n: f'"say Zing liedje nummer {n}"'),
    "1,600 effects as tables": lambda: with_effects(lambda n: f'{{ draw = {n % 99 + 1}, who = "previous" }}'),
    "dense tables": lambda: with_effects(lambda n: f"{{give={n % 99 + 1},from=left,to=self,if=pending}}"),
    "effects with conditions": lambda: with_effects(lambda n: f"{{skip=1,if=top is {phrase()}}}"),
    "answers to many cards": lambda: with_effects(lambda n: f'{{answer=add,on="{some(5, card)}"}}'),
    "rival answers": lambda: with_effects(
        lambda n: f"{{answer=add,on={trait()} {phrase()}}}" if n % 3 else "{answer=back,to=skip}"
    ),
    "every limit at once": lambda: with_effects(
        lambda n: f"{{answer=add,on={trait()} {phrase()}}}" if n % 6 == 0 else "{answer=back,to=skip}"
    ),
    "repeated conditions": lambda: with_effects(
        lambda n: f"{{demand=suit,if=[{some(MOST_CLAUSES, players)}]}}"
    ),
    "arrays of tables": lambda: filled(
        lambda n: "cards=any" + f"\n[[cards.r{n}.effects]]\ndraw=1\nwho=left" * MOST_EFFECTS
    ),
    "rival demands": lambda: with_effects(rival_demand),
    "demands at many moments": lambda: filled(demands_at_own_moments),
    "long selections": lambda: filled(lambda n: f'wild=ja\ncards="{some(95, card)}"'),
    "long lists of cards": lambda: filled(lambda n: f"wild=ja\ncards=[{some(95, card)}]"),
    "ranges and traits": lambda: filled(
        lambda n: f'wild=ja\ncards="{some(15, lambda: f"{trait()} {phrase()}")}"'
    ),
    "many conditions": lambda: filled(
        lambda n: (
            f"cards=any\nnever=[{some(MOST_CLAUSES, lambda: f'not top is {phrase()}')}]\n"
            f"if=[{some(MOST_CLAUSES - 1, lambda: f'top is {phrase()}')}]"
        )
    ),
    "rounds that do not end": lambda: 'extends="standaard"\n[cards.any]\neffects=[{draw=1,who="self"}]',
    "comments only": lambda: "format = 1\n" + "#\n" * (FILE.size // 2 - 6),
}


def load_once() -> None:
    content = sys.stdin.buffer.read()
    for work in lambda: decode(b"format = 1"), lambda: parse_rules(content):
        start = time.process_time()
        rules = work()
        print((time.process_time() - start) * 1000)
    start = time.process_time()
    find_endless(rules)
    print((time.process_time() - start) * 1000)


def main() -> int:
    slowest, starts = 0.0, []
    for name, make in FILES.items():
        content = make().encode()
        command = [sys.executable, __file__, "--once"]
        runs = [subprocess.check_output(command, input=content).split() for _ in range(RUNS)]
        starts += [float(start) for start, _, _ in runs]
        median = statistics.median(float(load) for _, load, _ in runs)
        trial = statistics.median(float(trial) for _, _, trial in runs)
        slowest = max(slowest, median)
        print(f"{name:26} {len(content):6} bytes {median:6.1f} ms of CPU time, {trial:4.0f} to try rounds")
    print(f"{'starting chardet':39} {statistics.median(starts):6.1f} ms of CPU time")
    return slowest > BUDGET_MS


if __name__ == "__main__":
    sys.exit(load_once() if "--once" in sys.argv else main())
