"""Numbers, switches, words and names, from the text that the reader found."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from enum import Enum
from typing import TypeVar

from pesten.language.catalogue import LANGUAGES
from pesten.rulefile.spelling import advice, fold, nearest
from pesten.rulefile.tree import Table, Value
from pesten.rules.keys import HIGHEST_COUNT
from pesten.rules.text import Text, is_printable

E = TypeVar("E", bound=Enum)

SWITCHES = dict.fromkeys(["true", "yes", "on", "ja", "aan", "waar"], True) | dict.fromkeys(
    ["false", "no", "off", "nee", "uit", "onwaar"], False
)
_NUMBER = re.compile(r"\s*+\+?([0-9][0-9_]{0,11})(?:[.,]0)?\s*+")


def text_of(value: Value) -> str:
    if not isinstance(value.data, str):
        raise value.fault("value.single")
    return value.data


def items_of(value: Value) -> list[Value]:
    """One item may stand without the brackets of a list."""
    return value.data if isinstance(value.data, list) else [value]


def refuse_unknown_keys(table: Table, known: Collection[str]) -> None:
    for key, value in table.items():
        if key not in known:
            raise value.fault("unknown.key", hint=advice(key, [name.replace(" ", "_") for name in known]))


def whole_number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text)
    return int(found[1].replace("_", "")) if found else None


def number(value: Value, least: int = 1, most: int = HIGHEST_COUNT) -> int:
    text = text_of(value)
    found = whole_number(text)
    if found is None or not least <= found <= most:
        raise value.fault("value.number", text=text, least=least, most=most)
    return found


def number_or(words: dict[str, E | None], value: Value, least: int, most: int) -> int | E | None:
    text = text_of(value)
    if fold(text) in words:
        return words[fold(text)]
    found = whole_number(text)
    if found is None or not least <= found <= most:
        raise value.fault("value.number-or", text=text, least=least, most=most, word='", "'.join(words))
    return found


def switch(value: Value) -> bool:
    text = text_of(value)
    if fold(text) not in SWITCHES:
        raise value.fault("value.switch", text=text)
    return SWITCHES[fold(text)]


def choice(value: Value, among: Sequence[E]) -> E:
    text = text_of(value)
    member = {member.value: member for member in type(among[0])}.get(fold(text))
    if member is not None and member in among:
        return member
    words = [allowed.value for allowed in among]
    word = None if member else nearest(text, words)
    if word is None:
        raise value.fault("value.choice", text=text, choices=", ".join(words))
    raise value.fault("value.near-choice", text=text, word=word, choices=", ".join(words))


def own_words(value: Value, longest: int) -> Text:
    """A name or saying, for all readers or in each language."""
    if not isinstance(value.data, dict):
        return Text((("", printable(value, longest)),))
    refuse_unknown_keys(value.data, LANGUAGES)
    if not value.data:
        raise value.fault("value.empty")
    return Text(
        tuple((lang, printable(value.data[lang], longest)) for lang in LANGUAGES if lang in value.data)
    )


def printable(value: Value, longest: int) -> str:
    text = unicodedata.normalize("NFC", " ".join(text_of(value).split()))
    if not text:
        raise value.fault("value.empty")
    if len(text) > longest:
        raise value.fault("limit.text", most=longest)
    if not is_printable(text):
        raise value.fault("value.unprintable", text=text)
    return text


def quoted(text: str) -> str:
    """As a TOML string, whose escapes are those of JSON."""
    return json.dumps(text, ensure_ascii=False)


def own_words_text(words: Text) -> str:
    if words.versions[0][0] == "":
        return quoted(words.versions[0][1])
    return inline_table({lang: quoted(version) for lang, version in words.versions})


def inline_table(pairs: dict[str, str]) -> str:
    return "{ " + ", ".join(f"{key} = {value}" for key, value in pairs.items()) + " }"
