"""Warns of what can be played, but is probably not meant."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby
from typing import Any

from pesten.errors import PestenError
from pesten.rulefile.playable import first_card, header
from pesten.rules.conditions import Condition
from pesten.rules.effects import (
    PENALTIES,
    Again,
    Answer,
    Choice,
    Demand,
    Draw,
    Effect,
    Give,
    Reply,
    Reverse,
    Skip,
    Who,
)
from pesten.rules.reach import Reach, on_any_top, played_cards
from pesten.rules.ruleset import PLAYER_COUNTS, CardRule, Rules, Scoring, Teams
from pesten.rules.runs import Run
from pesten.rules.selection import ANY_CARD, Cards
from pesten.rules.survey import Firing, Survey

_LONGEST_MATCH = 50  # in rounds won: a higher limit was surely meant as points


class RulesWarning(PestenError):
    """Never raised. Like an error, it has a `reason`, `values` and `explain(lang)`."""


def find_warnings(rules: Rules) -> list[RulesWarning]:
    """What the author of these rules should look at again."""
    survey = Survey(rules)
    found = [*_table(survey), *_idle_options(rules)]
    # What is said for two players is no mistake just because teams need four.
    solo = survey if rules.teams is Teams.NONE else Survey(replace(rules, teams=Teams.NONE))
    for rule in rules.card_rules:
        found += _rule(survey, solo, rule)
    found += _answers(survey)
    found += _doubles(survey)
    return list({(warning.reason, repr(warning.values)): warning for warning in found}.values())


def _warning(reason: str, rule: CardRule | None = None, /, **values: Any) -> RulesWarning:
    return RulesWarning(f"rulefile.warning.{reason}", **values, **({"rule": header(rule)} if rule else {}))


def _table(survey: Survey) -> Iterator[RulesWarning]:
    tables = filter(survey.rules.makes_teams, PLAYER_COUNTS)
    for reason, counts in (
        ("too-few-cards", [players for players in tables if players not in survey.packs]),
        ("no-way-out", [players for players in survey.packs if not survey.can_go_out(players)]),
        ("no-way-in", [players for players in survey.packs if not survey.can_open(players)]),
    ):
        if counts:
            yield _warning(reason, players=", ".join(map(str, counts)))
    if not any(rule.effects or rule.wild is not None for rule in survey.rules.card_rules):
        yield _warning("no-special-cards")


def _idle_options(rules: Rules) -> Iterator[RulesWarning]:
    for option in ("false_knock_penalty", "knock_going_out"):
        if getattr(rules, option) and not rules.knocks_by_hand:
            yield _warning("no-knocking", key=option, knock=rules.knock.value)
    for option, needs, has in (
        ("draw_limit", "draw_count", rules.draw_count is None),
        ("team_wins", "teams", rules.teams is not Teams.NONE),
        ("at_hand_limit", "hand_limit", rules.hand_limit is not None),
    ):
        if not has and getattr(rules, option) != getattr(Rules(), option):
            yield _warning(f"needs-{needs.replace('_', '-')}", key=option)
    if rules.score is Scoring.ROUNDS:
        if any(rule.points is not None or rule.multiplier != 1 for rule in rules.card_rules):
            yield _warning("points-unused")
        if (rules.score_limit or 0) > _LONGEST_MATCH:
            yield _warning("limit-in-rounds", limit=rules.score_limit)


def _rule(survey: Survey, solo: Survey, rule: CardRule) -> Iterator[RulesWarning]:
    placed = [when for when in (rule.wild, rule.never, rule.throw_in) if when is not None]
    placed += [rule.cheat.condition] if rule.cheat else []
    if not (rule.effects or placed or rule.points is not None or rule.multiplier != 1):
        yield _warning("does-nothing", rule)
    elif not _in_play(survey, rule.cards):
        yield _warning("not-in-pack", rule)
    else:
        conditions: list[Condition] = [(), *placed, *[effect.condition for effect in rule.effects]]
        if not (_can_hold(survey, rule, conditions) or _can_hold(solo, rule, conditions)):
            yield _warning("never-holds", rule)
        if rule.never == () and not rule.price and not rule.condition and _regardless_of_top(survey, rule):
            yield _warning("never-playable", rule)
        for effect in rule.effects:
            yield from _effect(survey, rule, effect)


def _can_hold(survey: Survey, rule: CardRule, conditions: list[Condition]) -> bool:
    where = survey.of_rule(rule) & Reach(situations=survey.situations)
    return all(survey.narrow(where, condition) for condition in conditions)


def _in_play(survey: Survey, cards: Cards) -> bool:
    return bool(played_cards(survey.reaches.played(cards)) & survey.in_play)


def _regardless_of_top(survey: Survey, rule: CardRule) -> bool:
    pairs = survey.of_rule(rule).pairs
    return pairs == survey.possible.pairs & on_any_top(played_cards(pairs))


def _effect(survey: Survey, rule: CardRule, effect: Effect) -> Iterator[RulesWarning]:
    wanted = None
    if Who.PARTNER in vars(effect).values() and survey.rules.teams is Teams.NONE:
        yield _warning("no-partner", rule)
    if isinstance(effect, Give) and effect.count is None:
        yield _warning("gives-all", rule)
    elif isinstance(effect, Again):
        wanted = effect.cards
        if _limit_is_void(survey, rule, effect):
            yield _warning("limit-renewed", rule, limit=effect.count)
    elif isinstance(effect, Demand) and isinstance(effect.what, Choice):
        wanted = effect.among
    elif isinstance(effect, Demand) and isinstance(effect.what, Cards):
        wanted = effect.what
        if effect.who is not Who.SELF or effect.among != ANY_CARD:
            yield _warning("nothing-to-choose", rule)
    if wanted is not None and not _in_play(survey, wanted):
        yield _warning("asks-for-nothing", rule, effect=effect.word)


def _limit_is_void(survey: Survey, rule: CardRule, again: Again) -> bool:
    """A 7 that allows one more 7 is meant to chain. A higher limit, or one for ordinary cards, is not."""
    run = Run(survey.reaches, survey.in_play, rule, again)
    if not isinstance(again.count, int) or survey.reaches.live(rule.condition, again.condition):
        return False
    if not run.allowed or run.renewing != run.allowed:
        return False
    return again.count > 1 or bool(played_cards(run.allowed) & ~survey.reaches.special)


def _answers(survey: Survey) -> Iterator[RulesWarning]:
    penalties = [one for one in survey.firings(Draw, Skip) if one.where and _can_be_pending(one.effect)]
    causes: dict[type[Effect], int] = {Draw: 0, Skip: 0}
    for penalty in penalties:
        causes[type(penalty.effect)] |= played_cards(penalty.where.pairs)

    answered: dict[type[Effect], int] = {Draw: 0, Skip: 0}
    for rule, _, effect, where in survey.firings(Answer):
        if not where or not isinstance(effect, Answer):
            continue
        kinds = PENALTIES[effect.to]
        on = played_cards(survey.reaches.played(effect.on))
        for kind in kinds:
            answered[kind] |= on
        if not any(on & causes[kind] for kind in kinds):
            yield _warning("nothing-to-answer", rule)
        elif effect.reply is Reply.ADD and not any(played_cards(where.pairs) & causes[k] for k in kinds):
            yield _warning("nothing-to-add", rule)
    yield from _early_skips(penalties, answered[Draw], answered[Skip])


def _early_skips(penalties: list[Firing], draws_wait: int, skips_wait: int) -> Iterator[RulesWarning]:
    """Only what stands after a pending draw moves on with it."""
    for _, of_one_rule in groupby(penalties, lambda firing: firing.rule.key):
        for skip, draw in combinations(of_one_rule, 2):
            if (type(skip.effect), type(draw.effect)) != (Skip, Draw) or _victim(skip) is not _victim(draw):
                continue
            both = skip.where & draw.where
            cards = played_cards(both.pairs) & draws_wait
            if draw.position == skip.position + 1:
                cards &= skips_wait  # the engine itself puts the others in the right order
            if both and cards:
                yield _warning("skip-before-draw", draw.rule)


def _can_be_pending(effect: Effect) -> bool:
    return isinstance(effect, (Draw, Skip)) and effect.who.one_other


def _victim(firing: Firing) -> Who | None:
    return firing.effect.who if isinstance(firing.effect, (Draw, Skip)) else None


def _doubles(survey: Survey) -> Iterator[RulesWarning]:
    """Rules that overlap all fire, where their author may have meant one to replace the other."""
    for kind, reason in ((Draw, "draws-twice"), (Skip, "skips-twice"), (Reverse, "reverses-twice")):
        earlier: dict[Who | None, list[Firing]] = {}
        warned = None
        for firing in survey.firings(kind, sure=True):
            pairs, situations, players = firing.where
            alike = earlier.setdefault(_victim(firing), [])
            for other, _, _, (theirs, when, counts) in alike if firing.rule is not warned else []:
                apart = other is not firing.rule or kind is Reverse
                if apart and situations & when and players & counts and pairs & theirs:
                    yield _warning(reason, firing.rule, other=header(other), card=first_card(pairs & theirs))
                    warned = firing.rule
                    break
            alike.append(firing)
