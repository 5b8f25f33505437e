"""A seat's view as a vector. Nothing but views comes in here, so nothing hidden can get out."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from pesten.cards import CARDS, Card, cards_in
from pesten.engine.events import Drew, Exchange, Passed
from pesten.engine.turn.progress import Phase
from pesten.engine.views.knowledge import Knowledge
from pesten.engine.views.view import View
from pesten.rules.ruleset import Rules

_PHASES = [phase for phase in Phase if phase is not Phase.CHALLENGE]  # which has a part of its own
_MOST_TURNS_MISSED = 10  # rules can pile up any number, and a space needs a bound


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
            "phase": (len(_PHASES), 1),
            "clockwise": (1, 1),
            "stock": (1, len(pack)),
            "draw_penalty": (1, len(pack)),
            "skip_penalty": (1, _MOST_TURNS_MISSED),
            "counts": (players, len(pack)),
            "turn": (players, 1),
            "dealer": (players, 1),
            "skips": (players, _MOST_TURNS_MISSED),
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


class Observer:
    """One seat during one round. It reads each event once, or a long round would get ever slower."""

    def __init__(self, layout: Layout, seat: int, players: int) -> None:
        self._layout = layout
        self._seats = [(seat + distance) % players for distance in range(players)]
        self._read = 0
        self._known: Knowledge | None = None
        self._lacked: list[tuple[Card, ...]] = [()] * players

    def vector(self, view: View) -> NDArray[np.float32]:
        known = self._catch_up(view)
        seats, others = self._seats, self._seats[1:]
        values: dict[str, Sequence[int]] = {
            "hand": _counted(view.hand),
            "drawn": _counted(view.drawn),
            "picked": _counted(view.picked),
            "top": _counted(view.discard[-1:]),
            "fitting": _counted(view.fitting),
            "discard": _counted(view.discard),
            "phase": [phase is view.phase for phase in _PHASES],
            "clockwise": [view.clockwise],
            "stock": [view.stock_size],
            "draw_penalty": [view.penalty.draw if view.penalty else 0],
            "skip_penalty": [view.penalty.skip if view.penalty else 0],
            "counts": [view.counts[seat] for seat in seats],
            "turn": [seat == view.turn for seat in seats],
            "dealer": [seat == view.dealer for seat in seats],
            "skips": [view.skips[seat] for seat in seats],
            "out": [seat in view.places or seat in view.dropped for seat in seats],
            "known": [count for seat in others for count in _counted(known.surely_holds(seat))],
            "lacked": [count for seat in others for count in _counted(self._lacked[seat])],
        }
        if "doubted" in self._layout.parts:
            doubt = view._progress.doubt
            values["challenge"] = [view.phase is Phase.CHALLENGE]
            values["doubted"] = [seat == view.doubted for seat in seats]
            values["beneath"] = _counted(cards_in(doubt.before.fitting) if doubt else ())
        vector = np.array([number for part in self._layout.parts for number in values[part]], np.float32)
        return np.minimum(vector, self._layout.highest)

    def _catch_up(self, view: View) -> Knowledge:
        known = self._known = self._known or view.knowledge()
        known.catch_up(view)
        news, self._read = view.history[self._read :], len(view.history)
        for event in news:
            if isinstance(event, Drew | Passed) and event.lacked:
                self._lacked[event.seat] = event.lacked
            elif isinstance(event, Exchange):
                self._lacked = [()] * view.players
        return known


def _counted(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(CARDS)
    for card in cards:
        counts[card.index] += 1
    return counts
