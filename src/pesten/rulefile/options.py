"""Table options, read and written."""

from itertools import pairwise
from typing import Any

from pesten.rulefile.conditions import player_span, span_text
from pesten.rulefile.keys import key_text, read_key
from pesten.rulefile.spelling import fold
from pesten.rulefile.tree import Value
from pesten.rulefile.values import inline_table, quoted
from pesten.rules.keys import keys_of
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS, PLAYER_COUNTS, ByPlayers, Rules

OPTIONS = {fold(name): name for name in keys_of(Rules)}  # from the folded key to the attribute
_NAMES = list(OPTIONS.values())
_STARTS = [*map(_NAMES.index, ("packs", "draw_when", "knock", "round_ends")), None]
SECTIONS = [_NAMES[start:end] for start, end in pairwise(_STARTS)]  # of an export, and of the editor


def read_option(name: str, value: Value, inherited: Rules) -> Any:
    key, before = keys_of(Rules)[name], getattr(inherited, name)
    if not key.by_players:
        return read_key(key, value)
    if not isinstance(value.data, dict):
        return ByPlayers.always(read_key(key, value))

    chosen: dict[int, Any] = {}
    for entry in value.data.values():
        span = player_span(entry.key)
        blamed = Value(entry.data, value.key, entry.offset, entry.source)
        if span is None:
            raise blamed.fault("value.players", text=entry.key, least=MIN_PLAYERS, most=MAX_PLAYERS)
        for players in range(span.least, span.most + 1):
            if players in chosen:
                raise blamed.fault("value.players-twice", players=players)
            chosen[players] = read_key(key, blamed)
    return ByPlayers(tuple(chosen.get(players, before.at(players)) for players in PLAYER_COUNTS))


def option_text(name: str, value: Any) -> str:
    if isinstance(value, ByPlayers):
        spans = {quoted(span_text(least, most)): option_text(name, one) for least, most, one in value.spans()}
        return inline_table(spans) if len(spans) > 1 else option_text(name, value.values[0])
    return key_text(keys_of(Rules)[name], value)
