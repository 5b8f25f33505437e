"""What a round remembers: its events for the seats, and its moves and shuffles for the record."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from pesten.cards import Card
from pesten.engine.events import Event, PublicEvent
from pesten.engine.moves import Move


class Journal:
    """Keeps each seat's secrets apart, so that a view can point at its history and reach no others."""

    def __init__(self, players: int, events: list[Event]) -> None:
        self.events: Final = events  # hidden cards included
        self.tell: Final[Callable[[Event], None]] = events.append
        self.moves: list[tuple[int, Move]] = []
        self.shuffles: list[tuple[Card, ...]] = []
        self._public: list[Event] = []
        self._private: list[dict[int, Event]] = [{} for _ in range(players)]

    def seen_by(self, seat: int | None) -> tuple[list[Event], dict[int, Event]]:
        """What everyone saw, and by position the events of which this seat saw more."""
        public = self._public
        for event in self.events[len(public) :]:
            if isinstance(event, PublicEvent):
                public.append(event)
            else:
                for witness in event.witnesses():
                    self._private[witness][len(public)] = event
                public.append(event.public_part())
        return public, {} if seat is None else self._private[seat]

    def copy(self) -> Journal:
        twin = Journal(0, self.events.copy())
        twin.moves = self.moves.copy()
        twin.shuffles = self.shuffles.copy()
        twin._public = self._public.copy()
        twin._private = [events.copy() for events in self._private]
        return twin
