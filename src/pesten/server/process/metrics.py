"""What a server counts, for Prometheus. No label holds a code, a name or an address."""

from collections.abc import Sized

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from pesten.protocol.commands import Command
from pesten.protocol.messages import Answer, Refused

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Metrics:
    def __init__(self, tables: Sized, sockets: Sized) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge("pesten_tables", "Tables in memory", registry=registry).set_function(tables.__len__)
        Gauge("pesten_sockets", "Open websockets", registry=registry).set_function(sockets.__len__)
        self.healthy = Gauge("pesten_healthy", "1 if /healthz would answer 200", registry=registry)
        self._commands = Histogram(
            "pesten_command_seconds",
            "From reading a command to its answer, storing included",
            ["command"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._refusals = Counter("pesten_refusals", "Refused commands", ["reason"], registry=registry)
        self._requests = Counter("pesten_requests", "HTTP requests", ["route", "status"], registry=registry)
        self._timings: dict[type[Command], Histogram] = {}

    def command(self, command: Command, answer: Answer, seconds: float) -> None:
        if (timing := self._timings.get(type(command))) is None:
            timing = self._timings[type(command)] = self._commands.labels(command.__struct_config__.tag)
        timing.observe(seconds)
        if isinstance(answer, Refused):
            self._refusals.labels(answer.reason).inc()

    def request(self, route: str, status: int) -> None:
        self._requests.labels(route, status).inc()

    def page(self) -> web.Response:
        return web.Response(
            body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )
