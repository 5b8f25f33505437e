"""Refuses rules that cannot be played, or that contradict each other."""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any

from pesten.cards import Card, cards_in
from pesten.errors import RulesError
from pesten.rulefile.card_rules import Places
from pesten.rulefile.spelling import shortened
from pesten.rules.effects import Again, Answer, Demand, GiveTurn
from pesten.rules.points import point_rules
from pesten.rules.reach import SITUATIONS, Reach, played_cards
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS, CardRule, Rules
from pesten.rules.selection import ANY_CARD, Trait
from pesten.rules.survey import Firing, Survey

_SETUP = ("hand_size", "packs", "lowest_rank", "jokers")
_OF_THE_CARD_ITSELF = {Trait.SPECIAL, Trait.ORDINARY}
# The effects of which one play can have only one outcome.
_OUTCOMES = [
    ("demands", Demand, attrgetter("what", "who", "also", "among", "lasts")),
    ("turns", GiveTurn, attrgetter("who")),
    ("answers", Answer, attrgetter("reply")),
]


def refuse_unplayable(rules: Rules, places: Places) -> None:
    check = _Check(Survey(rules), places)
    check.enough_cards()
    check.room_in_a_hand()
    for rule in rules.card_rules:
        check.fields_agree(rule)
    check.a_way_in_and_out()
    check.wild_somewhere()
    check.one_outcome_each()
    check.one_worth_each()


def header(rule: CardRule) -> str:
    return f"[cards.{shortened(rule.key)}]"


def first_card(pairs: int) -> Card:
    return cards_in(played_cards(pairs))[0]


class _Check:
    def __init__(self, survey: Survey, places: Places) -> None:
        self.survey = survey
        self.rules = survey.rules
        self.places = places

    def fault(self, reason: str, *parts: tuple[str, str | int], **values: Any) -> RulesError:
        """On the line of the last of these parts that the file wrote. The others are inherited."""
        written = [self.places[part] for part in parts if part in self.places]
        written = written or [self.places[key, ""] for key, _ in parts if (key, "") in self.places]
        error = RulesError(f"rulefile.unplayable.{reason}", **values)
        error.at(max([value.line for value in written], default=None))
        return error

    def enough_cards(self) -> None:
        if not self.survey.packs:
            named = [("", option) for option in _SETUP if ("", option) in self.places]
            needed, cards = self.rules.cards_needed(MIN_PLAYERS), len(self.rules.cards(MIN_PLAYERS))
            raise self.fault("too-few-cards", *named[:1], needed=needed, cards=cards)

    def room_in_a_hand(self) -> None:
        dealt, limit = max(map(self.rules.hand_size.at, self.survey.packs)), self.rules.hand_limit
        if limit is not None and limit <= dealt:
            raise self.fault("hand-limit", ("", "hand_limit"), ("", "hand_size"), limit=limit, dealt=dealt)

    def fields_agree(self, rule: CardRule) -> None:
        for at, effect in enumerate(rule.effects):
            if (
                isinstance(effect, Again)
                and isinstance(effect.count, int)
                and effect.count + 1 < effect.smallest_set
            ):
                raise self.fault("smallest-set", (rule.key, at), rule=header(rule), least=effect.smallest_set)
        if rule.price and rule.never is None:
            raise self.fault("price", (rule.key, "price"), rule=header(rule))
        if rule.points is not None or rule.multiplier != 1:
            field = "multiplier" if rule.points is None else "points"
            groups = rule.cards.groups + rule.cards.exceptions
            if rule.condition or any(group.traits - _OF_THE_CARD_ITSELF for group in groups):
                parts = (rule.key, field), (rule.key, "if")
                raise self.fault("conditional-points", *parts, rule=header(rule), field=field)

    def a_way_in_and_out(self) -> None:
        bans = [(rule.key, "never") for rule, _ in self.survey.bans]
        if bans and not any(map(self.survey.can_go_out, self.survey.packs)):
            raise self.fault("no-way-out", *bans)
        if bans and not any(map(self.survey.can_open, self.survey.packs)):
            raise self.fault("no-way-in", *bans, ("", "first_card"))

    def wild_somewhere(self) -> None:
        refusals = [(rule, where) for rule, where in self.survey.bans if not rule.price]
        for rule in self.rules.card_rules:
            if rule.wild is None or not refusals:
                continue
            wild = self.survey.narrow(self.survey.of_rule(rule), rule.wild)
            left, situations, players = wild
            for other, (pairs, when, counts) in refusals if wild else []:
                if situations & when == situations and players & counts == players:
                    left &= ~pairs
                    if not left:
                        parts = (rule.key, "wild"), (other.key, "never")
                        raise self.fault("wild-and-never", *parts, rule=header(rule), other=header(other))

    def one_outcome_each(self) -> None:
        effects = [effect for rule in self.rules.card_rules for effect in rule.effects]
        for reason, kind, outcome_of in _OUTCOMES:
            if len({outcome_of(one) for one in effects if type(one) is kind}) < 2:
                continue
            firings, numbers = self.survey.firings(kind, sure=True), dict[Hashable, int]()
            outcomes = [numbers.setdefault(outcome_of(one.effect), len(numbers)) for one in firings]
            if kind is Answer:
                firings = [self.as_aimed(firing) for firing in firings]
            if clash := _first_clash(list(zip(outcomes, firings, strict=True))):
                one, other = clash
                raise self.fault(
                    reason,
                    (one.rule.key, one.position),
                    (other.rule.key, other.position),
                    rule=header(one.rule),
                    other=header(other.rule),
                    card=first_card(one.where.pairs & other.where.pairs),
                )

    def as_aimed(self, firing: Firing) -> Firing:
        """Answers to the penalties of different cards never meet."""
        effect = firing.effect
        if not isinstance(effect, Answer) or effect.on is ANY_CARD:
            return firing
        rule, position, _, (pairs, situations, players) = firing
        pairs &= self.survey.reaches.on_top(effect.on)
        return Firing(rule, position, effect, Reach(pairs, situations, players))

    def one_worth_each(self) -> None:
        """The narrowest rule sets a card's points, so two that are equally narrow must agree."""
        decided = width = 0
        peers: list[tuple[CardRule, int]] = []
        for rule, cards in reversed(point_rules(self.rules, self.survey.reaches)):
            if cards.bit_count() != width:
                for _, theirs in peers:
                    decided |= theirs
                peers, width = [], cards.bit_count()
            cards &= self.survey.in_play & ~decided
            for other, theirs in peers:
                if cards & theirs and other.points != rule.points:
                    parts = (rule.key, "points"), (other.key, "points")
                    card = cards_in(cards & theirs)[0]
                    raise self.fault("points", *parts, rule=header(rule), other=header(other), card=card)
            peers.append((rule, cards))


def _first_clash(numbered: list[tuple[int, Firing]]) -> tuple[Firing, Firing] | None:
    """Two effects with different outcomes that one play sets off.

    There can be 1,600 effects, too many to compare in pairs, but only a hundred different moments.
    """
    first = len(numbered)
    for situation in SITUATIONS:
        now = [
            (at, outcome, firing.where.pairs, firing.where.players)
            for at, (outcome, firing) in enumerate(numbered)
            if firing.where.situations >> situation & 1
        ]
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            plays: dict[int, int] = {}  # of each outcome
            taken = 0
            for at, outcome, pairs, counts in now:
                own = plays.get(outcome, 0)
                if counts >> players & 1 and (both := own | pairs) != own:
                    if (both ^ own) & taken:
                        first = min(first, at)
                        break
                    plays[outcome], taken = both, taken | pairs
    if first == len(numbered):
        return None
    outcome, firing = numbered[first]
    return next(one for its, one in numbered if its != outcome and one.where & firing.where), firing
