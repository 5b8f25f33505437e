"""A bot in a form that can travel to another process or computer, and start each round afresh there."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass

from pesten.bots import BUILT_IN, Bot
from pesten.bots.files import BotFile
from pesten.bots.loading import bot_file
from pesten.lab.careless import Careless

# The global generators belong to the whole process, so its threads take turns with bots from files.
_GLOBAL_STATE = threading.Lock()


@dataclass(frozen=True)
class Entrant:
    """`file` is None for a built-in bot."""

    name: str
    file: BotFile | None = None

    def fresh(self, seed: int) -> Bot:
        if self.file is not None:
            return self.file.fresh()
        return Careless(seed) if self == UNSKILLED else BUILT_IN[self.name](seed)


SKILLED, UNSKILLED = Entrant("normal"), Entrant("careless")


def enter(name: str) -> Entrant:
    """For a built-in bot's name or `FILE.py:Class`. Raises `BotError` if that gives no bot."""
    file = bot_file(name)
    if file is None:
        return Entrant(name.lower())
    with set_apart(0):
        file.fresh()
    return Entrant(name, file)


@contextmanager
def set_apart(seed: int) -> Iterator[None]:
    """For others' code: the global generators are seeded, and what it prints stays out of the results."""
    with _GLOBAL_STATE, redirect_stdout(sys.stderr), _numpy_seeded(seed):
        before = random.getstate()
        random.seed(seed)
        try:
            yield
        finally:
            random.setstate(before)


@contextmanager
def _numpy_seeded(seed: int) -> Iterator[None]:
    numpy = sys.modules.get("numpy")  # only there if a bot or the caller has imported it
    if numpy is None:
        yield
        return
    before = numpy.random.get_state()
    numpy.random.seed(seed % 2**32)
    try:
        yield
    finally:
        numpy.random.set_state(before)
