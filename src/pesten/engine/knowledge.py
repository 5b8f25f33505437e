"""What follows for certain from the events that a seat has seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pesten.cards import Card
from pesten.engine.events import Dealt, Drew, Event, Exchange, Gave, Played, Reshuffled, Revealed


@dataclass
class Knowledge:
    held: list[Counter[Card]]  # for each seat, cards that are surely in its hand
    stock: Counter[Card] | None = None  # after a reshuffle, the stock holds only cards from these

    @staticmethod
    def from_history(players: int, history: Iterable[Event]) -> Knowledge:
        known = Knowledge([Counter() for _ in range(players)])
        counts = [0] * players
        events = iter(history)
        for event in events:
            match event:
                case Dealt() | Drew():
                    counts[event.seat] += event.count
                    known.held[event.seat].update(event.cards or ())
                    if known.stock is not None:
                        known.stock -= Counter(event.cards or ())
                case Played():
                    counts[event.seat] -= 1
                    known.held[event.seat] -= Counter([event.card])
                case Revealed() if event.cards is not None:
                    known.held[event.seat] = Counter(event.cards)
                case Reshuffled():
                    known.stock = Counter(event.cards)
                case Exchange():
                    gifts = [next(events) for _ in range(event.gifts)]
                    known._exchange([gift for gift in gifts if isinstance(gift, Gave)], counts)
        return known

    def _exchange(self, gifts: list[Gave], counts: list[int]) -> None:
        arriving: list[Counter[Card]] = []
        for gift in gifts:
            held = self.held[gift.seat]
            if gift.cards is not None:
                arriving.append(Counter(gift.cards))
                self.held[gift.seat] = held - arriving[-1]
            else:
                # A whole hand takes along what was known of it. Of a part, nobody knows what went.
                arriving.append(held if gift.count == counts[gift.seat] else Counter())
                self.held[gift.seat] = Counter()
            counts[gift.seat] -= gift.count
        for gift, cards in zip(gifts, arriving, strict=True):
            self.held[gift.to].update(cards)
            counts[gift.to] += gift.count
