"""A round's history without its beginning, for a table at which a round goes on and on."""

from collections.abc import Sequence

from pesten.engine.events import Dealt, Drew, Event, Gave, Moved, Notice, Reshuffled


def size_of(event: Event) -> int:
    """What it costs to tell."""
    return 1 if isinstance(event, Notice) else 1 + len(getattr(event, "cards", None) or ()) // 4


def latest(events: Sequence[Event], size: int) -> list[Event]:
    """At most so much. They never begin inside an exchange, or between a fine and its reason."""
    first = len(events)
    while first and (size := size - size_of(events[first - 1])) >= 0:
        first -= 1
    while 0 < first < len(events) and isinstance(events[first], (Gave, Moved, Drew, Reshuffled)):
        first += 1
    return list(events[first:])


def deal_before(events: Sequence[Event], counts: Sequence[int]) -> list[Event]:
    """Hidden hands from which these events lead to `counts`, so that all that follows from them is true."""
    held = list(counts)
    for event in events:
        if (transfer := event.transfer()) is not None:
            if isinstance(transfer.source, int):
                held[transfer.source] += transfer.size
            if isinstance(transfer.target, int):
                held[transfer.target] -= transfer.size
    return [Dealt(seat, count, None) for seat, count in enumerate(held)]
