"""Effects, read and written. One table says which keys each effect has, for both directions."""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from pesten.errors import PestenError, RulesError
from pesten.rulefile.conditions import condition_text, read_condition
from pesten.rulefile.limits import LONGEST_SAYING, MOST_EFFECTS
from pesten.rulefile.selections import cards_text, read_cards, with_advice
from pesten.rulefile.spelling import advice, fold
from pesten.rulefile.tree import Table, Value
from pesten.rulefile.values import (
    SWITCHES,
    choice,
    inline_table,
    items_of,
    number,
    number_or,
    own_words,
    own_words_text,
    quoted,
    refuse_unknown_keys,
)
from pesten.rules.effects import (
    Acts,
    Again,
    Answer,
    Choice,
    Demand,
    Draw,
    Effect,
    Give,
    GiveTurn,
    Otherwise,
    PassRound,
    Pending,
    Reply,
    Reveal,
    Reverse,
    Say,
    Skip,
    Swap,
    Who,
)
from pesten.rules.selection import Cards
from pesten.rules.text import Text

_CHOICES = {"suit": Choice.SUIT, "rank": Choice.RANK}


def _demanded(value: Value) -> Choice | Cards:
    if isinstance(value.data, str) and fold(value.data) in _CHOICES:
        return _CHOICES[fold(value.data)]
    try:
        return read_cards(value)
    except RulesError as error:
        raise with_advice(error, also=tuple(_CHOICES)) from None


_who = partial(choice, kind=Who)
_one_player = partial(choice, kind=Who, among=[who for who in Who if not who.several])
_way_round = partial(choice, kind=Who, among=[Who.LEFT, Who.RIGHT, Who.NEXT, Who.PREVIOUS])
_some_or_all = partial(number_or, "all")

_Field = tuple[str, Callable[[Value], Any]]  # an attribute, and how its value is read


class _Form(NamedTuple):
    kind: type[Effect]
    keys: dict[str, _Field]  # the effect's own word holds its main value
    defaults: dict[str, Any]


def _form(kind: type[Effect], keys: dict[str, _Field]) -> _Form:
    defaults = {field.name: field.default for field in fields(kind) if field.default is not MISSING}
    return _Form(kind, keys | {"if": ("condition", read_condition)}, defaults)


_FORMS = {
    "draw": _form(Draw, {"draw": ("count", number), "who": ("who", _who)}),
    "skip": _form(Skip, {"skip": ("count", number), "who": ("who", _who)}),
    "answer": _form(
        Answer,
        {
            "answer": ("reply", partial(choice, kind=Reply)),
            "to": ("to", partial(choice, kind=Pending)),
            "on": ("on", read_cards),
        },
    ),
    "again": _form(
        Again,
        {
            "again": ("count", partial(number_or, "any")),
            "cards": ("cards", read_cards),
            "or": ("otherwise", partial(choice, kind=Otherwise)),
            "acts": ("acts", partial(choice, kind=Acts)),
        },
    ),
    "reverse": _form(Reverse, {}),
    "give turn": _form(GiveTurn, {"give turn": ("who", _one_player)}),
    "demand": _form(
        Demand,
        {
            "demand": ("what", _demanded),
            "who": ("who", _one_player),
            "or": ("also", read_cards),
            "among": ("among", read_cards),
        },
    ),
    "give": _form(Give, {"give": ("count", _some_or_all), "from": ("giver", _who), "to": ("to", _who)}),
    "swap": _form(Swap, {"swap": ("count", _some_or_all), "with": ("who", _one_player)}),
    "pass": _form(PassRound, {"pass": ("count", _some_or_all), "to": ("to", _way_round)}),
    "reveal": _form(Reveal, {"reveal": ("whose", _who), "to": ("to", _who)}),
    "say": _form(Say, {"say": ("text", partial(own_words, longest=LONGEST_SAYING)), "who": ("who", _who)}),
}
EFFECT_WORDS = {form.kind: word for word, form in _FORMS.items()}
# For the effects whose main value has no default.
_EXAMPLES = {"answer": "add", "give turn": "self", "demand": "suit", "say": "…"}

_WORD = "give[ _-]turn|" + "|".join(_FORMS)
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
    words = [*filter(_FORMS.__contains__, table)]
    if len(words) == 1:
        return words[0]
    if words:
        raise item.fault("effect.several", first=words[0], second=words[1])
    for key, value in table.items():
        if not any(key in form.keys for form in _FORMS.values()):
            raise value.fault("unknown.key", hint=advice(key, [word.replace(" ", "_") for word in _FORMS]))
    raise item.fault("effect.missing", choices=", ".join(_FORMS))


def _short_forms(item: Value, text: str) -> list[tuple[str, Table, Value]]:
    """Turns "draw 2" into { draw = 2 }. One text may hold several, with commas in between."""
    found: list[tuple[str, Table, Value]] = []
    while len(found) <= MOST_EFFECTS:
        start = _short_form(text)
        if start is None or fold(start[1]) not in _FORMS:
            raise item.fault("unknown.effect", text=text, hint=_advice(text))
        word = fold(start[1])
        end = None if word == "say" else _next_effect(text)
        main = text[start.end() : end.start() if end else None]
        found.append((word, {word: Value(main, word, item.offset, item.source)} if main else {}, item))
        if end is None:
            break
        text = text[end.end() :]
    return found


def _advice(text: str) -> PestenError:
    hint = advice(text, _FORMS)
    return hint if "word" in hint.values else advice(fold(text).partition(" ")[0], _FORMS)


def _effect(word: str, table: Table, item: Value, answered: Pending) -> Effect:
    kind, keys, _ = _FORMS[word]
    values: dict[str, Any] = {"to": answered} if kind is Answer else {}
    understood = item.source.understood
    for key, value in table.items():
        if isinstance(value.data, str):
            known = (word, key, value.data)  # a large file says `who = "next"` hundreds of times
            if (meaning := understood.get(known)) is None:
                meaning = understood[known] = _meaning(word, key, value)
            values |= meaning
        else:
            values |= _meaning(word, key, value)
    if word in _EXAMPLES and keys[word][0] not in values:
        raise item.fault("effect.needs-value", word=word, example=_EXAMPLES[word])
    return kind(**values)


def _meaning(word: str, key: str, value: Value) -> dict[str, Any]:
    keys = _FORMS[word].keys
    if key == word != "say" and isinstance(value.data, str) and SWITCHES.get(fold(value.data)):
        return {}  # { skip = true } means "skip"
    if key == word and key not in keys:
        raise value.fault("effect.no-value", word=word)
    if key not in keys:
        refuse_unknown_keys({key: value}, dict.fromkeys([word, *keys]))
    attribute, reading = keys[key]
    return {attribute: reading(value)}


def effect_text(effect: Effect) -> str:
    """The short form where that says everything, and otherwise a table without the defaults."""
    word = EFFECT_WORDS[type(effect)]
    _, keys, defaults = _FORMS[word]
    pairs = {word: "true"}
    for key, (attribute, _) in keys.items():
        value = getattr(effect, attribute)
        # What an answer is to by default depends on the other effects.
        if key == word or value != defaults[attribute] or isinstance(value, Pending):
            pairs[key] = _value_text(value, "any" if isinstance(effect, Again) else "all")
    main = pairs[word]
    if len(pairs) > 1 or isinstance(effect, Say):
        return inline_table({key.replace(" ", "_"): text for key, text in pairs.items()})
    if main == "true" or (main == "1" and isinstance(effect, (Skip, Again))):
        return quoted(word)
    return quoted(word + " " + main.strip('"'))


def _value_text(value: Any, unlimited: str) -> str:
    if isinstance(value, Enum):
        return quoted(value.value)
    if isinstance(value, Cards):
        return quoted(cards_text(value))
    if isinstance(value, Text):
        return own_words_text(value)
    if isinstance(value, tuple):
        return condition_text(value)
    return quoted(unlimited) if value is None else str(value)
