"""The `[cards.KEY]` tables of a file, laid over the rules that it inherits."""

from typing import Any

from pesten.errors import PestenError, RulesError
from pesten.rulefile import limits
from pesten.rulefile.cheating import read_cheat
from pesten.rulefile.conditions import read_condition, read_when
from pesten.rulefile.effects import read_effects
from pesten.rulefile.options import OPTIONS
from pesten.rulefile.selections import cards_from, cards_text, read_cards, with_advice, without
from pesten.rulefile.spelling import fold, shortened
from pesten.rulefile.tree import Table, Value
from pesten.rulefile.values import number, own_words, refuse_unknown_keys
from pesten.rules.effects import EFFECTS, named_kinds
from pesten.rules.ruleset import MOST_POINTS, CardRule
from pesten.rules.selection import Cards
from pesten.rules.text import Text, is_printable

FIELDS = (
    "name", "cards", "except", "if", "effects", "wild", "never", "price", "throw in", "cheat", "points",
    "multiplier",
)  # fmt: skip
_TABLE_WIDE = {*OPTIONS, "format", "extends", "with", "without"}

# Where the parts of the rules were written: under a rule's key and a field or an effect's position,
# or under "" and an option.
Places = dict[tuple[str, str | int], Value]


def identify(key: str) -> tuple[str, Cards | None]:
    """The one spelling of a rule's key, and the cards that it names unless it is a label."""
    for spelling in dict.fromkeys([key, fold(key)]):
        try:
            cards = cards_from(spelling)
        except RulesError:
            continue
        return cards_text(cards), cards
    return fold(key), None


def read_name(value: Value) -> Text | None:
    return None if value.data == "" else own_words(value, limits.LONGEST_NAME)


def read_card_rules(value: Value, inherited: tuple[CardRule, ...], places: Places) -> tuple[CardRule, ...]:
    if not isinstance(value.data, dict):
        raise value.fault("rule.no-header")
    rules = {rule.key: rule for rule in inherited}
    seen: dict[str, Value] = {}
    for entry in value.data.values():
        if not isinstance(entry.data, dict):
            raise entry.fault("rule.no-header")
        entry.count_terms(entry.key)
        key, cards = identify(entry.key)
        if seen.setdefault(key, entry) is not entry:
            raise entry.fault("rule.twice", other=shortened(seen[key].key), first=seen[key].line)
        if key not in rules and len(rules) == limits.MOST_CARD_RULES:
            raise entry.fault("limit.rules", most=limits.MOST_CARD_RULES)
        _refuse_strays(entry.data)
        rules[key] = _changed(rules.get(key) or _new_rule(key, cards, entry, entry.data), entry.data, places)
        places[key, ""] = entry
    return tuple(rules.values())


def _refuse_strays(table: Table) -> None:
    for key, value in table.items():
        if key in _TABLE_WIDE:
            raise value.fault("rule.option-below-header")
        if key in EFFECTS:
            raise value.fault("unknown.key", hint=PestenError("rulefile.hint.effect-as-key"))
    refuse_unknown_keys(table, FIELDS)


def _new_rule(key: str, cards: Cards | None, entry: Value, table: Table) -> CardRule:
    if cards is not None:
        return CardRule(key, cards)
    if "cards" not in table:
        try:
            cards_from(entry.key)
        except RulesError as error:
            error.values["key"] = f"[cards.{shortened(entry.key)}]"
            raise entry.blame(with_advice(error)) from None
    if len(key) > limits.LONGEST_NAME:
        raise entry.fault("limit.text", most=limits.LONGEST_NAME)
    if not key or not is_printable(key):
        raise entry.fault("value.unprintable", text=entry.key)
    return CardRule(key, read_cards(table["cards"]))


def _changed(rule: CardRule, table: Table, places: Places) -> CardRule:
    changes: dict[str, Any] = {}
    for field, value in table.items():
        places[rule.key, field] = value
        if field == "name":
            changes[field] = read_name(value)
        elif field == "cards":
            changes[field] = read_cards(value)
        elif field == "if":
            changes["condition"] = read_condition(value)
        elif field in ("wild", "never", "throw in"):
            changes[field.replace(" ", "_")] = read_when(value)
        elif field == "cheat":
            changes[field] = read_cheat(value, rule.cheat)
        elif field == "price":
            changes[field] = number(value, least=0)
        elif field == "points":
            changes[field] = number(value, least=0, most=MOST_POINTS)
        elif field == "multiplier":
            changes[field] = number(value)
        elif field == "effects":
            written = read_effects(value)
            changes[field] = tuple([effect for effect, _ in written])
            for position, (_, item) in enumerate(written):
                places[rule.key, position] = item

    if "except" in table:
        changes["cards"] = without(changes.get("cards", rule.cards), table["except"])
    if rule.name and named_kinds(changes.get("effects", rule.effects)) != named_kinds(rule.effects):
        changes.setdefault("name", None)  # "Acht wacht" would be a lie on an 8 that reverses
    if "never" in changes and changes["never"] is None:
        changes.setdefault("price", 0)
    return CardRule(**vars(rule) | changes)
