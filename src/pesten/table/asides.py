"""Where a table has slow work done, so that no other table waits for it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

Aside = Callable[..., Awaitable[Any]]  # calls a function with these arguments


class Asides(NamedTuple):
    """A game needs its rules, so those wait for no record."""

    rules: Aside = asyncio.to_thread
    records: Aside = asyncio.to_thread


IN_THREADS = Asides()
