"""Each card's behaviour, worked out once for a rule set and a number of players."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final

from mypy_extensions import i64

from pesten.cards import ALL_BITS, CARDS, JOKER, RANK_BITS, SUIT_BITS, Card, bits_of, cards_in
from pesten.engine.live import Cheating, Scope, Test, by_top
from pesten.rules import reach
from pesten.rules.conditions import Clause, Counted, Fact
from pesten.rules.effects import (
    WHILE_PENDING,
    Acts,
    AddsUp,
    Again,
    Aim,
    Amount,
    Answer,
    Choice,
    Demand,
    Draw,
    Effect,
    Otherwise,
    Purpose,
    Reverse,
    Skip,
    Who,
)
from pesten.rules.reach import Reach, Reaches, as_at_the_deal
from pesten.rules.ruleset import CardRule, Direction, DrawnCard, DrawWhen, Rules, Teams
from pesten.rules.selection import ANY_CARD

NO_TOP: Final[int] = reach.NO_TOP
LAST_CARD: Final[int] = reach.LAST_CARD
EXTRA_CARD: Final[int] = reach.EXTRA_CARD
DRAW_PENDING: Final[int] = reach.DRAW_PENDING
SKIP_PENDING: Final[int] = reach.SKIP_PENDING
UNLIMITED: Final = 1000  # more cards than eight packs hold
_SITUATION_SLOTS: Final[int] = max(reach.SITUATIONS) + 1


class Step:
    """One effect of one rule, with the positions in which it is carried out."""

    def __init__(
        self, plan: Plan, rule: int, position: int, effect: Effect | None, where: Reach, tests: list[Test]
    ) -> None:
        self.number = 0  # in `plan.all_steps`
        self.tests: Final = tests  # which must hold too
        self.plan_key: Final = (plan.rules, plan.players)  # not the plan, which holds the whole pack
        self.rule: Final = rule
        self.position: Final = position
        self.effect: Final = effect  # None only tells the rule's name
        self.purpose: Final = Purpose(Aim.NOTHING) if effect is None else effect.purpose()
        self.needs_hand: Final[bool] = effect is not None and effect.needs_hand
        self.situations: Final[i64] = where.situations
        self.cards: Final[int] = reach.played_cards(where.pairs)
        self.on_any_top: Final[bool] = where.pairs == reach.on_any_top(self.cards)
        self.always: Final[bool] = self.on_any_top and where.situations == reach.ALL_SITUATIONS and not tests
        self.needs_chosen: Final[bool] = effect is not None and Who.CHOSEN in vars(effect).values()
        self.answers: Final[bool] = isinstance(effect, Answer)
        self.last_acts: Final[bool] = isinstance(effect, Again) and effect.acts is Acts.LAST
        self.names_suit: Final[bool] = isinstance(effect, Demand) and effect.what is Choice.SUIT
        # Copied from the effect, because compiled code reads its own classes many times as fast.
        self.draws: Final[bool] = isinstance(effect, Draw)
        self.skips: Final[bool] = isinstance(effect, Skip)
        self.again: Final[bool] = isinstance(effect, Again)
        self.reverses: Final[bool] = isinstance(effect, Reverse)
        count = effect.count if isinstance(effect, (Draw, Skip, Again)) else 0
        self.amount: Final[Amount | None] = count if isinstance(count, Amount) else None
        self.count: Final[int] = UNLIMITED if count is None else 1 if isinstance(count, Amount) else count
        self.along_table: Final[bool] = isinstance(effect, Skip) and effect.adds_up is AddsUp.ALONG_THE_TABLE
        self.lasts: Final[i64] = effect.lasts if isinstance(effect, Demand) else 1
        self.smallest_set: Final[int] = effect.smallest_set if isinstance(effect, Again) else 2
        self.victim: Final[Who] = effect.who if isinstance(effect, (Draw, Skip)) else Who.SELF
        self.several_victims: Final[bool] = self.victim.several or self.victim is Who.PARTNER  # or none
        self.every_acts: Final[bool] = isinstance(effect, Again) and effect.acts is Acts.EVERY
        self.or_draw: Final[bool] = isinstance(effect, Again) and effect.otherwise is Otherwise.DRAW
        self.must_fit: Final[bool] = isinstance(effect, Again) and effect.cards is None
        self.cards_by_top: Final = by_top(where.pairs)
        # Going out silences a card, except for effects that were written for exactly that moment.
        self.on_going_out = False
        # The cards that the effect itself names: which may follow, or which it answers.
        self.named_by_top = by_top(0)
        self.choosable = 0

    def applies(self, card: Card, top: i64, situation: i64) -> bool:
        if not self.situations >> situation & 1:
            return False
        return self.on_any_top or self.cards_by_top[top] & card.bit != 0

    def named(self, top: i64) -> i64:
        return self.named_by_top[top]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and other.number == self.number

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (*self.plan_key, self.number)


def _unpickle(rules: Rules, players: int, number: int) -> Step:
    return plan_for(rules, players).all_steps[number]


NO_STEPS: Final[list[Step]] = []  # shared, and never changed


class Placing:
    """Which cards are wild, permitted and free of a price, on one top card in one situation."""

    def __init__(self, wild: i64, permitted: i64, prices: list[tuple[int, int, int]]) -> None:
        self.wild: Final = wild
        self.permitted: Final = permitted  # in the pack, and not refused
        self.prices: Final = prices  # (price, rule, cards), dearest first
        self.free: i64 = permitted
        for _, _, cards in prices:
            self.free &= ~cards


class Plan:
    def __init__(self, rules: Rules, players: int, orderly_of: Plan | None = None) -> None:
        self.rules: Final = rules
        self.players: Final[i64] = players
        self.pack: Final = rules.cards(players)
        self.in_pack: Final[i64] = bits_of(self.pack)
        self.draw_by_choice: Final[bool] = rules.draw_when is DrawWhen.CHOICE
        self.knocks_by_hand: Final[bool] = rules.knocks_by_hand
        self.knock_going_out: Final[bool] = rules.knock_going_out
        self.direction: Final[i64] = 1 if rules.direction is Direction.CLOCKWISE else -1
        self.hand_size: Final[i64] = rules.hand_size.at(players)
        self.reshuffles: Final[bool] = rules.reshuffle
        self.draw_count: Final[int] = rules.draw_count or 0  # 0 draws until a card fits
        self.has_teams: Final[bool] = rules.teams is not Teams.NONE
        self.has_head_starts: Final[bool] = bool(rules.head_start.fewer)
        self.draw_limit: Final[int] = rules.draw_limit or UNLIMITED
        self.hand_limit: Final[i64] = rules.hand_limit or UNLIMITED
        self.ends_at_first_out: Final[bool] = rules.ends_at_first_out
        self.drawn_card_is_optional: Final[bool] = rules.drawn_card is DrawnCard.MAY_PLAY
        self.drawn_card_waits: Final[bool] = rules.drawn_card is DrawnCard.WAITS

        self.all_steps: Final[list[Step]] = []
        self.steps: Final[list[list[Step]]] = [[] for _ in CARDS]
        self.answers: Final[list[Step]] = []
        self._wild: Final[list[Reach]] = []
        self._never: Final[list[tuple[int, int, Reach]]] = []
        self.live_wild: Final[list[Scope]] = []
        self.live_never: Final[list[Scope]] = []
        self.throwing: Final[list[Scope]] = []
        self.cheating: Final[list[Cheating]] = []
        self._later_steps: Final[list[Step]] = []
        self._placings: Final[list[Placing | None]] = [None] * (_SITUATION_SLOTS * (NO_TOP + 1))

        reaches = Reaches(rules)
        self.special: Final[i64] = reaches.special
        for number, rule in enumerate(rules.card_rules):
            self._add_rule(number, rule, reaches)
        self.all_steps.extend(self._later_steps)
        for number, step in enumerate(self.all_steps):
            step.number = number
        if orderly_of is not None:
            self._keep_order(orderly_of)
        self.has_sets: Final[bool] = any(step.smallest_set > 2 for step in self.all_steps)
        self.has_live_placing: Final[bool] = bool(self.live_wild or self.live_never or self.cheating)
        self.counts_laid: Final[bool] = self._counts_laid()
        # Without any of these, a card is played the short way.
        self.is_rowdy: Final[bool] = (
            self.has_live_placing
            or self.has_sets
            or self.counts_laid
            or bool(self.throwing)
            or any(bool(step.tests) for step in self.all_steps)
        )

        self.plain_placings: Final = [self.placing(top, 0) for top in reach.TOPS]
        self.has_prices: Final[bool] = any(price > 0 for price, _, _ in self._never) or any(
            rules.card_rules[ban.rule].price > 0 for ban in self.live_never
        )
        self.draw_waits: Final[i64] = self._answerable(DRAW_PENDING)
        self.skip_waits: Final[i64] = self._answerable(SKIP_PENDING)
        for card in cards_in(self.draw_waits & ~self.skip_waits):
            self._put_draw_first(card)
        # Cards whose steps are the same wherever they are played, so that none has to be tested.
        self.unconditional: Final[i64] = bits_of(
            [card for card in CARDS if all(step.always for step in self.steps[card.index])]
        )
        self.names_suit: Final[i64] = bits_of([card for card in CARDS if self._names_suit(card)])

    def placing(self, top: i64, situation: i64) -> Placing:
        slot = top * _SITUATION_SLOTS + situation
        placing = self._placings[slot]
        if placing is None:
            placing = self._placings[slot] = self._work_out_placing(top, situation)
        return placing

    def _keep_order(self, full: Plan) -> None:
        # The very same steps, since a round that is under way holds some of them.
        self.all_steps[:], self.steps[:], self.answers[:] = full.all_steps, full.steps, full.answers
        self.throwing.clear()
        if all(cheating.need_not_fit for cheating in self.cheating):  # any other forbids cards that fit
            self.cheating.clear()

    def _add_rule(self, number: int, rule: CardRule, reaches: Reaches) -> None:
        where = reaches.of_rule(rule)
        if not where.players >> self.players & 1 or not reach.played_cards(where.pairs) & self.in_pack:
            return  # so that a rule that is not in play costs nothing
        if rule.wild is not None:
            wild = Scope(number, rule, rule.wild, reaches)
            if not wild.tests:
                self._wild.append(wild.where)
            self._add_scope(self.live_wild, wild, bool(wild.tests))
            if not rule.effects and rule.name:
                self._add_step(Step(self, number, 0, None, wild.where, wild.tests), wild.where)
        if rule.never is not None:
            never = Scope(number, rule, rule.never, reaches)
            if not never.tests:
                self._never.append((rule.price, number, never.where))
            self._add_scope(self.live_never, never, bool(never.tests))
        if rule.throw_in is not None:
            self._add_scope(self.throwing, Scope(number, rule, rule.throw_in, reaches), True)
        if (
            rule.cheat is not None
            and (cheating := Cheating(number, rule, reaches)).false.where.players >> self.players & 1
        ):
            self.cheating.insert(0, cheating)  # of the rules that cover a card, the last one counts
        for position, effect in enumerate(rule.effects):
            here = reaches.narrow(where, effect.condition)
            if isinstance(effect, Answer):
                here = reaches.narrow(here, WHILE_PENDING[effect.to])
            tests = [Test(clause, reaches) for clause in reaches.live(rule.condition, effect.condition)]
            step = Step(self, number, position, effect, here, tests)
            step.on_going_out = Clause(Fact.LAST_CARD) in rule.condition + effect.condition
            _note_named_cards(step, reaches, self.in_pack)
            # Clients of the first release count the players at the deal, and know a step by its number.
            at_the_deal = (
                reaches.narrow(here, as_at_the_deal(rule.condition + effect.condition)) if tests else here
            )
            self._add_step(step, here, not at_the_deal.players >> self.players & 1)

    def _add_scope(self, scopes: list[Scope], scope: Scope, wanted: bool) -> None:
        if wanted and scope.where.players >> self.players & 1:
            scopes.append(scope)

    def _counts_laid(self) -> bool:
        scopes = [*self.live_wild, *self.live_never, *self.throwing, *[one.false for one in self.cheating]]
        tests = [test for scope in scopes for test in scope.tests]
        tests += [test for step in self.all_steps for test in step.tests]
        counts = [getattr(step.effect, "count", None) for step in self.all_steps]
        return Amount.THIS_TURN in counts or any(test.what is Counted.THIS_TURN for test in tests)

    def _add_step(self, step: Step, where: Reach, later: bool = False) -> None:
        if not where.players >> self.players & 1:
            return
        (self._later_steps if later else self.all_steps).append(step)
        if isinstance(step.effect, Answer) and step.cards & self.in_pack:
            self.answers.append(step)
        for card in cards_in(step.cards):
            self.steps[card.index].append(step)

    def _answerable(self, pending: int) -> int:
        """The cards whose draw or skip some card in the pack can answer."""
        causes = 0
        for step in self.answers:
            if step.situations >> pending & 0b11:  # with or without LAST_CARD
                causes |= bits_of(
                    [card for card in CARDS if step.named(card.index) & step.cards & self.in_pack]
                )
        return causes

    def _waits(self, step: Step, card: Card) -> bool:
        if step.draws:
            return bool(card.bit & self.draw_waits)
        return step.skips and bool(card.bit & self.skip_waits)

    def _put_draw_first(self, card: Card) -> None:
        """So that "skip, draw 2" is "draw 2, skip": whoever answers the draw escapes the skip too."""
        steps = self.steps[card.index]
        for at in range(1, len(steps)):
            if _skip_then_draw(steps[at - 1], steps[at]):
                steps[at - 1], steps[at] = steps[at], steps[at - 1]

    def _names_suit(self, card: Card) -> bool:
        """Whether the suit is sure to be named at once, so that it can be part of the move."""
        names = False
        waiting_rule = -1
        for step in self.steps[card.index]:
            effect = step.effect
            if step.last_acts:
                return False
            if self._waits(step, card):
                waiting_rule = step.rule
            elif isinstance(effect, Demand) and effect.what is Choice.SUIT:
                names = step.always and effect.who is Who.SELF and effect.among == ANY_CARD
                if not names or step.rule == waiting_rule:
                    return False
        return names

    def _work_out_placing(self, top: i64, situation: i64) -> Placing:
        wild = JOKER.bit  # it has no suit to disagree with
        for where in self._wild:
            wild |= self._covered(where, top, situation)
        refused = 0
        prices: list[tuple[int, int, int]] = []
        for price, rule, where in self._never:
            cards = self._covered(where, top, situation)
            if not price:
                refused |= cards
            elif cards:
                prices.append((price, rule, cards))
        return Placing(wild, self.in_pack & ~refused, sorted(prices, reverse=True))

    def _covered(self, where: Reach, top: i64, situation: i64) -> int:
        if where.situations >> situation & 1 and where.players >> self.players & 1:
            return reach.row(where.pairs, top)
        return 0

    def refusing_rule(self, card: Card, top: i64, situation: i64) -> CardRule | None:
        for price, rule, where in self._never:
            if not price and self._covered(where, top, situation) & card.bit:
                return self.rules.card_rules[rule]
        return None


def _skip_then_draw(first: Step, second: Step) -> bool:
    skip, draw = first.effect, second.effect
    one_victim = isinstance(skip, Skip) and isinstance(draw, Draw) and skip.who is draw.who
    return one_victim and first.rule == second.rule


def _note_named_cards(step: Step, reaches: Reaches, in_pack: i64) -> None:
    effect = step.effect
    pairs = 0
    if isinstance(effect, Answer):
        pairs = reaches.on_top(effect.on)
    elif isinstance(effect, Again) and effect.cards is not None:
        pairs = reaches.played(effect.cards)
    elif isinstance(effect, Demand):
        if not isinstance(effect.what, Choice):
            pairs = reaches.played(effect.what)
        if effect.also is not None:
            pairs |= reaches.played(effect.also)
        step.choosable = reach.played_cards(reaches.played(effect.among)) & in_pack & ~JOKER.bit
    step.named_by_top = by_top(pairs)


def _matching(top: Card) -> int:
    return ALL_BITS if top.suit is None else SUIT_BITS[top.suit] | RANK_BITS[top.rank]


# For each top card, what has its suit or rank. Anything follows a joker, or starts an empty discard.
MATCHING: Final = [_matching(top) for top in CARDS] + [ALL_BITS]


@lru_cache(maxsize=128)
def plan_for(rules: Rules, players: int) -> Plan:
    return Plan(rules, players)


@lru_cache(maxsize=128)
def orderly(plan: Plan) -> Plan:
    """For playouts, in which nobody throws in, cheats or challenges: the same game, but far quicker."""
    return Plan(plan.rules, plan.players, plan) if plan.throwing or plan.cheating else plan
