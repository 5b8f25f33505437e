"""What passes between a referee and a bot's process. Pickles go in, and only lines of JSON come out."""

import copyreg
import pickle
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import IO, Any

from pesten.engine.events import Event
from pesten.engine.views.history import History
from pesten.engine.views.view import View
from pesten.lab.entrants import Entrant
from pesten.rules.ruleset import Rules

IN_BOT_PROCESS = "PESTEN_IN_BOT_PROCESS"  # an environment variable
LONGEST_TEXT = 2000  # of each part of an answer
_LEAST_LOAD_SECONDS = 10

_NAMES = [field.name for field in fields(View)]
_FIELDS, _HISTORY = attrgetter(*_NAMES), _NAMES.index("history")
_rules: Rules  # in a bot's process


@dataclass(frozen=True)
class Limits:
    move_seconds: float
    megabytes: int

    @property
    def load_seconds(self) -> float:
        return max(self.move_seconds, _LEAST_LOAD_SECONDS)


@dataclass(frozen=True)
class PickledBot:
    """A bot object, with what another process needs to find its class."""

    data: bytes
    import_path: list[str]
    script: str | None


@dataclass(frozen=True)
class Setup:
    """The first message."""

    entrant: Entrant
    rules: Rules
    limits: Limits


class Sender:
    """A pickler refers to what it has sent before, so each card and event crosses once in a round."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pickler = pickle.Pickler(pipe)
        self._pickler.dispatch_table = copyreg.dispatch_table | {Rules: lambda _: (_the_rules, ())}
        self._told = 0

    def send(self, kind: str, content: object) -> None:
        if isinstance(content, View):
            values = list(_FIELDS(content))
            values[_HISTORY], self._told = content.history[self._told :], len(content.history)
            content = values
        self._pickler.dump((kind, content))


class Receiver:
    """The other end of one `Sender`."""

    def __init__(self, pipe: IO[bytes], rules: Rules) -> None:
        global _rules
        _rules = rules
        self._unpickler = pickle.Unpickler(pipe)
        self._events: list[Event] = []

    def receive(self) -> tuple[str, Any]:
        kind, content = self._unpickler.load()
        if isinstance(content, list):
            self._events += content[_HISTORY]
            content[_HISTORY] = History(self._events, {})
            content = View(*content)
        return kind, content


def _the_rules() -> Rules:
    return _rules
