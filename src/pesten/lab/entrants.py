"""A bot in a form that can travel to another process or computer, and start each round afresh there."""

import linecache
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType

from pesten.bots import BUILT_IN, Bot, BotError
from pesten.lab.careless import Careless

# The global generators belong to the whole process, so its threads take turns with bots from files.
_GLOBAL_STATE = threading.Lock()


@dataclass(frozen=True)
class Entrant:
    """`source` is None for a built-in bot."""

    name: str
    source: bytes | None = field(default=None, repr=False)

    def fresh(self, seed: int) -> Bot:
        """Runs the file anew, so that nothing of an earlier round is left in its module or class."""
        if self.source is None:
            return Careless(seed) if self == UNSKILLED else BUILT_IN[self.name](seed)
        file, _, class_name = self.name.rpartition(":")
        name = f"pesten_bot_{Path(file).stem}"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(Path(file).expanduser())
        try:
            exec(_compiled(self.source, file), module.__dict__)
            kind = getattr(module, class_name, None)
            bot: Bot | None = kind() if hasattr(kind, "choose") and callable(kind) else None
        except (Exception, SystemExit) as error:
            raise BotError("bots.broken", path=file, cause=cause_of(error)) from error
        if bot is None:
            raise BotError("bots.no-class", path=file, text=class_name)
        return bot


SKILLED, UNSKILLED = Entrant("normal"), Entrant("careless")


def enter(name: str) -> Entrant:
    """For a built-in bot's name or `FILE.py:Class`. Raises `BotError` if that gives no bot."""
    if not isinstance(name, str):
        raise TypeError(f'a bot must be given by its name or as "FILE.py:Class", not as {name!r}')
    if name.lower() in BUILT_IN:
        return Entrant(name.lower())
    file = name.rpartition(":")[0]
    if not file.endswith(".py"):
        raise BotError("bots.unknown", text=name, known=", ".join(BUILT_IN))
    try:
        entrant = Entrant(name, Path(file).expanduser().read_bytes())
    except (FileNotFoundError, ValueError, RuntimeError):
        raise BotError("bots.no-file", path=file) from None
    except OSError as error:
        raise BotError("bots.broken", path=file, cause=cause_of(error)) from None
    with set_apart(0):
        entrant.fresh(0)
    return entrant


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


def cause_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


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


@lru_cache(maxsize=32)
def _compiled(source: bytes, file: str) -> CodeType:
    code = compile(source, file, "exec", dont_inherit=True)
    # A traceback then shows its lines also on a computer that does not have the file.
    linecache.cache[file] = (len(source), None, decode_source(source).splitlines(keepends=True), file)
    return code
