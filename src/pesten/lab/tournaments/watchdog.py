"""Holds the code in a bot's process to its limits of time, memory and output."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

MOST_OUTPUT = 100_000  # bytes for a move
_LOAD_OUTPUT = 10 * MOST_OUTPUT
_OWN_MEGABYTES = 40  # of Python and Pesten
_TICK = 0.05
_IDLE = 0.001  # with less processor time than this in a tick, it was waiting
_WAITING_GRACE = 0.25  # on a busy computer, a few ticks can pass before it gets a core

Stop = Callable[[str, traceback.StackSummary], NoReturn]


class Watchdog:
    """`with watchdog.allowing(seconds):` goes around the bot's code. Standard output must be a file.

    Time is processor time, which other programs cannot use up, plus the ticks that the bot sleeps through.
    """

    def __init__(self, megabytes: int, stop: Stop) -> None:
        self._stop = stop
        self._most_memory = _peak_memory() + megabytes * 2**20
        self._lock, self._needed = threading.Lock(), threading.Event()
        self._watching = self._printed = False
        self._seconds = self._began = self._waited = 0.0
        self._most_output = 0
        threading.Thread(target=self._watch, daemon=True).start()
        _cap_memory((megabytes + _OWN_MEGABYTES) * 2**20)

    def allowing(self, seconds: float, loading: bool = False) -> "Watchdog":
        self._seconds, self._most_output = seconds, _LOAD_OUTPUT if loading else MOST_OUTPUT
        return self

    def __enter__(self) -> None:
        if self._printed:  # not sooner: the referee may have wanted to read it
            os.lseek(1, 0, os.SEEK_SET)
            os.ftruncate(1, 0)
        with self._lock:
            self._began, self._waited = time.process_time(), 0
            self._watching = True
            _end_after(self._seconds + 1)
            if not self._needed.is_set():
                self._needed.set()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):  # the bot may have closed or replaced it
                stream.flush()
        with self._lock:
            self._watching = False
            if passed := self._passed_limit():
                self._stop(passed, traceback.StackSummary())

    def _passed_limit(self) -> str | None:
        output, used = os.fstat(1).st_size, time.process_time() - self._began
        self._printed = output > 0
        if output > self._most_output:
            return "output"
        if _peak_memory() > self._most_memory:
            return "memory"
        return "time" if used + max(self._waited - _WAITING_GRACE, 0) > self._seconds else None

    def _watch(self) -> None:
        while self._needed.wait():
            before, late = time.process_time(), time.monotonic() + 2 * _TICK
            time.sleep(_TICK)
            with self._lock, suppress(MemoryError):
                idle = time.process_time() - before < _IDLE
                if not self._watching:
                    if idle:  # if not, the bot has left a thread running, and that counts
                        _end_after(0)
                        self._needed.clear()
                    continue
                # If this thread was kept waiting for a core, the bot may have been too.
                if idle and self._began <= before and time.monotonic() < late:
                    self._waited += _TICK
                if passed := self._passed_limit():
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    self._stop(passed, traceback.extract_stack(frame))


def _end_after(seconds: float) -> None:
    """Of processor time, or never for 0. It also works where no thread gets a turn, as in 9**9**9."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def lift_memory_cap() -> None:
    """Makes room to report that the memory has run out."""
    _cap_memory(None)


def _cap_memory(most: int | None) -> None:
    """Refuses a request before the ticks could see it, but only Linux enforces this."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError):  # the hard limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (most or hard, hard))


if sys.platform == "win32":
    import ctypes

    def _peak_memory() -> int:
        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, and eight sizes of which the first is the peak.
        first = 8 // ctypes.sizeof(ctypes.c_size_t)
        counters = (ctypes.c_size_t * (first + 8))()
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters))
        return int(counters[first])

else:
    import resource

    def _peak_memory() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
