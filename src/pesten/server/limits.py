"""How much one client may ask. An address may be a whole school, so the limits are generous."""

import asyncio
import ipaddress
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from pesten.api.errors import Denied
from pesten.server.http.proxies import Address

Value = TypeVar("Value")


@dataclass(frozen=True)
class Rate:
    burst: float
    per_second: float

    def __str__(self) -> str:
        return f"{self.burst:g}:{self.per_second:g}"


@dataclass(frozen=True)
class Limits:
    messages: Rate = Rate(1000, 250)  # for each connection; a faster sender is slowed down
    refusals: Rate = Rate(500, 20)  # for each connection; beyond this it is closed
    new_tables: Rate = Rate(300, 0.5)  # for each address
    wrong_codes: Rate = Rate(300, 0.5)  # for each address
    records: Rate = Rate(300, 2)  # for each address, spreadsheets included
    rule_work: Rate = Rate(20_000, 250)  # for each address, in milliseconds spent on rule sheets
    fun_checks: Rate = Rate(30, 0.25)  # for each address; each takes the one process for two seconds
    connections: int = 25_000
    connections_per_address: int = 1000
    connections_per_table: int = 250
    addresses: int = 20_000  # that are remembered, for each of the rates above
    unread_bytes: int = 512 * 1024  # that wait for a client before it is dropped
    hello_seconds: float = 10  # and for a request and its body
    heartbeat_seconds: float = 20
    idle_seconds: float = 60  # after which a table without connections leaves memory
    record_work: Rate = Rate(120_000, 500)  # as `rule_work`, for looking back and analysing
    jobs: int = 64  # that wait for each of the worker processes, and from each address


class Bucket:
    """A token bucket."""

    __slots__ = ("_filled", "_now", "_rate", "_tokens")

    def __init__(self, rate: Rate, now: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._now = now
        self._tokens = rate.burst
        self._filled = now()

    def borrow(self, tokens: float) -> float:
        """Takes tokens whether they are there or not, and gives the seconds until the debt is paid."""
        now = self._now()
        burst, per_second = self._rate.burst, self._rate.per_second
        self._tokens = min(burst, self._tokens + (now - self._filled) * per_second) - tokens
        self._filled = now
        return -self._tokens / per_second if self._tokens < 0 else 0

    def take(self) -> bool:
        if self.borrow(1):
            self.give_back()
            return False
        return True

    def give_back(self) -> None:
        self._tokens += 1


class Recent(Generic[Value]):
    """A mapping that makes its own values, and forgets the keys that were used longest ago."""

    def __init__(self, most: int, make: Callable[[], Value]) -> None:
        self._most = most
        self._make = make
        self._values: OrderedDict[Hashable, Value] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def use(self, key: Hashable) -> Value:
        if key in self._values:
            self._values.move_to_end(key)
        else:
            self._values[key] = self._make()
            if len(self._values) > self._most:
                self._values.popitem(last=False)
        return self._values[key]


class Limiter:
    """Keeps count for each address, and raises `Denied` for whoever is over a limit."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._new_tables = Recent(limits.addresses, lambda: Bucket(limits.new_tables))
        self._wrong_codes = Recent(limits.addresses, lambda: Bucket(limits.wrong_codes))
        self._records = Recent(limits.addresses, lambda: Bucket(limits.records))
        self._rule_work = Recent(limits.addresses, lambda: Bucket(limits.rule_work))
        self._record_work = Recent(limits.addresses, lambda: Bucket(limits.record_work))
        self._fun_checks = Recent(limits.addresses, lambda: Bucket(limits.fun_checks))
        self._known_codes = Recent(limits.addresses, lambda: None)
        self._connections: Counter[str] = Counter()
        self._total = 0
        self._lines: dict[Hashable, asyncio.Lock] = {}
        self._in_line: Counter[Hashable] = Counter()

    def new_table(self, address: str) -> None:
        _unless_empty(self._new_tables.use(address), "server.too-many-tables")

    def record(self, address: str) -> None:
        _unless_empty(self._records.use(address), "server.too-many-records")

    def rule_work(self, address: str) -> Bucket:
        """The allowance that the work is to be charged to. Asking costs one millisecond."""
        return _unless_empty(self._rule_work.use(address), "server.too-many-rules")

    def record_work(self, address: str) -> Bucket:
        return _unless_empty(self._record_work.use(address), "server.too-many-records")

    def fun_check(self, address: str) -> None:
        _unless_empty(self._fun_checks.use(address), "lab.fun.too-often")

    def guess(self, address: str, code: str) -> None:
        """Counts before the look-up, so that a right guess over the limit tells nothing either.

        Codes that this address has used before still work: one pupil's guessing locks no class out.
        """
        if (address, code) not in self._known_codes and not self._wrong_codes.use(address).take():
            raise Denied(429, "server.too-many-guesses")

    def knows(self, address: str, code: str, *, guessed: bool = True) -> None:
        """The code is right, so a guess at it costs nothing."""
        if guessed and (address, code) not in self._known_codes:
            self._wrong_codes.use(address).give_back()
        self._known_codes.use((address, code))

    @asynccontextmanager
    async def in_line(self, address: str, workers: object) -> AsyncIterator[None]:
        """An address has one job at a time with the same workers, so the others' jobs go in between."""
        key = address, workers
        if self._in_line[key] >= self._limits.jobs:
            raise Denied(503, "server.busy")
        self._in_line[key] += 1
        try:
            async with self._lines.setdefault(key, asyncio.Lock()):
                yield
        finally:
            self._in_line[key] -= 1
            if not self._in_line[key]:
                del self._in_line[key], self._lines[key]

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        limits = self._limits
        if self._total >= limits.connections or self._connections[address] >= limits.connections_per_address:
            raise Denied(429, "server.too-many-connections")
        self._total += 1
        self._connections[address] += 1
        try:
            yield
        finally:
            self._total -= 1
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]


def _unless_empty(bucket: Bucket, reason: str) -> Bucket:
    if not bucket.take():
        raise Denied(429, reason)
    return bucket


def household(address: Address | None) -> str:
    """The address that limits are counted for. With IPv6, one subscriber has a whole /64."""
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
