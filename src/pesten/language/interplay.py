"""What holds between the card rules, in words: said only where these rules make it matter."""

from collections.abc import Iterator
from dataclasses import replace

from pesten.language.catalogue import Words
from pesten.language.effects import has_sequel
from pesten.language.possible import LAST_CARD
from pesten.language.scope import Scope
from pesten.language.selection import all_named
from pesten.rules.conditions import Count, TopIs
from pesten.rules.effects import PENALTIES, Answer, Choice, Demand, Draw, Reply, Skip, Who
from pesten.rules.ruleset import CardRule, FirstCard
from pesten.rules.selection import ANY_CARD, Cards, Trait


def interplay(words: Words, scope: Scope) -> Iterator[str]:
    special = scope.reaches.special & scope.in_play
    listed = scope.cards_of(list(filter(is_about_a_card, scope.card_rules)))
    if special != listed and _asks_what_is_special(scope):
        named = all_named(words, special, scope.in_play)
        yield words("sheet.special" if special else "sheet.none-special", cards=named)
    yield from _penalties(words, scope)

    asked = {one.what for one in scope.effects if isinstance(one, Demand) and one.lasts == 1} - {ANY_CARD}
    if asked:
        yield words("sheet.named-suit" if asked == {Choice.SUIT} else "sheet.demand")
    wild = [rule for rule in scope.card_rules if rule.wild is not None]
    for rule, cards in scope.covered:
        refuses = rule.never is not None and not rule.price and not bars_going_out(rule)
        if refuses and cards & scope.cards_of([other for other in wild if other is not rule]):
            yield words("sheet.never-first")
            break
    acting = [cards for rule, cards in scope.covered if rule.effects]
    if any(cards & other for index, cards in enumerate(acting) for other in acting[:index]):
        yield words("sheet.overlap")


def bars_going_out(rule: CardRule) -> bool:
    only_bans = rule.never is not None and not replace(rule, never=None).affects_play
    return only_bans and LAST_CARD in rule.condition + (rule.never or ())


def is_about_turns(rule: CardRule) -> bool:
    """It only lets cards be thrown in or cheated with, which makes none of them special."""
    return rule.affects_play and not replace(rule, throw_in=None, cheat=None).affects_play


def is_about_a_card(rule: CardRule) -> bool:
    """Whether the sheet lists it with the special cards."""
    return not bars_going_out(rule) and not is_about_turns(rule)


def _penalties(words: Words, scope: Scope) -> Iterator[str]:
    penalties = [effect for effect in scope.effects if isinstance(effect, (Draw, Skip))]
    given = {type(penalty) for penalty in penalties if penalty.who is not Who.SELF}
    answers = [effect for effect in scope.effects if isinstance(effect, Answer)]
    answered = given & {kind for answer in answers for kind in PENALTIES[answer.to]}
    if not answered:
        if given:
            yield words("sheet.answer.none")
        return
    answering = [rule for rule in scope.card_rules if any(effect in answers for effect in rule.effects)]
    sentences = ["how" if scope.cards_of(answering) & ~scope.wild else "how-wild"]
    if any(penalty.who is not Who.NEXT and not penalty.who.several for penalty in penalties) or any(
        answer.reply is Reply.BACK for answer in answers
    ):
        sentences.append("goes-on")
    if with_sequel := [rule for rule in scope.card_rules if has_sequel(rule, tuple(answered))]:
        kinds = {type(effect) for rule in with_sequel for effect in rule.effects}
        sentences.append("skip-follows" if answered == {Draw} and kinds <= {Draw, Skip, Answer} else "sequel")
    if any(penalty.who.several and type(penalty) in answered for penalty in penalties):
        sentences.append("not-several")
    apart = {type(effect) for rule in scope.card_rules if rule not in with_sequel for effect in rule.effects}
    sentences += [
        "not-draw" if kind is Draw else "not-skip" for kind in (given - answered) & (apart | {Draw})
    ]
    yield " ".join(words(f"sheet.answer.{key}") for key in sentences)


def _asks_what_is_special(scope: Scope) -> bool:
    return scope.rules.first_card is FirstCard.ORDINARY or any(
        group.traits & {Trait.SPECIAL, Trait.ORDINARY}
        for cards in _selections(scope)
        for group in cards.groups + cards.exceptions
    )


def _selections(scope: Scope) -> Iterator[Cards]:
    for rule in scope.card_rules:
        yield rule.cards
        clauses = rule.condition + (rule.wild or ()) + (rule.never or ()) + (rule.throw_in or ())
        clauses += rule.cheat.condition if rule.cheat else ()
        for effect in rule.effects:
            clauses += effect.condition
            yield from (value for value in vars(effect).values() if isinstance(value, Cards))
        named = [clause.test.cards for clause in clauses if isinstance(clause.test, TopIs | Count)]
        yield from (cards for cards in named if isinstance(cards, Cards))
