"""The server's log on standard error, as text or JSON. What is passed as `extra` becomes fields."""

import logging
import time
from collections.abc import Callable

import structlog

_QUIET_SECONDS = 10


def log_to_stderr(level: str, as_json: bool) -> None:
    rendering: list[structlog.typing.Processor]
    if as_json:
        rendering = [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    else:
        # The pretty tracebacks would show local variables, and so secrets and hands.
        plain = structlog.dev.plain_traceback
        rendering = [
            structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True, exception_formatter=plain)
        ]
    handler = logging.StreamHandler()
    handler.addFilter(Repeats())
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                structlog.processors.TimeStamper("iso"),
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ExtraAdder(),
            ],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("pesten").setLevel(level.upper())


class Repeats(logging.Filter):
    """When the database is away, every table says so every second. The next line counts those left out."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._now = now
        self._seen: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind, now = (record.pathname, record.lineno, record.exc_info and record.exc_info[0]), self._now()
        quiet_until, left_out = self._seen.get(kind, (now, 0))
        if now < quiet_until:
            self._seen[kind] = quiet_until, left_out + 1
            return False
        self._seen[kind] = now + _QUIET_SECONDS, 0
        if left_out:
            record.left_out = left_out
        return True
