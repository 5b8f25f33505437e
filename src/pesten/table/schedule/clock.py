"""Time, as something that a table is handed."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        """In Unix time."""
        return time.time()

    def call_later(self, delay: float, callback: Callable[[], None]) -> Alarm:
        return asyncio.get_running_loop().call_later(delay, callback)
