"""A bot in a form that can travel to another process or computer, and start each round afresh there."""

import os
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from pesten.bots import BUILT_IN, Bot, BotError
from pesten.bots.files import BotFile, cause_of
from pesten.bots.loading import bot_file
from pesten.lab.careless import Careless

BotSource = str | Bot | Callable[[], Bot]

# The global generators belong to the whole process, so its threads take turns with others' bots.
_GLOBAL_STATE = threading.Lock()


@dataclass(frozen=True)
class Entrant:
    """A built-in bot has neither a `file` nor an `original`, which is a bot object or what makes one."""

    name: str
    file: BotFile | None = None
    original: Any = field(default=None, compare=False)

    @property
    def built_in(self) -> bool:
        return self.file is None and self.original is None

    def fresh(self, seed: int) -> Bot:
        if self.file is not None:
            return self.file.fresh()
        if self.original is None:
            return Careless(seed) if self == UNSKILLED else BUILT_IN[self.name](seed)
        copied = _is_bot(self.original)
        try:
            bot: Bot = deepcopy(self.original) if copied else self.original()
        except (Exception, SystemExit) as error:
            reason = "bots.no-copy" if copied else "bots.broken"
            raise BotError(reason, path=self.name, cause=cause_of(error)) from error
        if not _is_bot(bot):
            raise BotError("bots.no-choose", path=self.name)
        return bot


SKILLED, UNSKILLED = Entrant("normal"), Entrant("careless")


def enter(source: BotSource) -> Entrant:
    """Raises `BotError` if it gives no bot."""
    if isinstance(source, str):
        file = bot_file(source)
        entrant = Entrant(source.lower()) if file is None else Entrant(source, file)
    else:
        entrant = from_object(source)
    if not entrant.built_in:
        with set_apart(0):
            entrant.fresh(0)
    return entrant


def from_object(original: object) -> Entrant:
    if not (_is_bot(original) or callable(original)):
        raise TypeError(
            f'a bot must be a name, "FILE.py:Class", or an object or class with choose, not {original!r}'
        )
    names = (getattr(original, "name", None), getattr(original, "__name__", None), type(original).__name__)
    return Entrant(next(name for name in names if name and isinstance(name, str)), original=original)


def pickled(entrant: Entrant) -> tuple[bytes, str | None]:
    """Its `original` for another process, and the script that this has to run first to know the class."""
    try:
        data = pickle.dumps(entrant.original)
    except Exception as error:
        raise BotError("lab.error.no-pickle", bot=entrant.name, cause=cause_of(error)) from error
    if b"__main__" not in data:
        return data, None
    script = getattr(sys.modules["__main__"], "__file__", "")
    if not os.path.isfile(script):  # noqa: PTH113 (it never raises)
        raise BotError("lab.error.no-script", bot=entrant.name)
    return data, script


def _is_bot(thing: object) -> bool:
    return not isinstance(thing, type) and callable(getattr(thing, "choose", None))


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
