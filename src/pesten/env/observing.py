"""A seat's view as a vector and a mask. Nothing but views comes in here, so nothing hidden can get out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pesten.cards import CARDS, Card, cards_in
from pesten.engine.events import Drew, Exchange, Passed
from pesten.engine.moves import Move
from pesten.engine.turn.progress import Phase
from pesten.engine.views.vectors import MOST_TURNS_MISSED, PHASES
from pesten.engine.views.view import View
from pesten.env.actions import numbering
from pesten.rules.ruleset import Rules


class Layout:
    """Where each part stands in the vector, and how high its numbers can go."""

    def __init__(self, rules: Rules, players: int) -> None:
        pack = rules.cards(players)
        kinds, copies = len(CARDS), max(pack.count(card) for card in set(pack))
        parts = {
            "hand": (kinds, copies),
            "drawn": (kinds, copies),
            "picked": (kinds, copies),
            "top": (kinds, 1),
            "fitting": (kinds, 1),
            "discard": (kinds, copies),
            "phase": (len(PHASES), 1),
            "clockwise": (1, 1),
            "stock": (1, len(pack)),
            "draw_penalty": (1, len(pack)),
            "skip_penalty": (1, MOST_TURNS_MISSED),
            "counts": (players, len(pack)),
            "turn": (players, 1),
            "dealer": (players, 1),
            "skips": (players, MOST_TURNS_MISSED),
            "out": (players, 1),
            "known": ((players - 1) * kinds, copies),
            "lacked": ((players - 1) * kinds, 1),
        }
        if rules.allows_cheating:
            parts |= {"challenge": (1, 1), "doubted": (players, 1), "beneath": (kinds, 1)}
        self.parts: dict[str, slice] = {}
        highest: list[int] = []
        for name, (size, most) in parts.items():
            self.parts[name] = slice(len(highest), len(highest) + size)
            highest += [most] * size
        self.highest = np.array(highest, np.float32)


layout_for = lru_cache(maxsize=128)(Layout)


def vector_of(view: View, seat: int) -> NDArray[np.float32]:
    seats = [(seat + distance) % view.players for distance in range(view.players)]
    known, lacked, doubt = view.knowledge(), _last_lacked(view), view._progress.doubt
    values: dict[str, Sequence[int]] = {
        "hand": _counted(view.hand),
        "drawn": _counted(view.drawn),
        "picked": _counted(view.picked),
        "top": _counted(view.discard[-1:]),
        "fitting": _counted(view.fitting),
        "discard": _counted(view.discard),
        "phase": [phase is view.phase for phase in PHASES],
        "clockwise": [view.clockwise],
        "stock": [view.stock_size],
        "draw_penalty": [view.penalty.draw if view.penalty else 0],
        "skip_penalty": [view.penalty.skip if view.penalty else 0],
        "counts": [view.counts[each] for each in seats],
        "turn": [each == view.turn for each in seats],
        "dealer": [each == view.dealer for each in seats],
        "skips": [view.skips[each] for each in seats],
        "out": [each in view.places or each in view.dropped for each in seats],
        "known": [count for other in seats[1:] for count in _counted(known.surely_holds(other))],
        "lacked": [count for other in seats[1:] for count in _counted(lacked.get(other, ()))],
        "challenge": [view.phase is Phase.CHALLENGE],
        "doubted": [each == view.doubted for each in seats],
        "beneath": _counted(cards_in(doubt.before.fitting) if doubt else ()),
    }
    layout = layout_for(view.rules, view.players)
    vector = np.array([number for part in layout.parts for number in values[part]], np.float32)
    return np.minimum(vector, layout.highest)


def mask_of(view: View, interrupting: bool) -> NDArray[np.int8]:
    actions = numbering(view.rules, view.players, view.turn)
    allowed: Sequence[Move | None] = view.legal_moves + view.cheats
    if interrupting:
        allowed = (*view.interruptions, None) if view.interruptions else ()
    mask = np.zeros(len(actions.names), np.int8)
    mask[[actions.numbers[move] for move in allowed]] = 1
    return mask


def _last_lacked(view: View) -> dict[int, tuple[Card, ...]]:
    lacked: dict[int, tuple[Card, ...]] = {}
    for event in view.history:
        if isinstance(event, Drew | Passed) and event.lacked:
            lacked[event.seat] = event.lacked
        elif isinstance(event, Exchange):
            lacked.clear()
    return lacked


def _counted(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(CARDS)
    for card in cards:
        counts[card.index] += 1
    return counts
