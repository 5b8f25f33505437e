"""The referee's end of a bot's process."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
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
    """A bot whose methods raise `Failed`. Its process starts when it is needed, and again if it has ended.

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
        try:
            classes: list[str] = self._ask("load", self.setup, self.setup.limits.load_seconds)
        except Failed:
            self.close()
            raise
        return classes

    def begin(self, seed: int) -> None:
        """Has a new bot made, for a new round."""
        if self._process is None:
            self.load()
        file = self.setup.entrant.file
        self.interrupts = self._ask("begin", (file and file.class_name, seed), self.setup.limits.load_seconds)

    def choose(self, view: View) -> str:
        return str(self._ask("choose", view, self.setup.limits.move_seconds))

    def interrupt(self, view: View) -> Any:
        return self._ask("interrupt", view, self.setup.limits.move_seconds)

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

    def _ask(self, kind: str, content: object, seconds: float) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout  # noqa: PT018
        self._patience = 30 + 20 * seconds  # by the clock, so there must be room for a very busy computer
        try:
            if kind == "load":
                pickle.dump(content, process.stdin)
                process.stdin.flush()
            else:
                self._sender.send(kind, content)
            if kind == "begin":
                self._sender = Sender(process.stdin)
            answer = json.loads(process.stdout.readline(_LONGEST_ANSWER).decode())
        except (OSError, ValueError):
            raise Failed(self._ended()) from None
        finally:
            with self._lock:
                self._patience = None
        if not isinstance(answer, dict):
            return answer
        fault = Fault(answer["reason"], answer["detail"], answer["trace"], self.printed())
        if answer.get("ended"):
            self.close()
        raise Failed(fault)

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
