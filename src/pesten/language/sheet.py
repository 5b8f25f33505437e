"""The rule sheet: how a table plays, in plain sentences that are generated from its rules."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from pesten.cards import RANK_BITS, cards_in
from pesten.language import options
from pesten.language.badges import badge
from pesten.language.catalogue import Words
from pesten.language.differences import differences
from pesten.language.effects import LAST_CARD, rule_text
from pesten.language.interplay import interplay
from pesten.language.scope import Scope
from pesten.language.selection import cards_heading, selection_of
from pesten.rules.ruleset import CardRule, Rules

_NARROWEST = 20
_OPTIONS = (options.setting_up, options.a_turn, options.knocking, options.going_out, options.winning)


@dataclass(frozen=True)
class Line:
    text: str
    cards: str = ""  # which cards it is about, such as "Boer"
    name: str = ""  # the rule's own name or rhyme
    badge: str = ""
    examples: tuple[str, ...] = ()  # a few of its cards in notation, to draw beside it


@dataclass(frozen=True)
class Section:
    heading: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Sheet:
    title: str
    sections: tuple[Section, ...]


def rule_sheet(words: Words, rules: Rules, standard: Rules) -> Sheet:
    """The rules in playing order, and lastly what differs from `standard`."""
    scope = Scope(rules)
    in_play = [_card_line(words, scope, rule) for rule in scope.card_rules if not _bars_going_out(rule)]
    at_the_end = [_card_line(words, scope, rule) for rule in scope.card_rules if _bars_going_out(rule)]
    sections = {
        "setting-up": _lines(options.setting_up(words, scope)),
        "turn": _lines(options.a_turn(words, scope)),
        "special": (in_play or [Line(words("sheet.no-card-rules"))]) + _lines(interplay(words, scope)),
        "last-card": _lines(options.knocking(words, scope))
        + at_the_end
        + _lines(options.going_out(words, scope)),
        "winning": _lines(options.winning(words, scope)),
        "differences": _differences(words, scope, Scope(standard)),
    }
    name = rules.name.in_language(words.lang) if rules.name else ""
    return Sheet(
        words("sheet.title" if name else "sheet.untitled", name=name),
        tuple(Section(words(f"sheet.heading.{key}"), tuple(lines)) for key, lines in sections.items()),
    )


def basics(words: Words, rules: Rules) -> Section:
    """How to play and win, for someone who has never played."""
    scope = Scope(rules)
    goal, knock = next(options.winning(words, scope)), next(options.knocking(words, scope))
    texts = [goal, *options.playing_or_drawing(words, scope), *[knock] * rules.knocks_by_hand]
    return Section(words("sheet.heading.basics"), tuple(_lines(texts)))


def sheet_text(words: Words, rules: Rules, standard: Rules, width: int = 80) -> str:
    """The sheet as plain text, without a final newline."""
    sheet = rule_sheet(words, rules, standard)
    width = max(width, _NARROWEST)
    blocks = [textwrap.fill(sheet.title, width)]
    for section in sheet.sections:
        rows = [textwrap.fill(section.heading, width)]
        for line in section.lines:
            label = f"{line.cards} ({line.name})" if line.name else line.cards
            text = f"{label}: {line.text}" if label else line.text
            rows.append(textwrap.fill(text, width, initial_indent="- ", subsequent_indent="  "))
        blocks.append("\n".join(rows))
    return "\n\n".join(blocks)


def _lines(texts: Iterable[str]) -> list[Line]:
    return [Line(text) for text in texts]


def _bars_going_out(rule: CardRule) -> bool:
    return not rule.effects and rule.wild is None and LAST_CARD in rule.condition + (rule.never or ())


def _card_line(words: Words, scope: Scope, rule: CardRule) -> Line:
    name = rule.name.in_language(words.lang) if rule.name else ""
    text, heading = rule_text(words, scope, rule), cards_heading(words, rule.cards)
    return Line(text, heading, name, badge([rule]), examples(scope.bits(rule.cards)))


def examples(cards: int) -> tuple[str, ...]:
    """One card of each of the first three ranks. The suit varies with the rank, to look like a pack."""
    by_rank = [found for bits in RANK_BITS.values() if (found := cards_in(cards & bits))]
    return tuple(str(found[found[0].rank % len(found)]) for found in by_rank[:3])


def other_options(words: Words, scope: Scope, standard: Scope) -> list[str]:
    """The sentences about the table that the sheet of `standard` does not have."""
    usual = {text for part in _OPTIONS for text in part(words, standard)}
    return [text for part in _OPTIONS for text in part(words, scope) if text not in usual]


def _differences(words: Words, scope: Scope, standard: Scope) -> list[Line]:
    lines = _lines(other_options(words, scope, standard))
    changed, dropped = differences(scope, standard)
    lines += [_card_line(words, scope, rule) for rule in changed]
    for rule, cards in dropped:
        text = words("sheet.dropped", text=rule_text(words, standard, rule))
        lines.append(Line(text, cards_heading(words, selection_of(cards, scope.in_play))))
    return lines or [Line(words("sheet.same"))]
