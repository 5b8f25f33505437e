"""Table options, read and written."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any

from pesten.cards import Rank
from pesten.rulefile import limits
from pesten.rulefile.card_words import RANK_BY_WORD, RANK_WORD
from pesten.rulefile.conditions import player_span, span_text
from pesten.rulefile.spelling import advice, fold
from pesten.rulefile.tree import Value
from pesten.rulefile.values import SWITCHES, choice, inline_table, number, number_or, quoted, switch, text_of
from pesten.rules.ruleset import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    PLAYER_COUNTS,
    ByPlayers,
    Direction,
    DrawnCard,
    DrawWhen,
    FirstCard,
    Knock,
    NextDealer,
    RoundEnds,
    Rules,
    Scoring,
)

_LOWEST_RANKS = {word: rank for word, rank in RANK_BY_WORD.items() if rank is not Rank.JOKER}
_LOWEST_RANKS["h"] = Rank.KING
_NO_NUMBER = {"draw_count": "until fits", "score_limit": "none"}


def _lowest_rank(value: Value) -> Rank:
    text = text_of(value)
    if fold(text) not in _LOWEST_RANKS:
        words = [word for rank, word in RANK_WORD.items() if rank is not Rank.JOKER]
        raise value.fault("value.rank", text=text, hint=advice(text, words))
    return _LOWEST_RANKS[fold(text)]


def _knock(value: Value) -> Knock:
    return Knock.OFF if SWITCHES.get(fold(text_of(value))) is False else choice(value, Knock)


# In the paragraphs of an export.
SECTIONS: list[dict[str, Callable[[Value], Any]]] = [
    {
        "packs": partial(number, most=limits.MOST_PACKS),
        "jokers": partial(number, least=0, most=limits.MOST_JOKERS),
        "lowest_rank": _lowest_rank,
        "hand_size": number,
        "direction": partial(choice, kind=Direction),
        "first_card": partial(choice, kind=FirstCard),
    },
    {
        "draw_when": partial(choice, kind=DrawWhen),
        "draw_count": partial(number_or, _NO_NUMBER["draw_count"]),
        "drawn_card": partial(choice, kind=DrawnCard),
        "reshuffle": switch,
    },
    {
        "knock": _knock,
        "knock_penalty": partial(number, least=0),
        "false_knock_penalty": partial(number, least=0),
        "knock_going_out": switch,
    },
    {
        "round_ends": partial(choice, kind=RoundEnds),
        "last_card_acts": switch,
        "score": partial(choice, kind=Scoring),
        "score_limit": partial(number_or, _NO_NUMBER["score_limit"], most=limits.HIGHEST_SCORE_LIMIT),
        "next_dealer": partial(choice, kind=NextDealer),
    },
]
_READINGS = {name: reading for section in SECTIONS for name, reading in section.items()}
OPTIONS = {fold(name): name for name in _READINGS}  # from the folded key to the attribute


def read_option(name: str, value: Value, inherited: Rules) -> Any:
    reading, before = _READINGS[name], getattr(inherited, name)
    if not isinstance(before, ByPlayers):
        return reading(value)
    if not isinstance(value.data, dict):
        return ByPlayers.always(reading(value))

    chosen: dict[int, Any] = {}
    for entry in value.data.values():
        span = player_span(entry.key)
        blamed = Value(entry.data, value.key, entry.offset, entry.source)
        if span is None:
            raise blamed.fault("value.players", text=entry.key, least=MIN_PLAYERS, most=MAX_PLAYERS)
        for players in range(span.least, span.most + 1):
            if players in chosen:
                raise blamed.fault("value.players-twice", players=players)
            chosen[players] = reading(blamed)
    return ByPlayers(tuple(chosen.get(players, before.at(players)) for players in PLAYER_COUNTS))


def option_text(name: str, value: Any) -> str:
    if isinstance(value, ByPlayers):
        spans = {quoted(span_text(least, most)): option_text(name, one) for least, most, one in value.spans()}
        return inline_table(spans) if len(spans) > 1 else option_text(name, value.values[0])
    if isinstance(value, Rank):
        return str(value) if value <= Rank.TEN else quoted(RANK_WORD[value])
    if isinstance(value, Enum):
        return quoted(value.value)
    return quoted(_NO_NUMBER[name]) if value is None else str(value).lower()
