"""Lines from standard input, without blocking the event loop or leaving a thread behind in `read`."""

import asyncio
import os
import sys

LONGEST_LINE = 4096
_PATIENCE = 0.1  # seconds that a thread waits for input, and so the longest it can outlive the game


class Lines:
    def __init__(self, descriptor: int, encoding: str) -> None:
        self.typed = os.isatty(descriptor)
        self._descriptor = descriptor
        self._encoding = "utf-8" if self.typed and sys.platform == "win32" else encoding
        self._buffer = b""
        self._ended = False

    async def next(self) -> str | None:
        """None at the end of input."""
        await asyncio.sleep(0)  # a pipe that is never empty must not starve the table
        while b"\n" not in self._buffer and not self._ended:
            try:
                chunk = await asyncio.to_thread(_read_soon, self._descriptor)
            except OSError:
                chunk = b""
            if chunk is not None:
                self._ended = not chunk
                self._buffer = self._buffer[:LONGEST_LINE] + chunk
        if not self._buffer:
            return None
        line, _, self._buffer = self._buffer.partition(b"\n")
        return line[:LONGEST_LINE].decode(self._encoding, "replace").lstrip("\ufeff").strip()


if sys.platform == "win32":
    import _winapi
    import ctypes
    import msvcrt
    import stat
    import time

    _typing: list[str] = []

    def _read_soon(descriptor: int) -> bytes | None:
        """Windows can only select on sockets, so a console and a pipe are each looked at in their own way."""
        if _is_console(descriptor):
            line = _console_line()
            if line is not None:
                return line
        elif not stat.S_ISFIFO(os.fstat(descriptor).st_mode) or _piped(descriptor):
            return os.read(descriptor, LONGEST_LINE)
        time.sleep(_PATIENCE / 5)
        return None

    def _is_console(descriptor: int) -> bool:
        # NUL passes for a terminal, but only a console has a mode.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))

    def _piped(descriptor: int) -> bool:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])

    def _console_line() -> bytes | None:
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            if key in "\x03\x04\x1a":
                return b""
            if key == "\r":
                print(flush=True)
                line = "".join(_typing) + "\n"
                _typing.clear()
                return line.encode("utf-8", "replace")
            if key in "\x00\xe0":  # an arrow or function key, which comes in two parts
                msvcrt.getwch()
            elif key == "\b" and _typing:
                _typing.pop()
                print("\b \b", end="", flush=True)
            elif key.isprintable():
                _typing.append(key)
                print(key, end="", flush=True)
        return None

else:
    import select

    def _read_soon(descriptor: int) -> bytes | None:
        """None if nothing came in time, and empty at the end of input."""
        if not select.select([descriptor], [], [], _PATIENCE)[0]:
            return None
        try:
            return os.read(descriptor, LONGEST_LINE)
        except BlockingIOError:
            return None
