"""The secrets of this user's seats, one file each. A running program holds a lock on the one it uses."""

import hashlib
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from pesten.client.links import CannotJoin, Link

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _Stored(msgspec.Struct):
    secret: str
    asked: str | None  # the name on the command line
    bot: bool
    name: str | None = None  # the name at the table, which may have been made unique


class SeatKey:
    def __init__(self, path: Path, stored: _Stored) -> None:
        self._path = path
        self._stored = stored
        self.secret = stored.secret

    def remember(self, name: str) -> None:
        if name != self._stored.name:
            self._stored.name = name
            with suppress(OSError):  # the secret is there already, and the name only helps to find it
                _write(self._path, self._stored)

    def names_of_others(self) -> set[str]:
        """Of the seats at this table for which this user has another key."""
        others = (_read(path) for path in self._path.parent.glob("*.json") if path != self._path)
        return {stored.name.casefold() for stored in others if stored and stored.name}


@contextmanager
def seat_key(data: Path, link: Link, name: str | None, bot: bool) -> Iterator[SeatKey]:
    """The key that the same command used before, unless a running program has it. Otherwise a new one."""
    folder = data / "seats" / _folder_name(link)
    with ExitStack() as locks:
        try:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            key = _old_key(folder, name, bot, locks) or _new_key(folder, name, bot, locks)
        except OSError as error:
            raise CannotJoin("client.cannot-remember", path=str(data), cause=error.strerror) from error
        yield key


def _folder_name(link: Link) -> str:
    # A secret is only ever sent to the host that it was made for, whatever code another host's link has.
    host = _LOOPBACK[0] if link.server.host in _LOOPBACK else str(link.server.host)
    return f"{link.code}-{hashlib.sha256(host.encode()).hexdigest()[:12]}"


def _old_key(folder: Path, name: str | None, bot: bool, locks: ExitStack) -> SeatKey | None:
    fitting = []
    for path in folder.glob("*.json"):
        stored = _read(path)
        if stored is not None and (distance := _distance(stored, name, bot)) is not None:
            fitting.append((distance, stored.name is None, stored.name or "", path, stored))
    return next((SeatKey(path, stored) for *_, path, stored in sorted(fitting) if _lock(path, locks)), None)


def _distance(stored: _Stored, name: str | None, bot: bool) -> int | None:
    """How well a key fits, lowest best. None if it is someone else's."""
    if name is not None:
        names = [known and known.casefold() for known in (stored.name, stored.asked)]
        return names.index(name.casefold()) if name.casefold() in names else None
    if stored.bot != bot:
        return None
    # A person need not repeat their name to come back. A bot without one never takes a named seat.
    return 0 if stored.asked is None else None if bot else 1


def _new_key(folder: Path, name: str | None, bot: bool, locks: ExitStack) -> SeatKey:
    path = folder / f"{secrets.token_hex(6)}.json"
    _lock(path, locks)  # before the key exists, so that nobody else can take it
    stored = _Stored(secrets.token_urlsafe(24), name, bot)
    _write(path, stored)
    return SeatKey(path, stored)


def _lock(path: Path, locks: ExitStack) -> bool:
    """The system lets go of the lock when its process ends, however that happens."""
    descriptor = os.open(path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        os.close(descriptor)
        return False
    locks.callback(os.close, descriptor)
    return True


def _read(path: Path) -> _Stored | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Stored)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None


def _write(path: Path, stored: _Stored) -> None:
    draft = path.with_suffix(".new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(stored))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
