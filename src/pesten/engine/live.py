"""Conditions that can only be looked up in play, made ready for it. `turn/conditions.py` looks them up."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from pesten.rules import reach
from pesten.rules.cheating import NOT_FITTING
from pesten.rules.conditions import Asked, Clause, Condition, Count, Counted, Fact
from pesten.rules.reach import Reach, Reaches
from pesten.rules.ruleset import CardRule


class Test:
    """One live clause: that some number is from `least` to `most`."""

    def __init__(self, clause: Clause, reaches: Reaches) -> None:
        test = clause.test
        assert isinstance(test, (Count, Fact))
        count = test if isinstance(test, Count) else Count(Counted.PILE)
        self.what: Final[Counted | Fact] = test if isinstance(test, Fact) else test.what
        self.least: Final = count.least
        self.most: Final = count.most
        self.negated: Final = clause.negated
        self.secret: Final = count.is_secret
        self.asked: Final[Asked | None] = count.cards if isinstance(count.cards, Asked) else None
        # The cards that count, beside each card that they are compared with.
        self.cards: Final = by_top(0 if isinstance(count.cards, Asked) else reaches.played(count.cards))


class Scope:
    """Where a part of a rule applies: within `where`, if all its `tests` hold."""

    def __init__(self, number: int, rule: CardRule, condition: Condition, reaches: Reaches) -> None:
        self.rule: Final = number
        self.where: Final[Reach] = reaches.narrow(reaches.of_rule(rule), condition)
        self.tests: Final = [Test(clause, reaches) for clause in reaches.live(rule.condition, condition)]
        self.secret: Final = any(test.secret for test in self.tests)

    def cards(self, top: int, situation: int) -> int:
        """Before its tests."""
        return reach.row(self.where.pairs, top) if self.where.situations >> situation & 1 else 0


class Cheating:
    """A rule's `cheat`: the plays that can be `doubted`, and those of them that are `false`."""

    def __init__(self, number: int, rule: CardRule, reaches: Reaches) -> None:
        assert rule.cheat is not None
        self.cheat: Final = rule.cheat
        self.doubted: Final = Scope(number, rule, (), reaches)
        self.false: Final = Scope(number, rule, rule.cheat.condition, reaches)
        self.need_not_fit: Final = NOT_FITTING in rule.cheat.condition


@lru_cache(maxsize=2048)  # a rule file can have 1,600 effects
def by_top(pairs: int) -> list[int]:
    return [reach.row(pairs, top) for top in reach.TOPS]
