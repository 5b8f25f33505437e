"""Letting bots think without holding up the table."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pesten.bots import BUILT_IN, Bot, announced, ask, ask_to_interrupt
from pesten.bots.rowdy import SHARP, or_cheat
from pesten.engine.moves import Move
from pesten.engine.views.view import View
from pesten.table.bots.search import Chances, NoTime, Search, search_in_steps

T = TypeVar("T")

STAND_IN = "normal"
_SIMPLER = ("normal", "longest-suit")

logger = logging.getLogger(__name__)


class BotRunner:
    """Runs the bots of one table. It never imports one: `guests` are those that its owner has loaded."""

    def __init__(
        self,
        guests: dict[str, Bot] | None = None,
        patience: float = 10.0,
        deadline: float = 1.0,
        search: Search = search_in_steps,
    ) -> None:
        self._guests = {} if guests is None else guests
        self._patience = patience
        self._deadline = deadline  # seconds, after which a search goes with the best move so far
        self._search = search
        self._failed: set[str] = set()

    def knows(self, name: str) -> bool:
        return name in BUILT_IN or name in self._guests

    async def advise(self, view: View, seed: int | None) -> Chances:
        return await self._search(view, seed, self._deadline)

    async def choose(self, name: str, view: View, seed: int | None) -> Move:
        """A bot that raises, hangs or cheats is replaced by a simpler one from then on."""
        for candidate in (name, *_SIMPLER):
            if (len(view.legal_moves) == 1 and not view.cheats) or candidate in self._failed:
                continue
            try:
                if candidate == "hard" and candidate not in self._guests:
                    return announced(view, or_cheat(view, (await self.advise(view, seed))[0][0], SHARP))
                if candidate not in self._guests:
                    return ask(BUILT_IN[candidate](seed), view)  # quick, and a browser has no threads
                return await asyncio.wait_for(_in_thread(ask, self._guests[candidate], view), self._patience)
            except NoTime:
                continue
            except Exception:
                logger.exception("The bot %r failed, and a simpler one takes its place", candidate)
                self._failed.add(candidate)
        return announced(view, view.legal_moves[0])

    async def interrupt(self, name: str, view: View) -> Move | None:
        if name in self._failed or name not in self._guests:
            return ask_to_interrupt(BUILT_IN[name if name in BUILT_IN else STAND_IN](0), view)
        try:
            return await asyncio.wait_for(
                _in_thread(ask_to_interrupt, self._guests[name], view), self._patience
            )
        except Exception:
            logger.exception("The bot %r failed, and a simpler one takes its place", name)
            self._failed.add(name)
            return None


def _in_thread(work: Callable[[Bot, View], T], bot: Bot, view: View) -> "asyncio.Future[T]":
    """On a daemon thread, because an executor would wait at exit for a bot that hangs."""
    chosen: Future[T] = Future()

    def think() -> None:
        if chosen.set_running_or_notify_cancel():
            try:
                chosen.set_result(work(bot, view))
            except BaseException as error:  # sys.exit() in a bot must not end the table
                chosen.set_exception(error if isinstance(error, Exception) else RuntimeError(repr(error)))

    threading.Thread(target=think, name="bot", daemon=True).start()
    return asyncio.wrap_future(chosen)
