"""The part of a long round's story that an update leaves out, from the log."""

from pesten.engine.events import Event, seen_by
from pesten.engine.views.shortening import latest
from pesten.language.catalogue import Words
from pesten.language.story import Storyteller
from pesten.table.state.entries import Stored
from pesten.table.state.log import LONGEST_HISTORY, TableState


def earlier_story(
    entries: list[Stored], before: int, words: Words, seat: int | None, spoken: bool
) -> tuple[list[str], int]:
    """Some lines up to that event of the round that `entries` hold, and how many events come earlier."""
    state, count = TableState(), 0
    recent: list[Event] = []
    for seq, data in entries:
        events = state.replay(seq, data)[: before - count]
        count += len(events)
        recent += events
        del recent[: -LONGEST_HISTORY - 1]
        if count == before:
            break
    told = latest(recent, LONGEST_HISTORY) or recent[-1:]
    teller = Storyteller(words, state.rules, state.match.names, seat, spoken)
    lines, earlier = teller.tell([seen_by(event, seat) for event in told]), count - len(told)
    return [words("story.cut-short"), *lines] if earlier else lines, earlier
