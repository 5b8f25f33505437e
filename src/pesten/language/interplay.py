"""What holds between the card rules, in words: said only where these rules make it matter."""

from collections.abc import Iterator

from pesten.cards import JOKER
from pesten.language.catalogue import Words
from pesten.language.effects import has_sequel
from pesten.language.scope import Scope
from pesten.language.selection import all_named
from pesten.rules.conditions import TopIs
from pesten.rules.effects import PENALTIES, Answer, Demand, Draw, Reply, Skip, Who
from pesten.rules.ruleset import FirstCard
from pesten.rules.selection import ANY_CARD, Cards, Trait


def interplay(words: Words, scope: Scope) -> Iterator[str]:
    special = scope.reaches.special & scope.in_play
    if _asks_what_is_special(scope):
        cards = all_named(words, special, scope.in_play)
        yield words("sheet.special" if special else "sheet.none-special", cards=cards)
    yield from _penalties(words, scope)

    wild = any(rule.wild is not None for rule in scope.card_rules) or scope.in_play & JOKER.bit
    if any(isinstance(effect, Demand) and effect.what != ANY_CARD for effect in scope.effects):
        yield words("sheet.demand-or-wild" if wild else "sheet.demand")
    barring = [rule for rule in scope.card_rules if rule.never is not None]
    if any(rule.price for rule in barring):
        yield words("sheet.price")
    if any(not rule.price and _may_be_wild(scope, scope.bits(rule.cards)) for rule in barring):
        yield words("sheet.never-first")
    acting = [cards for rule, cards in scope.covered if rule.effects]
    if any(cards & ~special for cards in acting):
        yield words("sheet.ordinary-acts")
    if any(cards & other for index, cards in enumerate(acting) for other in acting[:index]):
        yield words("sheet.overlap")


def _may_be_wild(scope: Scope, cards: int) -> bool:
    return any(rule.wild is not None for rule in scope.rules_on(cards))


def _penalties(words: Words, scope: Scope) -> Iterator[str]:
    penalties = [effect for effect in scope.effects if isinstance(effect, (Draw, Skip))]
    given = {type(penalty) for penalty in penalties if penalty.who is not Who.SELF}
    answers = [effect for effect in scope.effects if isinstance(effect, Answer)]
    answered = given & {kind for answer in answers for kind in PENALTIES[answer.to]}
    if not answered:
        if given:
            yield words("sheet.answer.none")
        return
    sentences = ["how"]
    if any(penalty.who is not Who.NEXT and not penalty.who.several for penalty in penalties) or any(
        answer.reply is Reply.BACK for answer in answers
    ):
        sentences.append("goes-on")
    if any(has_sequel(rule, tuple(answered)) for rule in scope.card_rules):
        sentences.append("sequel")
    if any(penalty.who.several and type(penalty) in answered for penalty in penalties):
        sentences.append("not-several")
    sentences += ["not-draw" if kind is Draw else "not-skip" for kind in given - answered]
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
        clauses = rule.condition + (rule.wild or ()) + (rule.never or ())
        for effect in rule.effects:
            clauses += effect.condition
            yield from (value for value in vars(effect).values() if isinstance(value, Cards))
        yield from (clause.test.cards for clause in clauses if isinstance(clause.test, TopIs))
