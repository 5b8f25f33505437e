"""A whole rule file: what it extends, what it adds and what it takes away."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from pesten.errors import PestenError, RulesError
from pesten.language.catalogue import LANGUAGES, Words
from pesten.rulefile import limits
from pesten.rulefile.card_rules import FIELDS, Places, identify, read_card_rules, read_name
from pesten.rulefile.options import OPTIONS, read_option
from pesten.rulefile.playable import refuse_unplayable
from pesten.rulefile.reader import read
from pesten.rulefile.source import plain_text, read_bytes
from pesten.rulefile.spelling import advice, fold, shortened
from pesten.rulefile.tree import Table, Value
from pesten.rulefile.values import items_of, refuse_unknown_keys, text_of, whole_number
from pesten.rules.ruleset import ByPlayers, Rules
from pesten.rules.text import Text

PRESETS = ("standaard", "extra", "populair", "dubbel", "mau-mau", "crazy-eights", "kroeg")
EXTRAS = ("10", "king", "ace", "joker", "challenge", "teams")

_PRESETS = {fold(name): name for name in PRESETS}
_KEYS = ("format", "name", "extends", "with", "without", *OPTIONS, "cards")
_PATH_LIKE = re.compile(r"[./\\]").search


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """The rules of a preset ("standaard"), a preset with extras ("standaard+10+joker") or a file.

    Raises `RulesError` with the file, the line and the cause.
    """
    name = os.fsdecode(source)
    if isinstance(source, str):
        is_file = _PATH_LIKE(name) or os.path.lexists(name) or os.path.lexists(name + ".txt")
        if fold(name) in _PRESETS or not is_file:
            return preset(name)
    path = name
    with suppress(ValueError, RuntimeError):  # reading says so if there is no such home
        path = str(Path(name).expanduser())
    if not os.path.lexists(path) and os.path.lexists(path + ".txt"):
        # Notepad adds this ending, and Explorer then hides it.
        name, path = name + ".txt", path + ".txt"
    try:
        return parse_rules(read_bytes(Path(path)))
    except RulesError as error:
        error.file = name if len(name) < 300 else shortened(name)
        raise


def parse_rules(text: str | bytes) -> Rules:
    """The rules in the content of a rule file. It never opens another file."""
    return _parse(text, limits.FILE)


@lru_cache(maxsize=64)
def restore_rules(text: str) -> Rules:
    """As `parse_rules`, for what `export_rules` wrote: that may be longer than a rule file."""
    return _parse(text, limits.EXPORT)


def preset(name: str) -> Rules:
    """A preset, with any extras behind a plus. Never a path, so a stranger may supply the name."""
    base, *extras = shortened(name).split("+")
    if fold(base) not in _PRESETS:
        raise RulesError("rulefile.unknown.preset", text=base, hint=advice(base, PRESETS))
    return _preset(_PRESETS[fold(base)], frozenset(map(_extra, extras)))


@cache
def _preset(name: str, extras: frozenset[str]) -> Rules:
    if extras:
        return _with_extras(_preset(name, frozenset()), extras)
    return parse_rules(_shipped("presets", name))


@cache
def _shipped(folder: str, name: str) -> str:
    return (files(__package__) / folder / f"{name}.toml").read_text("utf-8")


def _extra(text: str) -> str:
    key = "king" if fold(text) == "h" else identify(text)[0]
    if key not in EXTRAS:
        raise RulesError("rulefile.unknown.extra", text=text.strip(), hint=advice(text, EXTRAS))
    return key


def _with_extras(rules: Rules, extras: frozenset[str]) -> Rules:
    chosen = [extra for extra in EXTRAS if extra in extras]
    changed = rules
    for extra in chosen:
        changed = _overlaid(changed, read(_shipped("extras", extra)), {})
    if rules.name is None or changed == rules:
        return changed
    versions = []
    for lang in LANGUAGES:
        cards = [Words(lang)(f"rulefile.extra.{extra}.card") for extra in chosen]
        versions.append((lang, " + ".join([rules.name.in_language(lang), *cards])))
    return replace(changed, name=Text(tuple(versions)))


def _parse(content: str | bytes, bounds: limits.Bounds) -> Rules:
    table = read(plain_text(content, bounds.size), bounds)
    if not table:
        raise RulesError("rulefile.file.empty")
    if "format" in table:  # first, since a newer format may have keys that this one lacks
        _check_format(table["format"])
    _refuse_strays(table)

    places: Places = {("", OPTIONS.get(key, key)): value for key, value in table.items()}
    inherited = _inherited(table)
    rules = _without(inherited, table["without"]) if "without" in table else inherited
    rules = _overlaid(rules, table, places)
    if "name" in table:
        rules = replace(rules, name=read_name(table["name"]))
    elif rules != inherited:
        rules = replace(rules, name=None)  # other rules must not pass for the preset
    refuse_unplayable(rules, places)
    return rules


def _check_format(value: Value) -> None:
    version = whole_number(text_of(value))
    if version != limits.FORMAT:
        reason = "format.newer" if version else "format.unknown"
        raise value.fault(reason, text=text_of(value), known=limits.FORMAT)


def _refuse_strays(table: Table) -> None:
    for key, value in table.items():
        if key in _KEYS:
            continue
        if key in FIELDS:
            raise value.fault("rule.field-above-header")
        if isinstance(value.data, dict) and identify(value.key)[1] is not None:
            header = f"[cards.{shortened(value.key)}]"
            raise value.fault("unknown.key", hint=PestenError("rulefile.hint.nearest", word=header))
        refuse_unknown_keys({key: value}, _KEYS)


def _inherited(table: Table) -> Rules:
    rules = Rules()
    if "extends" in table:
        try:
            rules = preset(text_of(table["extends"]))
        except RulesError as error:
            raise table["extends"].blame(error) from None
    extras: set[str] = set()
    for item in items_of(table["with"]) if "with" in table else []:
        item.count_terms(text_of(item))
        try:
            extras.update(map(_extra, dict.fromkeys(text_of(item).split(","))))
        except RulesError as error:
            raise item.blame(error) from None
    return _with_extras(rules, frozenset(extras))


def _without(rules: Rules, value: Value) -> Rules:
    known = [rule.key for rule in rules.card_rules]
    dropped: set[str] = set()
    for item in items_of(value):
        text = text_of(item)
        item.count_terms(text)
        for part in [text] if identify(text)[0] in known else dict.fromkeys(text.split(",")):
            key = identify(part)[0]
            if key not in known:
                hint = advice(part, known) if known else PestenError("rulefile.hint.extends")
                raise item.fault("unknown.rule", text=part.strip(), hint=hint)
            dropped.add(key)
    kept = tuple(rule for rule in rules.card_rules if rule.key not in dropped)
    return replace(rules, card_rules=kept, jokers=ByPlayers.always(0) if "joker" in dropped else rules.jokers)


def _overlaid(rules: Rules, table: Table, places: Places) -> Rules:
    changes = {OPTIONS[key]: read_option(OPTIONS[key], table[key], rules) for key in table if key in OPTIONS}
    if "cards" in table:
        changes["card_rules"] = read_card_rules(table["cards"], rules.card_rules, places)
    return replace(rules, **changes)
