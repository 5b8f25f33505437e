"""A server from start to stop."""

import asyncio
import errno
import gc
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pesten.server.addresses import url_of
from pesten.server.errors import CannotServe, Denied, log
from pesten.server.house import House
from pesten.server.lan import lan_address
from pesten.server.limits import Limits
from pesten.server.network import OPEN_UP
from pesten.server.routes import application
from pesten.server.sockets import send_away
from pesten.store import StoreError
from pesten.store.sqlite import SqliteStore

_DAY = 24 * 60 * 60
_PURGE_EVERY = 60 * 60
_SPARE_FILES = 100  # descriptors for the database, and for requests that are not websockets
# Left to itself, the system keeps megabytes for each client that has stopped reading.
_SEND_BUFFER = 64 * 1024

# What is not HTTP at all, such as a browser that tries https first, gets its 400 and needs no traceback.
_http_log = log.getChild("http")
_http_log.addFilter(lambda line: not (line.exc_info and isinstance(line.exc_info[1], HttpProcessingError)))


@dataclass(frozen=True)
class Setup:
    database: Path
    host: str = "127.0.0.1"
    port: int = 0
    keep_days: float | None = None  # None keeps tables for ever
    limits: Limits = field(default_factory=Limits)


@dataclass(frozen=True)
class Running:
    house: House
    url: str


def run(setup: Setup, ready: Callable[[Running], None]) -> None:
    """Serves until SIGINT or SIGTERM."""
    _allow_open_files(setup.limits.connections + _SPARE_FILES)
    collect_seldom()
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_until_signalled(setup, ready))


def collect_seldom() -> None:
    """A move makes many objects and no cycles, so looking for cycles at Python's usual pace only costs."""
    gc.freeze()
    gc.set_threshold(20_000)


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


@asynccontextmanager
async def serving(setup: Setup) -> AsyncIterator[Running]:
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(setup.host, setup.port))
        store = SqliteStore(setup.database)
        stack.push_async_callback(store.close)
        house = House(store, setup.limits)
        stack.push_async_callback(house.tables.close)
        if setup.keep_days is not None:
            await _purge(house, setup.keep_days)
            stack.callback(asyncio.create_task(_keep_purging(house, setup.keep_days)).cancel)

        # There is no access log: the paths in it would hold the codes of tables.
        app = application(house)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_http_log,
            auto_decompress=False,
            keepalive_timeout=75,
            shutdown_timeout=5,
        )
        app[OPEN_UP] = lambda: _open_up(house, runner, listener.getsockname()[1])
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=1024).start()

        host, port = listener.getsockname()[:2]
        if host in ("0.0.0.0", "::"):
            host = "127.0.0.1"
            house.lan_url = url_of(address, port) if (address := lan_address()) else None
        yield Running(house, url_of(host, port))


async def _open_up(house: House, runner: web.AppRunner, port: int) -> None:
    if house.lan_url is not None:
        return
    address = lan_address()
    if address is None:
        raise Denied(409, "server.no-network")
    listener = _listen(address, port)
    house.lan_url = url_of(address, port)
    await web.SockSite(runner, listener, backlog=1024).start()


async def _until_signalled(setup: Setup, ready: Callable[[Running], None]) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(setup) as running:
        ready(running)
        await stop.wait()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        address = socket.getaddrinfo(host.strip("[]"), port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        reasons = {errno.EADDRINUSE: "server.port-in-use", errno.EACCES: "server.port-forbidden"}
        reason = reasons.get(getattr(error, "errno", 0), "server.bad-host")
        raise CannotServe(reason, text=host, port=port) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)  # connections inherit it
    return listener


def _allow_open_files(wanted: int) -> None:
    """The usual allowance of 256 or 1024 is too little for a school."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        # macOS has a ceiling that it does not report.
        while wanted > allowed >= 0:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return
            except (ValueError, OSError):
                wanted //= 2


async def _keep_purging(house: House, keep_days: float) -> None:
    while True:
        await asyncio.sleep(_PURGE_EVERY)
        await _purge(house, keep_days)


async def _purge(house: House, keep_days: float) -> None:
    try:
        if await house.store.purge(time.time() - keep_days * _DAY):
            # A tab that nobody closed keeps its table in memory. It finds out when it connects again.
            gone = await house.tables.drop_deleted()
            sockets = [guest for guest, code in house.sockets.items() if code in gone]
            await send_away(sockets)
    except StoreError as error:
        log.error("%s", error)
