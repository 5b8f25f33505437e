"""Reminders of what a card does: a mark for its face, and one line of help."""

from collections.abc import Sequence
from dataclasses import replace

from pesten.cards import CARDS, JOKER, Card, bits_of
from pesten.language.catalogue import Words, sentence
from pesten.language.conditions import at_table, condition_text
from pesten.language.effects import RuleWording
from pesten.language.scope import Scope
from pesten.language.selection import a_card
from pesten.rules.effects import (
    Again,
    Answer,
    Demand,
    Draw,
    Effect,
    GiveTurn,
    Skip,
    Who,
)
from pesten.rules.reach import on_any_top
from pesten.rules.ruleset import CardRule, Rules
from pesten.rules.selection import ANY_CARD

WIDTH = 3
WILD = "*"
RESTRICTED = "✗"


def badges(rules: Rules, players: int) -> dict[Card, str]:
    """For every card a mark of at most three cells, such as "+2", or "" if it does nothing."""
    scope = Scope(rules)
    applying = [(here, cards) for rule, cards in scope.covered if (here := _at_table(rule, players))]
    return {
        card: badge([rule for rule, cards in applying if cards & card.bit], wild=card is JOKER)
        for card in CARDS
    }


def badge(rules: list[CardRule], wild: bool = False) -> str:
    """The mark for a card that these rules cover. What does not fit is left off."""
    effects = [effect for rule in rules for effect in rule.effects]
    signs = [_drawn(effects)]
    signs += [_sign(effect) for effect in effects if not isinstance(effect, (Draw, Answer))]
    if wild or any(rule.wild is not None for rule in rules):
        signs.append(WILD)
    # That a 2 answers a 2 goes without saying, so an answer is marked only on a card that is no penalty.
    if not any(isinstance(effect, (Draw, Skip)) for effect in effects):
        signs += [_sign(effect) for effect in effects if isinstance(effect, Answer)]
    mark = "".join(dict.fromkeys(signs))[:WIDTH]
    return mark or RESTRICTED * any(rule.never is not None for rule in rules)


def card_help(words: Words, rules: Rules, players: int, card: Card, rhyme: bool = True) -> str:
    """The card's rhyme and what it does, in one line, or "" for a card that does nothing."""
    return cards_help(words, rules, players, [card], rhyme)[card]


def cards_help(
    words: Words, rules: Rules, players: int, cards: Sequence[Card] = CARDS, rhyme: bool = True
) -> dict[Card, str]:
    """As `card_help`, but each rule is worded once, however many of the cards it covers."""
    scope, wanted = Scope(rules), bits_of(cards)
    worded = [
        (
            covered,
            here if rhyme else replace(here, name=None),
            "; ".join(gist for gist, _ in RuleWording(words, scope, here, brief=True).statements()),
        )
        for rule, covered in scope.covered
        if covered & wanted and (here := _at_table(rule, players))
    ]
    return {
        card: _help(
            words, scope, card, [(rule, gist) for covered, rule, gist in worded if covered & card.bit]
        )
        for card in cards
    }


def _help(words: Words, scope: Scope, card: Card, applying: list[tuple[CardRule, str]]) -> str:
    # There is room for one line, so a ban that covers many cards gives way to what this one does.
    applying = [(rule, gist) for rule, gist in applying if rule.effects or rule.wild is not None] or applying
    gists: list[str] = []
    if card is JOKER and all(rule.wild is None for rule, _ in applying):
        gists.append(words("effects.wild"))
    for rule, text in applying:
        if on_any_top(card.bit) & ~scope.reaches.played(rule.cards):  # it depends on the top card
            text = words("effects.as", card=a_card(words, rule.cards), text=text)
        if rule.condition:
            text = f"{condition_text(words, rule.condition, played=True)}: {text}"
        gists.append(text)
    names = ", ".join(rule.name.in_language(words.lang) for rule, _ in applying if rule.name)
    text = "; ".join(dict.fromkeys(gists))
    return f"{names}: {text}" if names else sentence(text)


def _at_table(rule: CardRule, players: int) -> CardRule | None:
    """The rule without what depends on the number of players, or None if nothing of it applies."""
    condition = at_table(rule.condition, players)
    effects = tuple(
        replace(effect, condition=left)
        for effect in rule.effects
        if (left := at_table(effect.condition, players)) is not None
    )
    wild, never = (None if part is None else at_table(part, players) for part in (rule.wild, rule.never))
    if condition is None or (not effects and wild is None and never is None):
        return None
    return replace(rule, condition=condition, effects=effects, wild=wild, never=never)


def _drawn(effects: list[Effect]) -> str:
    """What the first victim draws: the sum of what is certain, or else the first amount."""
    draws = [effect for effect in effects if isinstance(effect, Draw)]
    if not draws:
        return ""
    counts = [draw.count for draw in draws if draw.who is draws[0].who and not draw.condition] or [
        draws[0].count
    ]
    fixed = [count for count in counts if isinstance(count, int)]
    mark = f"+{sum(fixed)}" if fixed == counts else "+" * WIDTH
    return mark if len(mark) <= WIDTH else "+" * WIDTH


def _sign(effect: Effect) -> str:
    if isinstance(effect, GiveTurn) and effect.who is Who.SELF:
        return Again.sign
    if isinstance(effect, Demand) and effect.what == ANY_CARD:
        return ""
    return effect.sign
