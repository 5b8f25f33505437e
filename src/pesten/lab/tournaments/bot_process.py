"""The process in which one entry runs. It hears of nothing but the rules and its own views."""

import faulthandler
import inspect
import json
import os
import pickle
import random
import signal
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import IO, Any, NoReturn

from pesten.bots.files import BotFile, cause_of
from pesten.bots.running import Bot, BotError
from pesten.lab.tournaments.messages import LONGEST_TEXT, PickledBot, Receiver, Setup
from pesten.lab.tournaments.watchdog import Watchdog, lift_memory_cap

_SLOW_FILE = 0.02  # seconds
_MOST_FRAMES = 8
_MOST_CLASSES = 5
_NO_LIMIT = 10**6  # seconds
_OURS = (f"{Path(__file__).parents[2]}{os.sep}", "<string>", "<frozen ")


class Player:
    """Loads the entry, and makes a new bot of it for each round."""

    def __init__(self, setup: Setup, answers: IO[bytes]) -> None:
        self._entrant, self._answers = setup.entrant, answers
        self._move_seconds = _NO_LIMIT if setup.entrant.built_in else setup.limits.move_seconds
        self._load_seconds = setup.limits.load_seconds
        self._watchdog = Watchdog(setup.limits.megabytes, self._stop)
        self._slow_runs, self._failed = 0, False
        self._module: ModuleType
        self._bot: Bot | None = None

    def answer(self, kind: str, content: Any) -> None:
        try:
            if kind == "load":
                answer: object = self._load()
            elif kind == "begin":
                self._failed = False
                answer = self._begin(*content)
            elif self._failed:  # the rest of the questions that were sent together
                answer = None
            else:
                with self._watchdog.allowing(self._move_seconds):
                    choice = getattr(self._bot, kind)(content)
                    answer = None if choice is None else str(choice)[:LONGEST_TEXT]
        except BaseException as caught:
            error = (caught.__cause__ or caught) if isinstance(caught, BotError) else caught
            if isinstance(error, MemoryError):
                lift_memory_cap()
                self._stop("memory", traceback.extract_tb(error.__traceback__))
            self._failed = True
            reason = "exit" if isinstance(error, SystemExit) else "raised"
            answer = _fault(reason, cause_of(error), traceback.extract_tb(error.__traceback__))
        self._send(answer)

    def _load(self) -> list[str]:
        """The names of the bots in a file."""
        file, original = self._entrant.file, self._entrant.original
        with self._watchdog.allowing(self._load_seconds, loading=True):
            _seed(0)
            if isinstance(original, PickledBot):
                self._entrant = replace(self._entrant, original=_unpickled(original))
            if file is None:
                return []
            os.chdir(Path(file.path).parent)  # where its author had the files that it opens
            self._run(file)
            return _bots_in(self._module)

    def _begin(self, class_name: str, seed: int) -> bool:
        """Whether the bot can interrupt."""
        file, first = self._entrant.file, self._bot is None
        if file is not None and self._slow_runs < 2:  # twice, since the first run also does its imports
            with self._watchdog.allowing(self._load_seconds, loading=True):
                _seed(seed + 1)
                self._run(file)
        with self._watchdog.allowing(self._load_seconds if first else self._move_seconds, loading=True):
            _seed(seed)
            if file is None:
                self._bot = self._entrant.fresh(seed)
            else:
                self._bot = replace(file, class_name=class_name).made_from(self._module)
            return callable(getattr(self._bot, "interrupt", None))

    def _run(self, file: BotFile) -> None:
        began = time.process_time()
        self._module = file.run()
        self._slow_runs = self._slow_runs + 1 if time.process_time() - began > _SLOW_FILE else 0

    def _send(self, answer: object) -> None:
        self._answers.write(json.dumps(answer).encode() + b"\n")

    def _stop(self, reason: str, frames: traceback.StackSummary) -> NoReturn:
        try:
            self._send(_fault(reason, "", frames) | {"ended": True})
        finally:
            _end()


def main() -> None:
    # The pipes get other numbers, so that input() finds nothing and print() goes to the referee's file.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Anew, since the old one still takes its file for a pipe.
    sys.stdout = open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False)  # noqa: SIM115
    sys.dont_write_bytecode = True
    faulthandler.enable(all_threads=False)
    with suppress(EOFError, BrokenPipeError):
        setup: Setup = pickle.load(questions)
        player, receiver = Player(setup, answers), Receiver(questions, setup.rules)
        player.answer("load", None)
        while True:
            kind, content = receiver.receive()
            if kind == "begin":
                receiver = Receiver(questions, setup.rules)
            player.answer(kind, content)
    _end()


def _end() -> NoReturn:
    """With all threads and processes that the bot has started."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _unpickled(bot: PickledBot) -> object:
    from multiprocessing.spawn import import_main_path

    sys.path += [folder for folder in bot.import_path if folder not in sys.path]
    if bot.script:
        import_main_path(bot.script)
    return pickle.loads(bot.data)


def _bots_in(module: ModuleType) -> list[str]:
    """Its own classes with `choose`, apart from those that look like parts of another."""
    found = {
        kind: name
        for name, kind in vars(module).items()
        if isinstance(kind, type) and kind.__module__ == module.__name__ and hasattr(kind, "choose")
    }
    kinds = [kind for kind in found if not found[kind].startswith("_") and _needs_nothing(kind)] or [*found]
    last = [kind for kind in kinds if not any(kind in other.__mro__[1:] for other in kinds)]
    return [found[kind][:100] for kind in last[-_MOST_CLASSES:]]


def _needs_nothing(kind: type) -> bool:
    try:
        inspect.signature(kind).bind()
    except (TypeError, ValueError):
        return False
    return not inspect.isabstract(kind) and not getattr(kind, "_is_protocol", False)


def _fault(reason: str, detail: str, frames: traceback.StackSummary) -> dict[str, object]:
    theirs = [f for f in frames if not f.filename.startswith(_OURS)]
    trace = "".join(traceback.format_list(theirs[-_MOST_FRAMES:]))
    return {"reason": reason, "detail": detail[: LONGEST_TEXT // 4], "trace": trace[-LONGEST_TEXT:]}
