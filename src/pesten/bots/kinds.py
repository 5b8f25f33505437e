"""The kinds of move. A card goes by what it does, so that what was learnt holds under any rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from pesten.cards import CARDS, Card, bits_of
from pesten.engine.plan import LAST_CARD, NO_TOP, Plan
from pesten.engine.turn.ending import points_of
from pesten.rules.effects import Aim, GiveTurn, Who
from pesten.rules.ruleset import Scoring

PLAIN: Final = 0
MAY_PLAY_ON: Final = 1
MUST_PLAY_ON: Final = 2
SKIPS: Final = 3
DRAWS_AND_SKIPS: Final = 4
DRAWS: Final = 5
THREATENS: Final = 6  # with a draw that can be answered
DEMANDS: Final = 7
WILD: Final = 8
WILD_DRAWS: Final = 9
WILD_THREATENS: Final = 10
REVERSES: Final = 11
TRADES: Final = 12
SHEDS: Final = 13
NO_CARD_DRAW: Final = 14
NO_CARD_PASS: Final = 15


class Kinds:
    """The cards of a rule set, sorted by what they do."""

    def __init__(self, plan: Plan) -> None:
        self.wild: Final[i64] = plan.placing(NO_TOP, 0).wild & plan.in_pack
        self.of: Final[list[int]] = [_kind(plan, card, self.wild) for card in CARDS]
        self.cards: Final = [
            bits_of([c for c in CARDS if self.of[c.index] == kind]) for kind in range(SHEDS + 1)
        ]
        self.runs: i64 = self.cards[MAY_PLAY_ON] | self.cards[MUST_PLAY_ON]  # their player is next
        self.attacks: i64 = self.cards[DRAWS] | self.cards[THREATENS] | self.cards[WILD_THREATENS]
        self.skips: Final[i64] = self.cards[SKIPS] | self.cards[DRAWS_AND_SKIPS] | self.cards[WILD_DRAWS]
        if plan.players == 2:
            self.runs |= self.skips
        else:
            self.attacks |= self.skips
        self.not_last: Final[i64] = plan.in_pack & ~plan.placing(NO_TOP, LAST_CARD).free
        self.one_pack: Final[bool] = plan.rules.packs.at(plan.players) == 1
        dearest, counted = max([*points_of(plan), 1]), plan.rules.score is not Scoring.ROUNDS
        # From 1 to 13, or 0 where points do not count.
        self.dearness: Final[list[int]] = [counted * (1 + 12 * worth // dearest) for worth in points_of(plan)]


@lru_cache(maxsize=128)
def kinds_for(plan: Plan) -> Kinds:
    return Kinds(plan)


def _kind(plan: Plan, card: Card, wild: i64) -> int:
    steps = plan.steps[card.index]
    aims = [step.purpose.aim for step in steps]
    if Aim.MAKES_DRAW in aims:
        if card.bit & plan.draw_waits:
            return WILD_THREATENS if card.bit & wild else THREATENS
        if card.bit & wild:
            return WILD_DRAWS if Aim.MAKES_WAIT in aims else WILD_THREATENS
        return DRAWS_AND_SKIPS if Aim.MAKES_WAIT in aims else DRAWS
    if card.bit & wild:
        return WILD
    if any(isinstance(step.effect, GiveTurn) and step.effect.who is Who.SELF for step in steps):
        return MUST_PLAY_ON
    for aim, kind in _BY_AIM:
        if aim in aims:
            return kind
    return PLAIN


_BY_AIM: Final = [
    (Aim.TRADES, TRADES),
    (Aim.MUST_PLAY_ON, MUST_PLAY_ON),
    (Aim.MAY_PLAY_ON, MAY_PLAY_ON),
    (Aim.OPENS_RUN, MAY_PLAY_ON),
    (Aim.MAKES_WAIT, SKIPS),
    (Aim.SHEDS, SHEDS),
    (Aim.DEMANDS, DEMANDS),
    (Aim.REVERSES, REVERSES),
]
