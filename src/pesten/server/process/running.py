"""A server from start to stop."""

import asyncio
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pesten import __version__
from pesten.api.errors import Denied
from pesten.lab.open_files import allow_open_files
from pesten.server.addresses import url_of
from pesten.server.app_state import AppState
from pesten.server.config import Config
from pesten.server.errors import log
from pesten.server.http.network import OPEN_UP
from pesten.server.http.routes import application, metrics_application
from pesten.server.process.gc import short_collections
from pesten.server.process.lan import lan_address
from pesten.server.process.listening import drop_the_mute, listen
from pesten.server.process.sole_server import sole_server
from pesten.store import StoreError
from pesten.store.opening import Database, event_loop_for, open_store

_DAY = 24 * 60 * 60
_PURGE_EVERY = 60 * 60
_EVERYWHERE = ("0.0.0.0", "::")
_BACKLOG = 4096  # for the players of another server that has died
_SPARE_FILES = 100  # descriptors for the database, and for requests that are not websockets

# A thread that wants the interpreter's lock starts its wait anew whenever the loop lets go of it for an
# instant. With Python's 5 ms, a run of short passes shuts out the thread that stores the moves.
_SWITCH_SECONDS = 0.0005

# What is not HTTP at all, such as a browser that tries https first, gets its 400 and needs no traceback.
_http_log = log.getChild("http")
_http_log.addFilter(lambda line: not (line.exc_info and isinstance(line.exc_info[1], HttpProcessingError)))


@dataclass(frozen=True)
class Running:
    state: AppState
    url: str
    metrics_url: str | None


def run(config: Config, ready: Callable[[Running], None]) -> None:
    """Serves until SIGINT or SIGTERM."""
    allow_open_files(config.limits.connections + _SPARE_FILES)
    sys.setswitchinterval(_SWITCH_SECONDS)
    loop = partial(new_event_loop, config.database)
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=loop) as runner:
        runner.run(_until_signalled(config, ready))


def new_event_loop(database: Database | None = None) -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return event_loop_for(database)
    return uvloop.new_event_loop()


@asynccontextmanager
async def serving(config: Config) -> AsyncIterator[Running]:
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(config.host, config.port))
        host, port = listener.getsockname()[:2]
        url = url_of("127.0.0.1" if host in _EVERYWHERE else host, port)
        store = await open_store(config.database)
        stack.push_async_callback(store.close)
        if isinstance(config.database, Path):
            stack.enter_context(sole_server(config.database, url))
        state = AppState(store, config)
        stack.push_async_callback(state.close)
        if store.pubsub is not None:
            await store.pubsub.listen(state.tables)
        if any(config.keeping):
            await _purge(state)
            stack.callback(asyncio.create_task(_keep_purging(state)).cancel)

        metrics_url = None
        if config.metrics_port is not None:
            private = stack.enter_context(listen(config.metrics_host, config.metrics_port, "--metrics-port"))
            metrics_url = url_of(*private.getsockname()[:2]) + "/metrics"
            await _serve(stack, metrics_application(state), private)

        app = application(state)
        app[OPEN_UP] = lambda: _open_up(state, runner, port)
        runner: web.AppRunner = await _serve(stack, app, listener)
        stack.callback(asyncio.create_task(drop_the_mute(runner, config.limits.hello_seconds)).cancel)
        stack.push_async_callback(_drain, state, runner)

        if host in _EVERYWHERE:
            state.lan_url = url_of(address, port) if (address := lan_address()) else None
        yield Running(state, url, metrics_url)


async def _serve(stack: AsyncExitStack, app: web.Application, listener: socket.socket) -> web.AppRunner:
    # aiohttp's access log would hold the codes of tables.
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_http_log,
        auto_decompress=False,
        keepalive_timeout=75,
        shutdown_timeout=5,
    )
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.SockSite(runner, listener, backlog=_BACKLOG).start()
    return runner


async def _drain(state: AppState, runner: web.AppRunner) -> None:
    """Takes nobody new, and plays on for each table until it is that one's turn to go."""
    log.info("Draining", extra={"sockets": len(state.sockets)})
    state.draining = True
    for site in list(runner.sites):
        await site.stop()
    # With SQLite there is no other server to spare, and going slowly only delays the next start.
    await state.sockets.close_all(0 if state.store.pubsub is None else state.config.drain_seconds)


async def _open_up(state: AppState, runner: web.AppRunner, port: int) -> None:
    if state.lan_url is not None:
        return
    address = lan_address()
    if address is None:
        raise Denied(409, "server.no-network")
    listener = listen(address, port)
    state.lan_url = url_of(address, port)
    await web.SockSite(runner, listener, backlog=_BACKLOG).start()


async def _until_signalled(config: Config, ready: Callable[[Running], None]) -> None:
    stop = asyncio.Event()
    async with serving(config) as running:
        with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task instead
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        log.info("Started", extra={"version": __version__, "url": running.url})
        ready(running)
        with short_collections():
            await stop.wait()
    log.info("Stopped")


async def _keep_purging(state: AppState) -> None:
    while True:
        await asyncio.sleep(_PURGE_EVERY)
        await _purge(state)


async def _purge(state: AppState) -> None:
    times = [time.time() - days * _DAY if days else 0 for days in state.config.keeping]
    try:
        if purged := await state.store.purge(*times):
            log.info("Deleted idle tables", extra={"tables": purged})
    except StoreError as error:
        log.error("Idle tables were not deleted", extra={"cause": error.explain("en")})
    else:
        # A tab that nobody closed keeps its table in memory, also if another server did the deleting.
        state.tables.check_all()
