"""What a round remembers: its events for the seats, and its moves and shuffles for the record."""

from __future__ import annotations

from pesten.cards import Card
from pesten.engine.events import Event, PublicEvent
from pesten.engine.moves import Move


class Journal:
    """Keeps each seat's secrets apart, so that a view can point at its history and reach no others."""

    def __init__(self, players: int = 0) -> None:
        self.public: list[Event] = []
        self.private: list[dict[int, Event]] = [{} for _ in range(players)]
        self.fresh: list[Event] = []  # uncensored, since the last move began
        self.moves: list[tuple[int, Move]] = []
        self.shuffles: list[tuple[Card, ...]] = []

    def tell(self, event: Event) -> None:
        self.fresh.append(event)
        if isinstance(event, PublicEvent):
            self.public.append(event)
            return
        for seat in event.witnesses():
            self.private[seat][len(self.public)] = event
        self.public.append(event.public_part())

    def copy(self) -> Journal:
        twin = Journal()
        twin.public = self.public.copy()
        twin.private = [events.copy() for events in self.private]
        twin.moves = self.moves.copy()
        twin.shuffles = self.shuffles.copy()
        return twin
