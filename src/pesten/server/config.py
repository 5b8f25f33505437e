"""All that a host can choose, and reading it from what they type."""

import ipaddress
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from pesten.server.errors import CannotServe
from pesten.server.http.proxies import Network
from pesten.server.limits import Limits, Rate
from pesten.store.opening import Database
from pesten.table.book.history import Keeping

NAMED_DAYS = 730
_PUBLIC_URL = re.compile(r"(https?://(?:[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?)/?", re.ASCII)


@dataclass(frozen=True)
class Config:
    database: Database
    host: str = "127.0.0.1"
    port: int = 0
    keep_days: float | None = None  # None keeps tables for ever
    limits: Limits = field(default_factory=Limits)
    public_url: str | None = None
    proxies: tuple[Network, ...] = ()
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    drain_seconds: float = 5
    site: Path | None = None  # what `pesten site` wrote
    keep_named_days: float | None = None  # 0 keeps named tables for ever, and None leaves it to `keeping`

    @property
    def keeping(self) -> Keeping:
        usual = self.keep_days and max(self.keep_days, NAMED_DAYS)
        return Keeping(
            self.keep_days, usual if self.keep_named_days is None else self.keep_named_days or None
        )


def read_public_url(text: str) -> str:
    found = _PUBLIC_URL.fullmatch(text.strip().lower())
    if found is None:
        raise CannotServe("server.bad-public-url")  # without the URL, which may hold a password
    return found[1]


def read_proxies(texts: Iterable[str]) -> tuple[Network, ...]:
    networks = []
    for text in _items(texts):
        try:
            networks.append(ipaddress.ip_network(text, strict=False))
        except ValueError:
            raise CannotServe("server.bad-proxy", text=text) from None
    return tuple(networks)


def read_limits(texts: Iterable[str]) -> Limits:
    """Each as `name=number`, or for a rate as `name=burst:per_second`."""
    usual = {limit.name.replace("_", "-"): limit for limit in fields(Limits)}
    changes: dict[str, Any] = {}
    for text in _items(texts):
        name, _, value = text.partition("=")
        limit = usual.get(name.lower().replace("_", "-"))
        if limit is None:
            raise CannotServe("server.no-such-limit", text=name, known=", ".join(usual))
        try:
            numbers = [int(part) if limit.type is int else float(part) for part in value.split(":")]
        except ValueError:
            numbers = []
        is_rate = isinstance(limit.default, Rate)
        if len(numbers) != 1 + is_rate or not all(0 < number < math.inf for number in numbers):
            raise CannotServe("server.bad-limit", text=text, example=f"{name}={limit.default}")
        changes[limit.name] = Rate(*numbers) if is_rate else numbers[0]
    return replace(Limits(), **changes)


def _items(texts: Iterable[str]) -> list[str]:
    return [item for text in texts for item in text.replace(",", " ").split()]
