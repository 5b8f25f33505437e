"""What follows for certain from the events that a seat has seen."""

from __future__ import annotations

from collections import Counter
from functools import reduce
from operator import or_
from typing import Any, Protocol

from pesten.cards import CARDS, Card, bits_of, cards_in
from pesten.engine.events import Drew, Exchange, Passed, Reshuffled, Revealed
from pesten.engine.plan import plan_for
from pesten.engine.turn.progress import NOBODY
from pesten.engine.views.certainty import Certainty
from pesten.engine.views.history import History
from pesten.rules.ruleset import Rules


class Seen(Protocol):
    """The part of a view that knowledge comes from."""

    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    discard: tuple[Card, ...]
    history: History


class Knowledge:
    """What a view's history proves about the cards that it hides."""

    def __init__(self, view: Seen) -> None:
        self._certainty = Certainty(NOBODY, len(view.counts))
        self.slots = self._certainty.slots
        self._pack = Counter(plan_for(view.rules, len(view.counts)).pack)
        self._read = 0
        self.catch_up(view)

    def surely_holds(self, seat: int) -> list[Card]:
        """Cards that are in that hand for certain, because they were shown or passed on."""
        return sorted(self._certainty.surely_holds(seat))

    def may_hold(self, seat: int) -> list[Card]:
        """Each kind of card that the hand can have in it."""
        if seat == self._view.seat:
            return sorted(set(self._view.hand))
        return cards_in(reduce(or_, self.slots[seat], 0) & bits_of(self.unseen))

    @property
    def unseen(self) -> list[Card]:
        """The cards that are neither in the seat's own hand nor on the discard."""
        return sorted((self._pack - Counter(self._view.discard + self._view.hand)).elements())

    @property
    def stock(self) -> list[Card]:
        """The cards of which the stock is a part."""
        if (most := self._certainty.stock) is None:
            return self.unseen
        return sorted((Counter(self.unseen) & Counter(dict(zip(CARDS, most, strict=True)))).elements())

    def catch_up(self, view: Seen) -> None:
        """Goes on to a later view of the same seat and round, and reads only the events that are new."""
        events, certainty = iter(view.history[self._read :]), self._certainty
        self._view, self._read = view, len(view.history)
        for event in events:
            if isinstance(event, Drew | Passed) and event.lacked:
                certainty.narrow(event.seat, ~bits_of(event.lacked))
            if isinstance(event, Revealed) and event.cards is not None:
                certainty.reveal(event.seat, event.cards)
            elif isinstance(event, Reshuffled):
                stock = Counter(event.cards)
                elsewhere = bits_of(self._pack - stock)
                certainty.reshuffle([stock[card] for card in CARDS], bits_of(stock), elsewhere)
            elif isinstance(event, Exchange):
                certainty.move([gift for _ in range(event.gifts) if (gift := next(events).transfer())])
            elif transfer := event.transfer():
                certainty.move([transfer])

    def __reduce__(self) -> tuple[Any, ...]:
        return Knowledge, (self._view,)  # a compiled class does not pickle by itself
