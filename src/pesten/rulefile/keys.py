"""The value of any declared key, read and written."""

from enum import Enum
from typing import Any

from pesten.cards import Rank
from pesten.engine.match import LONGEST_NAME
from pesten.errors import RulesError
from pesten.rulefile import values
from pesten.rulefile.card_words import RANK_BY_WORD, RANK_WORD
from pesten.rulefile.selections import cards_text, read_cards, with_advice
from pesten.rulefile.spelling import advice, fold
from pesten.rulefile.tree import Value
from pesten.rules.head_start import HeadStart
from pesten.rules.keys import Key
from pesten.rules.ruleset import MAX_PLAYERS, Knock
from pesten.rules.selection import Cards
from pesten.rules.text import Text

_RANKS = RANK_BY_WORD | {"h": Rank.KING}


def read_key(key: Key, value: Value) -> Any:
    if key.free is int:
        words = {key.none if choice is None else choice.value: choice for choice in key.choices}
        if not words:
            return values.number(value, key.least, key.most)
        return values.number_or(words, value, key.least, key.most)
    if key.free is HeadStart:
        return _head_start(value)
    if key.free is Text:
        return values.own_words(value, key.most)
    if key.free is Cards:
        return _cards_or({choice.value: choice for choice in key.choices if choice}, value)
    kind, text = type(key.choices[0]), values.text_of(value)
    if kind is bool:
        return values.switch(value)
    if kind is Rank:
        if _RANKS.get(fold(text)) not in key.choices:
            raise value.fault(
                "value.rank", text=text, hint=advice(text, [*map(RANK_WORD.__getitem__, key.choices)])
            )
        return _RANKS[fold(text)]
    if kind is Knock and values.SWITCHES.get(fold(text)) is False:
        return Knock.OFF
    return values.choice(value, key.choices)


def _head_start(value: Value) -> HeadStart:
    if isinstance(value.data, str) and fold(value.data) == "none":
        return HeadStart()
    if not isinstance(value.data, dict):
        raise value.fault("value.head-start")
    if len(value.data) > MAX_PLAYERS:
        raise value.fault("limit.head-starts", most=MAX_PLAYERS)
    head_start = HeadStart()
    for entry in value.data.values():
        name = values.printable(Value(entry.key, value.key, entry.offset, entry.source), LONGEST_NAME)
        head_start = head_start.given(name, values.number(entry, least=0))
    return head_start


def _cards_or(choices: dict[str, Enum], value: Value) -> Enum | Cards:
    if isinstance(value.data, str) and fold(value.data) in choices:
        return choices[fold(value.data)]
    try:
        return read_cards(value)
    except RulesError as error:
        raise with_advice(error, also=tuple(choices)) if choices else error from None


def key_text(key: Key, value: Any) -> str:
    if isinstance(value, Rank):
        return str(value) if value <= Rank.TEN else values.quoted(RANK_WORD[value])
    if isinstance(value, Enum):
        return values.quoted(value.value)
    if isinstance(value, Cards):
        return values.quoted(cards_text(value))
    if isinstance(value, Text):
        return values.own_words_text(value)
    if isinstance(value, HeadStart):
        return values.inline_table({values.quoted(name): str(cards) for name, cards in value.fewer})
    return values.quoted(key.none) if value is None else str(value).lower()
