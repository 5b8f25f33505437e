"""Names the bot that a run is waiting for, since nothing else shows who hangs."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pesten.language.catalogue import Words
from pesten.language.errors import harmless

_SECONDS = 10


@dataclass
class Asked:
    """Whoever plays the rounds keeps this up to date, with a new (bot, round, move) for each question."""

    now: tuple[str, int, int] | None = None


@contextmanager
def naming_stalls(words: Words, seed: int) -> Iterator[Asked]:
    asked, over = Asked(), threading.Event()

    def watch() -> None:
        before = told = None
        while not over.wait(_SECONDS):
            if (now := asked.now) is before and now is not told and now is not None:
                bot, number, move = told = now
                values = {"bot": harmless(bot), "round": number, "move": move, "seed": seed}
                print(words("lab.failure.stalled", seconds=_SECONDS, **values), file=sys.stderr, flush=True)
            before = now

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield asked
    finally:
        over.set()
