"""Effects, read and written as their declarations say."""

import re
from typing import Any

from pesten.errors import PestenError
from pesten.rulefile.conditions import condition_text, read_condition
from pesten.rulefile.keys import key_text, read_key
from pesten.rulefile.limits import MOST_EFFECTS
from pesten.rulefile.spelling import advice, fold
from pesten.rulefile.tree import Table, Value
from pesten.rulefile.values import SWITCHES, inline_table, items_of, quoted, refuse_unknown_keys
from pesten.rules.effects import EFFECTS, Again, Answer, Effect, Pending, Skip
from pesten.rules.keys import keys_of
from pesten.rules.text import Text

# For each effect, the field that each of its keys sets.
_FIELDS = {
    word: {key.name if at else word: field for at, (field, key) in enumerate(keys_of(kind).items())}
    for word, kind in EFFECTS.items()
}
_OWN_WORDS = {word for word, kind in EFFECTS.items() for key in keys_of(kind).values() if key.free is Text}

_WORD = "|".join(word.replace(" ", "[ _-]") for word in sorted(EFFECTS, key=len, reverse=True))
_short_form = re.compile(rf"\s*+({_WORD})(?![^\W\d_])[\s:_]*+", re.IGNORECASE).match
_next_effect = re.compile(rf",\s*+(?=(?:{_WORD})(?![^\W\d_]))", re.IGNORECASE).search


def read_effects(value: Value) -> list[tuple[Effect, Value]]:
    """Each effect, with the place where it is written."""
    written: list[tuple[str, Table, Value]] = []
    for item in items_of(value):
        if isinstance(item.data, list):
            raise item.fault("value.single")
        if isinstance(item.data, dict):
            written.append((_word_of(item, item.data), item.data, item))
        else:
            written += _short_forms(item, item.data)
        if len(written) > MOST_EFFECTS:
            raise item.fault("limit.effects", most=MOST_EFFECTS)
    words = [word for word, _, _ in written]
    answered = Pending.SKIP if "skip" in words and "draw" not in words else Pending.DRAW
    return [(_effect(word, table, item, answered), item) for word, table, item in written]


def _word_of(item: Value, table: Table) -> str:
    words = [key for key in table if key in EFFECTS]
    if len(words) == 1:
        return words[0]
    if words:
        raise item.fault("effect.several", first=words[0], second=words[1])
    for key, value in table.items():
        if key != "if" and not any(key in fields for fields in _FIELDS.values()):
            raise value.fault("unknown.key", hint=advice(key, [word.replace(" ", "_") for word in EFFECTS]))
    raise item.fault("effect.missing", choices=", ".join(EFFECTS))


def _short_forms(item: Value, text: str) -> list[tuple[str, Table, Value]]:
    """Turns "draw 2" into { draw = 2 }. One text may hold several, with commas in between."""
    found: list[tuple[str, Table, Value]] = []
    while len(found) <= MOST_EFFECTS:
        start = _short_form(text)
        if start is None or fold(start[1]) not in EFFECTS:
            raise item.fault("unknown.effect", text=text, hint=_advice(text))
        word = fold(start[1])
        end = None if word in _OWN_WORDS else _next_effect(text)
        main = text[start.end() : end.start() if end else None]
        found.append((word, {word: Value(main, word, item.offset, item.source)} if main else {}, item))
        if end is None:
            break
        text = text[end.end() :]
    return found


def _advice(text: str) -> PestenError:
    hint = advice(text, EFFECTS)
    return hint if "word" in hint.values else advice(fold(text).partition(" ")[0], EFFECTS)


def _effect(word: str, table: Table, item: Value, answered: Pending) -> Effect:
    kind, fields = EFFECTS[word], _FIELDS[word]
    keys = keys_of(kind)
    values: dict[str, Any] = {"to": answered} if kind is Answer else {}
    for name, value in table.items():
        switched_on = isinstance(value.data, str) and SWITCHES.get(fold(value.data))
        if name == word and word not in _OWN_WORDS and switched_on:
            continue  # { skip = true } means "skip"
        if name in fields:
            values[fields[name]] = read_key(keys[fields[name]], value)
        elif name == "if":
            values["condition"] = read_condition(value)
        elif name == word:
            raise value.fault("effect.no-value", word=word)
        else:
            refuse_unknown_keys({name: value}, dict.fromkeys([word, *fields, "if"]))
    for field, key in keys.items():
        if key.required and field not in values:
            example = key.choices[0].value if key.choices else "…"
            raise item.fault("effect.needs-value", word=word, example=example)
    return kind(**values)


def effect_text(effect: Effect) -> str:
    """The short form where that says everything, and otherwise a table without the defaults."""
    word, keys = effect.word, keys_of(type(effect))
    pairs = {word: "true"}
    for name, field in _FIELDS[word].items():
        value = getattr(effect, field)
        # What an answer is to by default depends on the other effects.
        if name == word or value != keys[field].default or isinstance(value, Pending):
            pairs[name] = key_text(keys[field], value)
    if effect.condition:
        pairs["if"] = condition_text(effect.condition)
    main = pairs[word]
    if len(pairs) > 1 or word in _OWN_WORDS:
        return inline_table({name.replace(" ", "_"): text for name, text in pairs.items()})
    if main == "true" or (main == "1" and isinstance(effect, (Skip, Again))):
        return quoted(word)
    return quoted(word + " " + main.strip('"'))
