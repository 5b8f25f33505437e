"""What other rules would change, in a few short lines that leave out all that stays."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pesten.cards import JOKER
from pesten.language import options
from pesten.language.catalogue import Words
from pesten.language.conditions import condition_text
from pesten.language.differences import differences
from pesten.language.effects import RuleWording, Statement, as_text
from pesten.language.scope import Scope
from pesten.language.selection import cards_heading, selection_of
from pesten.language.sheet import Line, card_line, examples
from pesten.rules.reach import on_any_top, played_cards
from pesten.rules.ruleset import CardRule, Rules


class _Part(NamedTuple):
    """One thing that a rule does."""

    rule: CardRule
    kind: str
    statement: Statement
    pairs: int


def changes(words: Words, proposed: Rules, in_force: Rules) -> list[Line]:
    new, old = Scope(proposed, only_possible=True), Scope(in_force, only_possible=True)
    said = options.changed(words, new, old)
    setting_up = [text for subject in ("packs", "dealing") for text in said.pop(subject, [])]
    lines = _card_changes(words, new, old)
    lines += [Line(" ".join(texts)) for texts in (setting_up, *said.values()) if texts]
    return lines or [Line(words("table.change.none"))]


def _card_changes(words: Words, new: Scope, old: Scope) -> list[Line]:
    changed, dropped = differences(new, old)
    if not changed and not dropped:
        return []
    # Both are worded among the new rules, so that what stays reads the same.
    now, before = (
        [part for rule in side.card_rules for part in _parts(words, new, rule, side)] for side in (new, old)
    )
    gained, lost = _lacking(now, before, new.in_play), _lacking(before, now, new.in_play)
    gone, names = _gone(gained, lost), {rule.name for rule in old.card_rules}
    lines = []
    for rule in changed:
        cards = new.bits(rule.cards)
        own = [part for part, _ in gained if part.rule is rule]
        reordered = not any(cards & theirs for _, theirs in gained + lost)
        statements = [_news(part, [one for one, theirs in lost if theirs == cards]) for part in own]
        if reordered or (own and not cards & old.cards_of(old.card_rules)):
            statements = RuleWording(words, new, rule, brief=True).statements()
        if statements:
            text = " ".join([as_text(words, rule, statements), *_no_longer(words, gone.pop(cards, []))])
            line = card_line(words, new, rule, text)
            lines.append(replace(line, name="") if rule.name in names else line)
    for cards, parts in gone.items():
        all_of_them = cards == old.bits(parts[0].rule.cards) & new.in_play
        heading = cards_heading(
            words, parts[0].rule.cards if all_of_them else selection_of(cards, new.in_play)
        )
        lines.append(Line(" ".join(_no_longer(words, parts)), heading, examples=examples(cards)))
    return _merged(words, lines)


def _news(part: _Part, lost: list[_Part]) -> Statement:
    """Only the details, if those are all that is new."""
    gist, details = part.statement
    if details and any(one.statement == Statement(gist) for one in lost):
        return Statement(details[0].removesuffix("."), details[1:])
    return part.statement


def _gone(gained: list[tuple[_Part, int]], lost: list[tuple[_Part, int]]) -> dict[int, list[_Part]]:
    """By their cards, the parts that nothing of their kind replaces."""
    replaced: dict[str, int] = {}
    for part, cards in gained:
        replaced[part.kind] = replaced.get(part.kind, 0) | cards
    gone: dict[int, list[_Part]] = {}
    for part, cards in lost:
        if left := cards & ~replaced.get(part.kind, 0):
            gone.setdefault(left, []).append(part)
    return gone


def _parts(words: Words, scope: Scope, rule: CardRule, own: Scope) -> Iterator[_Part]:
    wording, pairs = RuleWording(words, scope, rule, brief=True), own.reaches.played(rule.cards)
    pairs &= on_any_top(own.in_play)
    if rule.wild is not None and own.bits(rule.cards) != JOKER.bit:  # a joker is wild anyway
        yield _Part(rule, "wild", wording.wild(), pairs)
    for effect in rule.effects:
        yield _Part(rule, effect.word, wording.effect(effect), pairs)
    if rule.never is not None:
        yield _Part(rule, "never", wording.never(), pairs)
    if rule.throw_in is not None:
        yield _Part(rule, "throw in", wording.throw_in(), pairs)
    if rule.cheat is not None:
        yield _Part(rule, "cheat", wording.cheat(rule.cheat), pairs)


def _lacking(parts: list[_Part], others: list[_Part], in_play: int) -> list[tuple[_Part, int]]:
    """The parts that the others do not have, each with the cards for which that is so."""
    theirs: dict[Hashable, int] = {}
    for other in others:
        key = other.statement, other.rule.condition
        theirs[key] = theirs.get(key, 0) | other.pairs
    return [
        (part, cards)
        for part in parts
        if (
            cards := played_cards(part.pairs & ~theirs.get((part.statement, part.rule.condition), 0))
            & in_play
        )
    ]


def _no_longer(words: Words, parts: list[_Part]) -> list[str]:
    gists = [
        f"{part.statement.gist} {condition_text(words, part.rule.condition, played=True)}".strip()
        for part in parts
    ]
    return [words("table.change.dropped", text="; ".join(dict.fromkeys(gists)))] if gists else []


def _merged(words: Words, lines: list[Line]) -> list[Line]:
    """One line for cards that change alike."""
    alike: dict[str, list[Line]] = {}
    for line in lines:
        alike.setdefault(line.text, []).append(line)
    return [
        replace(first, cards=words.join(dict.fromkeys(line.cards for line in (first, *rest))), name="")
        if rest
        else first
        for first, *rest in alike.values()
    ]
