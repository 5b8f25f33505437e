"""The rule sheet: how a table plays, in plain sentences that are generated from its rules."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pesten.cards import RANK_BITS, cards_in
from pesten.language import options
from pesten.language.badges import badge
from pesten.language.catalogue import Words
from pesten.language.differences import differences
from pesten.language.effects import rule_text
from pesten.language.interplay import bars_going_out, interplay, is_about_a_card, is_about_turns
from pesten.language.scope import Scope
from pesten.language.selection import a_card, all_named, cards_heading
from pesten.rules.ruleset import CardRule, Rules

_NARROWEST = 20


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
    """The rules in playing order, and lastly the names of what differs from `standard`."""
    scope = Scope(rules, only_possible=True)
    said = options.by_subject(words, scope)

    def about(*subjects: str) -> list[Line]:
        return [Line(" ".join(said[subject])) for subject in subjects if said[subject]]

    in_play = _card_lines(words, scope, list(filter(is_about_a_card, scope.card_rules)))
    rowdy = _card_lines(words, scope, [rule for rule in scope.card_rules if is_about_turns(rule)])
    at_the_end = _card_lines(words, scope, [rule for rule in scope.card_rules if bars_going_out(rule)])
    sections = {
        "setting-up": about("teams", "packs", "dealing", "head-start", "opening"),
        "turn": about("playing", "drawing", "hand-limit", "empty-stock") + rowdy,
        "special": (in_play or [Line(words("sheet.no-card-rules"))]) + _lines(interplay(words, scope)),
        "last-card": about("knocking") + at_the_end + about("going-out"),
        "winning": about("round-end", "scoring", "next-dealer", "match-end"),
        "differences": _differences(words, scope, Scope(standard, only_possible=True)),
    }
    name = name_of(words, rules)
    return Sheet(
        words("sheet.title" if name else "sheet.untitled", name=name),
        tuple(Section(words(f"sheet.heading.{key}"), tuple(lines)) for key, lines in sections.items()),
    )


def basics(words: Words, rules: Rules) -> Section:
    """How to play and win, for someone who has never played. Each is a whole line of the sheet."""
    said = options.by_subject(words, Scope(rules, only_possible=True))
    subjects = ["round-end", "playing", "drawing", *["knocking"] * rules.knocks_by_hand]
    return Section(words("sheet.heading.basics"), tuple(Line(" ".join(said[key])) for key in subjects))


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


def _card_lines(words: Words, scope: Scope, rules: list[CardRule]) -> list[Line]:
    lines, first_with = [], dict[str, CardRule]()
    for rule in rules:
        text = rule_text(words, scope, rule)
        first = first_with.setdefault(text, rule)
        # Only if that card does nothing else, or the reader would take over the rest too.
        beside = [other for other in scope.rules_on(scope.bits(first.cards)) if other in rules]
        if first is not rule and beside == [first] and scope.is_plain(first):
            text = min(text, words("sheet.just-as", card=a_card(words, first.cards)), key=len)
        lines.append(card_line(words, scope, rule, text))
    return lines


def card_line(words: Words, scope: Scope, rule: CardRule, text: str) -> Line:
    name = name_of(words, rule)
    return Line(text, cards_heading(words, rule.cards), name, badge([rule]), examples(scope.bits(rule.cards)))


def name_of(words: Words, named: Rules | CardRule) -> str:
    return named.name.in_language(words.lang) if named.name else ""


def rule_label(words: Words, rule: CardRule) -> str:
    """Its name, or else its cards."""
    return name_of(words, rule) or cards_heading(words, rule.cards)


def examples(cards: int) -> tuple[str, ...]:
    """One card of each of the first three ranks. The suit varies with the rank, to look like a pack."""
    by_rank = [found for bits in RANK_BITS.values() if (found := cards_in(cards & bits))]
    return tuple(str(found[found[0].rank % len(found)]) for found in by_rank[:3])


def _differences(words: Words, scope: Scope, standard: Scope) -> list[Line]:
    """Where to look. The sheet has said how they go."""
    changed, dropped = differences(scope, standard)
    other = scope.cards_of(list(filter(is_about_a_card, changed)))
    for rule, cards in dropped:
        other |= cards if is_about_a_card(rule) else 0
    subjects = set(options.changed(words, scope, standard))
    touched = changed + [rule for rule, _ in dropped]
    if any(map(bars_going_out, touched)):
        subjects.add("going-out")
    named = [words(f"sheet.subject.{subject}") for subject in options.SUBJECTS if subject in subjects]
    theirs = replace(scope.rules, card_rules=tuple(touched))
    rowdy = {"throwing": theirs.allows_throwing_in, "cheating": theirs.allows_cheating}
    named += [words(f"sheet.subject.{subject}") for subject, allowed in rowdy.items() if allowed]
    plain = other & ~scope.cards_of(list(filter(is_about_a_card, scope.card_rules)))
    texts = [words("sheet.other.subjects", subjects=words.join(named))] if named else []
    for key, cards in (("cards", other & ~plain), ("plain", plain)):
        if cards:
            texts.append(words(f"sheet.other.{key}", cards=all_named(words, cards, scope.in_play)))
    return [Line(" ".join(texts) or words("sheet.same"))]
