"""The engine's views and events on their way to a client, and back into a `View` once there."""

from collections.abc import Iterable
from dataclasses import fields
from enum import Enum
from functools import lru_cache
from typing import Any, Final, get_args, get_type_hints

import msgspec

from pesten.cards import Card, Rank, Suit
from pesten.engine.events import Event
from pesten.engine.moves import Move
from pesten.engine.plan import plan_for
from pesten.engine.views.history import History
from pesten.engine.views.view import View
from pesten.protocol.messages import HandInfo, RoundInfo
from pesten.protocol.progress import progress_from, progress_info
from pesten.rules.ruleset import Rules

EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}
_FIELDS: Final = {kind: [field.name for field in fields(kind)] for kind in EVENT_TYPES.values()}


def notation(cards: Iterable[Card]) -> list[str]:
    return [card._notation for card in cards]


_known_notation: Final = lru_cache(maxsize=1024)(notation)


def round_info(view: View, step: int, catchable: tuple[int, ...]) -> RoundInfo:
    return RoundInfo(
        step,
        catchable,
        view.counts,
        view.stock_size,
        notation(view.discard),
        _known_notation(view.fitting),
        view.named_suit and view.named_suit.value,
        view.named_rank and view.named_rank.value,
        view.dealer,
        view.turn,
        view.phase,
        view.clockwise,
        view.penalty,
        view.skips,
        view.owing,
        view.knocked,
        view.places,
        view.ending,
        view.moves_made,
        view.receiver,
        progress_info(view._progress),
        view.dropped,
        view.doubted,
    )


def event_info(event: Event) -> dict[str, Any]:
    info: dict[str, Any] = {"type": type(event).__name__}
    for name in _FIELDS[type(event)]:
        value = getattr(event, name)
        if value is None or type(value) is int:
            pass
        elif isinstance(value, Card):
            value = value._notation
        elif isinstance(value, tuple):
            value = notation(value) if value and type(value[0]) is Card else list(value)
        elif isinstance(value, Enum):
            value = value._value_  # `value` is a slow property
        info[name] = value
    return info


def event_fields(kind: type[Event]) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {name: hints[name] for name in _FIELDS[kind]}


def event_from(info: dict[str, Any]) -> Event:
    return msgspec.convert(info, EVENT_TYPES[info["type"]], dec_hook=lambda _, text: Card.parse(text))


def view_from(rules: Rules, seat: int | None, info: RoundInfo, hand: HandInfo, events: list[Event]) -> View:
    return View(
        rules=rules,
        seat=seat,
        hand=_cards(hand.cards),
        legal_moves=tuple(map(Move.parse, hand.legal_moves)),
        counts=info.counts,
        stock_size=info.stock_size,
        discard=_cards(info.discard),
        fitting=_cards(info.fitting),
        named_suit=Suit(info.named_suit) if info.named_suit else None,
        named_rank=Rank(info.named_rank) if info.named_rank else None,
        dealer=info.dealer,
        turn=info.turn,
        phase=info.phase,
        clockwise=info.clockwise,
        penalty=info.penalty,
        skips=info.skips,
        owing=info.owing,
        knocked=info.knocked,
        drawn=_cards(hand.drawn),
        picked=_cards(hand.picked),
        places=info.places,
        ending=info.ending,
        moves_made=info.moves_made,
        history=History(events, {}),
        _progress=progress_from(plan_for(rules, len(info.counts)), info.progress, info.turn, info.phase),
        interruptions=tuple(map(Move.parse, hand.interruptions)),
        cheats=tuple(map(Move.parse, hand.cheats)),
        dropped=info.dropped,
    )


def _cards(texts: list[str]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, texts))
