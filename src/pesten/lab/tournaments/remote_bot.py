"""The referee's end of a bot's process."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from pesten.engine.views.view import View
from pesten.lab.runner import LabError
from pesten.lab.tournaments.messages import IN_BOT_PROCESS, LONGEST_TEXT, Sender, Setup

# With -P the current folder is not searched, where a bot called random.py would replace that module.
_START = (
    "import sys; sys.path.append(sys.argv.pop()); from pesten.lab.tournaments.bot_process import main; main()"
)
_COMMAND = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3])]
# A set of texts or suits has the same order each time, and numpy keeps to one core.
_VARIABLES = {IN_BOT_PROCESS: "1", "PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "OMP_NUM_THREADS": "1"}
_LONGEST_ANSWER = 20 * LONGEST_TEXT
_PRINTED_LINES = 5

Question = tuple[str, View]  # "choose" or "interrupt"


@dataclass(frozen=True)
class Fault:
    """`reason` is raised, illegal, time, exit, output, memory, no-bot or unreadable."""

    reason: str
    detail: str = ""
    trace: str = ""
    printed: str = ""


class Failed(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class RemoteBot:
    """Its process starts when it is needed, and again if it has ended. `load` and `begin` raise `Failed`.

    One thread plays with it. Another may call `wait_longer` and `dismiss`.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.interrupts = False
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._output: IO[bytes]
        self._sender: Sender
        self._patience: float | None = None  # the seconds left for the answer that is awaited
        self._dismissed = self._overdue = False

    def load(self) -> list[str]:
        """Starts the process, and gives the names of the bots in its file."""
        with self._lock:
            if self._dismissed:
                raise CancelledError
            self._start()
        with self._sending() as pipe:
            pickle.dump(self.setup, pipe)
        classes: list[str] | Fault = self._answer(self.setup.limits.load_seconds)
        if isinstance(classes, Fault):
            self.close()
            raise Failed(classes)
        return classes

    def begin(self, seed: int) -> None:
        """Has a new bot made, for a new round."""
        if self._process is None:
            self.load()
        file = self.setup.entrant.file
        with self._sending() as pipe:
            self._sender.send("begin", (file and file.class_name, seed))
            self._sender = Sender(pipe)
        if isinstance(answer := self._answer(self.setup.limits.load_seconds), Fault):
            raise Failed(answer)
        self.interrupts = answer

    def ask(self, questions: Sequence[Question]) -> list[str | Fault | None]:
        """What its methods give for these views, as far as the first fault."""
        with self._sending():
            for question in questions:
                self._sender.send(*question)
        answers = [self._answer(self.setup.limits.move_seconds) for _ in questions if self._process]
        return answers[: next((at + 1 for at, one in enumerate(answers) if isinstance(one, Fault)), None)]

    def printed(self) -> str:
        """The end of what it printed while it worked on its last answer."""
        self._output.seek(max(self._output.seek(0, os.SEEK_END) - LONGEST_TEXT // 4, 0))
        lines = self._output.read(LONGEST_TEXT).decode(errors="replace").strip("\r\n\0").splitlines()
        return "\n".join(lines[-_PRINTED_LINES:])

    def wait_longer(self, seconds: float) -> None:
        """The last resort, for a process that no longer keeps to its limits by itself."""
        with self._lock:
            if self._patience is not None and not self.setup.entrant.built_in:
                self._patience -= seconds
                if self._patience < 0:
                    self._overdue = True
                    self._kill()

    def dismiss(self) -> None:
        """For good. The thread that plays with it gets a `CancelledError`."""
        with self._lock:
            self._dismissed = True
            self._kill()

    def close(self) -> int:
        """Gives the exit status."""
        with self._lock:
            self._kill()
            process, self._process = self._process, None
        if process is None:
            return 0
        self._output.close()
        with suppress(OSError), process:  # closes the pipes, and waits
            pass
        return process.returncode

    def _start(self) -> None:
        try:
            self._output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._output,
                env=os.environ | _VARIABLES,
                # Ctrl-C is for the referee, which then ends each process with all that it has started.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise LabError("tournament.error.no-process", cause=error.strerror) from None
        assert self._process.stdin
        self._sender, self._overdue = Sender(self._process.stdin), False

    @contextmanager
    def _sending(self) -> Iterator[IO[bytes]]:
        assert self._process and self._process.stdin  # noqa: PT018
        with self._waiting(self.setup.limits.load_seconds), suppress(OSError):  # the answer will say why
            yield self._process.stdin
            self._process.stdin.flush()

    @contextmanager
    def _waiting(self, seconds: float) -> Iterator[None]:
        self._patience = 30 + 20 * seconds  # by the clock, so there must be room for a very busy computer
        try:
            yield
        finally:
            with self._lock:
                self._patience = None

    def _answer(self, seconds: float) -> Any:
        assert self._process and self._process.stdout  # noqa: PT018
        try:
            with self._waiting(seconds):
                answer = json.loads(self._process.stdout.readline(_LONGEST_ANSWER).decode())
        except (OSError, ValueError):
            return self._ended()
        if not isinstance(answer, dict):
            return answer
        fault = Fault(answer["reason"], answer["detail"], answer["trace"], self.printed())
        if answer.get("ended"):
            self.close()
        return fault

    def _ended(self) -> Fault:
        if self._dismissed:
            raise CancelledError
        fault, status = Fault("time", printed=self.printed()), self.close()
        if self._overdue or (sys.platform != "win32" and status == -signal.SIGPROF):
            return fault
        detail = signal.strsignal(-status) if status < 0 else None
        return replace(fault, reason="exit", detail=detail or f"status {status}")

    def _kill(self) -> None:
        if self._process is not None:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
