"""Someone's own bot, named as `FILE.py:Class`."""

import linecache
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType

from pesten.bots.running import Bot, BotError
from pesten.rulefile.source import decode


@dataclass(frozen=True)
class BotFile:
    """It holds the file's source, so that it can travel to another process or computer."""

    given: str  # the path as it was typed
    path: str
    class_name: str
    source: bytes = field(repr=False)

    @staticmethod
    def read(given: str, class_name: str) -> "BotFile":
        try:
            # Unlike Path's, this expanduser leaves a ~name alone that is no user's, as a shell does.
            path = Path(os.path.expanduser(given)).absolute()  # noqa: PTH111
            return BotFile(given, str(path), class_name, path.read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise BotError("bots.no-file", path=given) from None
        except OSError as error:
            raise BotError("bots.broken", path=given, cause=cause_of(error)) from None

    def fresh(self) -> Bot:
        """Runs the file anew, so that nothing of an earlier bot is left in its module or class."""
        return self.made_from(self.run())

    def run(self) -> ModuleType:
        folder, name = str(Path(self.path).parent), f"pesten_bot_{Path(self.path).stem}"
        if folder not in sys.path:
            sys.path.append(folder)  # last, or a bot saved as random.py would replace that module
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = self.path
        with self._blamed():
            exec(_compiled(self.source, self.given), module.__dict__)
        return module

    def made_from(self, module: ModuleType) -> Bot:
        with self._blamed():
            kind = getattr(module, self.class_name, None)
            if callable(kind) and hasattr(kind, "choose"):
                bot: Bot = kind()
                return bot
        raise BotError("bots.no-class", path=self.given, text=self.class_name)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise BotError("bots.broken", path=self._place_of(error), cause=cause_of(error)) from error

    def _place_of(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.given]
        return f"{self.given}:{lines[-1]}" if lines else self.given


def cause_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def source_text(source: bytes) -> str:
    """As Python reads it, or else as a Windows editor saved it."""
    try:
        return decode_source(source)
    except (SyntaxError, UnicodeError):
        return decode(source)


@lru_cache(maxsize=32)
def _compiled(source: bytes, file: str) -> CodeType:
    text = source_text(source)
    # A traceback then shows its lines also on a computer that does not have the file.
    linecache.cache[file] = (len(source), None, text.splitlines(keepends=True), file)
    return compile(text, file, "exec", dont_inherit=True)
