"""From a path or bytes to text, however an editor saved it."""

import os
import re
import stat
from collections.abc import Sequence
from pathlib import Path

from pesten.errors import RulesError
from pesten.rulefile.limits import FILE

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# ASCII is the same in all of these, so it must not sway chardet: a remark like "# coding: cp1252" would,
# and so would a ruler of dashes, or the Ctrl-Z with which DOS ends a file.
_ASCII_ALIKE = bytes.maketrans(bytes(range(1, 128)), b"a" * 127)
_DOCUMENTS = ("{\\rtf", "PK\x03\x04", "%PDF-")
_FENCED = re.compile(r"\A(\s*+)```\w*+(.*\n)```\s*+\Z", re.DOTALL)
_BINARY = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def read_bytes(path: Path) -> bytes:
    """At most one byte more than a rule file may hold."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode) and not stat.S_ISFIFO(mode):
            raise RulesError("rulefile.file.folder" if stat.S_ISDIR(mode) else "rulefile.file.device")
        with open(path, "rb", opener=_open_at_once) as file:
            return file.read(FILE.size + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise RulesError("rulefile.file.missing") from None
    except OSError as error:
        raise RulesError("rulefile.file.unreadable", cause=error.strerror or type(error).__name__) from None
    except RulesError:
        raise
    except ValueError:  # a NUL in the path
        raise RulesError("rulefile.file.missing") from None


def _open_at_once(path: str, flags: int) -> int:
    """Opening a pipe that nobody writes to would wait for ever."""
    if os.name == "nt":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def plain_text(content: str | bytes, most_bytes: int) -> str:
    """Decoded, without a byte order mark, and with every line ending in a line feed."""
    if len(content) > most_bytes or (
        isinstance(content, str) and len(content.encode("utf-8", "replace")) > most_bytes
    ):
        raise RulesError("rulefile.limit.bytes", most=most_bytes // 1024)
    try:
        text = content if isinstance(content, str) else decode(bytes(content))
    except UnicodeError:
        raise RulesError("rulefile.file.not-text") from None
    # Files that were joined have a mark in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text:  # pasted from a chat or a manual; the lines keep their numbers
        text = _FENCED.sub(r"\1\2", text)
    if text.startswith(_DOCUMENTS):
        raise RulesError("rulefile.file.not-text")
    if found := _BINARY.search(text):
        raise RulesError("rulefile.file.not-text").at(text.count("\n", 0, found.start()) + 1)
    return text


def decode(content: bytes, encodings: Sequence[str] = _ENCODINGS) -> str:
    """Raises `UnicodeError` if it is not text in one of these encodings."""
    import chardet  # only now, so that a preset does not wait for it

    sample = content.translate(_ASCII_ALIKE)
    encoding = chardet.detect(sample, include_encodings=encodings, no_match_encoding="utf-8")["encoding"]
    if encoding is None:
        raise UnicodeError
    return content.decode(encoding)
