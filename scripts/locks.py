"""Locks on files, on every system. They end with the process, so a crash leaves none behind."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


@contextmanager
def locked(path: Path, wait: bool) -> Iterator[bool]:
    """Gives whether the lock was had."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = _open(path)
    try:
        while not (had := _take(file)) and wait:
            time.sleep(0.1)
        yield had
    finally:
        os.close(file)


def mark_in_use(path: Path) -> None:
    """Until this process ends, also if it becomes another program. Any number can do so at once."""
    file = _open(path)
    if sys.platform != "win32":
        fcntl.flock(file, fcntl.LOCK_SH)
        os.set_inheritable(file, True)


def is_in_use(path: Path) -> bool:
    if sys.platform != "win32":
        with locked(path, wait=False) as had:
            return not had
    try:
        path.unlink(missing_ok=True)  # Windows refuses while the file is open
    except PermissionError:
        return True
    return False


def _open(path: Path) -> int:
    return os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)


def _take(file: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
