"""Rules as the JSON that the browser edits. A draft may be unfinished, or contradict itself."""

from dataclasses import replace
from enum import Enum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pesten.cards import Rank, Suit
from pesten.editor.vocabulary import KINDS, Cheating, Multiplier, Never, Points, ThrowIn, Wild
from pesten.errors import BadRequest
from pesten.language.catalogue import LANGUAGES
from pesten.rulefile import limits
from pesten.rules.cheating import Cheat
from pesten.rules.conditions import Asked, Clause, Condition, Count, Counted, Fact, Players, TopIs
from pesten.rules.effects import Effect
from pesten.rules.head_start import HeadStart
from pesten.rules.keys import Key, keys_of
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS, PLAYER_COUNTS, ByPlayers, CardRule, Rules
from pesten.rules.selection import ANY_CARD, Cards, Group, Trait
from pesten.rules.text import Text

PlayerCount = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
CardCount = Annotated[int, Meta(ge=0, le=999)]
Versions = dict[str, str]  # of a text, by language; "" serves every reader
COUNTING_CARDS = [what.value for what in Counted if what is not Counted.PLAYERS_LEFT]
OF_A_HAND, OF_ANY_CARDS = (Counted.HAND, Counted.OTHER_CARDS), (Counted.NEXT_HAND, Counted.THIS_TURN)


class DraftGroup(Struct, forbid_unknown_fields=True):
    ranks: list[Rank]
    suits: list[Suit]
    traits: list[Trait]


class DraftCards(Struct, forbid_unknown_fields=True):
    groups: Annotated[list[DraftGroup], Meta(min_length=1)]
    exceptions: list[DraftGroup]


class DraftClause(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`test` is a fact, or "top" with `cards`, or "players" or "players left" with `least` and `most`.

    Otherwise it counts from `low` to `high` of `cards`, or of those that are `asked` for.
    """

    test: str
    negated: bool
    cards: DraftCards | None = None
    least: PlayerCount | None = None
    most: PlayerCount | None = None
    low: CardCount | None = None
    high: CardCount | None = None
    asked: str | None = None


class DraftPart(Struct, forbid_unknown_fields=True):
    """One sentence of a rule."""

    kind: str
    values: dict[str, Any]
    condition: list[DraftClause]


class DraftRule(Struct, forbid_unknown_fields=True):
    """`key` is empty for a rule that is new, or whose cards were changed."""

    key: str
    cards: DraftCards
    name: Versions | None
    condition: list[DraftClause]
    parts: list[DraftPart]


class Draft(Struct, forbid_unknown_fields=True):
    """`preset` is where it started. Without a `name`, it has the preset's for as long as that is true."""

    preset: str | None
    name: Versions | None
    options: dict[str, Any]
    rules: Annotated[list[DraftRule], Meta(max_length=2 * limits.MOST_CARD_RULES)]


def draft_of(rules: Rules, preset: str | None) -> Draft:
    options = {name: written(getattr(rules, name)) for name in keys_of(Rules)}
    return Draft(preset, written(rules.name), options, [_written_rule(rule) for rule in rules.card_rules])


def written(value: Any) -> Any:
    """A value as it stands in a draft."""
    if isinstance(value, ByPlayers):
        return [written(one) for one in value.values]
    if isinstance(value, Cards):
        return DraftCards([*map(_written_group, value.groups)], [*map(_written_group, value.exceptions)])
    if isinstance(value, HeadStart):
        return [list(entry) for entry in value.fewer]
    if isinstance(value, Text):
        return dict(value.versions)
    return value.value if isinstance(value, Enum) else value


def parts_of(rule: CardRule) -> list[Any]:
    parts: list[Any] = list(rule.effects)
    parts += [] if rule.wild is None else [Wild(rule.wild)]
    parts += [] if rule.never is None else [Never(rule.price or None, rule.never)]
    parts += [] if rule.throw_in is None else [ThrowIn(rule.throw_in)]
    parts += [] if rule.cheat is None else [Cheating(**vars(rule.cheat))]
    parts += [] if rule.points is None else [Points(rule.points)]
    return parts + ([] if rule.multiplier == 1 else [Multiplier(rule.multiplier)])


def _written_rule(rule: CardRule) -> DraftRule:
    parts = [
        DraftPart(
            part.word,
            {name: written(value) for name, value in vars(part).items() if name != "condition"},
            [*map(written_clause, getattr(part, "condition", ()))],
        )
        for part in parts_of(rule)
    ]
    condition = [*map(written_clause, rule.condition)]
    return DraftRule(rule.key, written(rule.cards), written(rule.name), condition, parts)


def _written_group(group: Group) -> DraftGroup:
    suits, traits = [one for one in Suit if one in group.suits], [one for one in Trait if one in group.traits]
    return DraftGroup(sorted(group.ranks), suits, traits)


def written_clause(clause: Clause) -> DraftClause:
    test = clause.test
    if isinstance(test, TopIs):
        return DraftClause("top", clause.negated, cards=written(test.cards))
    if isinstance(test, Players):
        return DraftClause("players", clause.negated, least=test.least, most=test.most)
    if isinstance(test, Count) and test.what is Counted.PLAYERS_LEFT:
        return DraftClause(test.what.value, clause.negated, least=test.least, most=test.most or MAX_PLAYERS)
    if isinstance(test, Count):
        which = {"asked" if isinstance(test.cards, Asked) else "cards": written(test.cards)}
        return DraftClause(test.what.value, clause.negated, low=test.least, high=test.most, **which)
    return DraftClause(test.value, clause.negated)


def rules_of(draft: Draft) -> Rules:
    """Each value is one that the editor offers. Whether they make a game together is not looked at."""
    card_rules = tuple(map(_read_rule, draft.rules))
    return Rules(
        name=_read_text(draft.name), card_rules=card_rules, **_read_values(keys_of(Rules), draft.options)
    )


def _malformed(detail: str) -> BadRequest:
    return BadRequest("server.malformed", detail=detail[:120])


def _read_rule(rule: DraftRule) -> CardRule:
    effects: list[Effect] = []
    others: dict[str, Any] = {}
    for part in map(_read_part, rule.parts):
        if isinstance(part, Effect):
            effects.append(part)
        elif isinstance(part, Wild):
            others["wild"] = part.condition
        elif isinstance(part, Never):
            others |= {"never": part.condition, "price": part.price or 0}
        elif isinstance(part, ThrowIn):
            others["throw_in"] = part.condition
        elif isinstance(part, Cheating):
            others["cheat"] = Cheat(**vars(part))
        else:
            others |= vars(part)
    name, condition = _read_text(rule.name), _read_condition(rule.condition)
    return CardRule(rule.key, read_cards(rule.cards), name, condition, tuple(effects), **others)


def _read_part(part: DraftPart) -> Any:
    if part.kind not in KINDS:
        raise _malformed(f"unknown kind {part.kind!r}")
    kind = KINDS[part.kind]
    condition = {"condition": _read_condition(part.condition)} if hasattr(kind, "condition") else {}
    return kind(**_read_values(keys_of(kind), part.values), **condition)


def _read_values(keys: dict[str, Key], values: dict[str, Any]) -> dict[str, Any]:
    """What is missing has its default, so that a draft outlives a release that adds a field."""
    if unknown := values.keys() - keys.keys():
        raise _malformed(f"unknown field {min(unknown)!r}")
    return {
        name: _read_value(name, key, values[name]) if name in values else key.default
        for name, key in keys.items()
    }


def _read_value(name: str, key: Key, value: Any) -> Any:
    if key.by_players:
        if not isinstance(value, list) or len(value) != len(PLAYER_COUNTS):
            raise _malformed(f"{name} needs a value for each number of players")
        return ByPlayers(tuple(_read_value(name, replace(key, by_players=False), one) for one in value))
    for choice in key.choices:
        if written(choice) == value:
            return choice
    try:
        if key.free is Cards:
            return read_cards(msgspec.convert(value, DraftCards))
        if key.free is Text:
            return _read_text(msgspec.convert(value, Versions)) or key.default
        if key.free is HeadStart:
            entries = msgspec.convert(value, list[tuple[str, Annotated[int, Meta(ge=1, le=key.most)]]])
            return HeadStart(
                tuple({name.casefold(): (name, n) for name, n in entries if name.strip()}.values())
            )
    except msgspec.ValidationError as error:
        raise _malformed(f"{name}: {error}") from None
    if key.free is int and type(value) is int and key.least <= value <= key.most:
        return value
    raise _malformed(f"{name} cannot be {value!r}")


def _read_text(versions: Versions | None) -> Text | None:
    filled = [(lang, text) for lang in ("", *LANGUAGES) if (text := (versions or {}).get(lang, "")).strip()]
    return Text(tuple(filled)) if filled else None


def read_cards(cards: DraftCards) -> Cards:
    return Cards(_read_groups(cards.groups), _read_groups(cards.exceptions))


def _read_groups(groups: list[DraftGroup]) -> tuple[Group, ...]:
    found: list[Group] = []
    for group in groups:
        ranks, suits, traits = frozenset(group.ranks), frozenset(group.suits), frozenset(group.traits)
        if suits and Rank.JOKER in ranks:  # a joker has no suit, so whoever ticks both means both
            found += [Group(ranks - {Rank.JOKER}, suits, traits)] if len(ranks) > 1 else []
            ranks, suits = frozenset({Rank.JOKER}), frozenset()
        found.append(Group(ranks, suits, traits))
    return tuple(found)


def _read_condition(clauses: list[DraftClause]) -> Condition:
    return tuple(Clause(_read_test(clause), clause.negated) for clause in clauses)


def _read_test(clause: DraftClause) -> Fact | TopIs | Players | Count:
    if clause.test == "top" and clause.cards:
        return TopIs(read_cards(clause.cards))
    if clause.test == "players" and clause.least and clause.most:
        return Players(min(clause.least, clause.most), max(clause.least, clause.most))
    if clause.test == Counted.PLAYERS_LEFT.value and clause.least and clause.most:
        least, most = sorted([clause.least, clause.most])
        return Count(Counted.PLAYERS_LEFT, least, None if most == MAX_PLAYERS else most)
    try:
        if clause.test in COUNTING_CARDS and clause.low is not None:
            what = Counted(clause.test)
            cards = read_cards(clause.cards) if clause.cards and what not in OF_ANY_CARDS else ANY_CARD
            high = None if clause.high is None else max(clause.low, clause.high)
            return Count(
                what, clause.low, high, Asked(clause.asked) if clause.asked and what in OF_A_HAND else cards
            )
        return Fact(clause.test)
    except ValueError:
        raise _malformed(f"incomplete or unknown condition {clause.test!r}") from None
