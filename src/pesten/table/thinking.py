"""Letting bots think without holding up the table."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache

from pesten.bots import BUILT_IN, Bot, announced, ask
from pesten.bots.hard import Hard
from pesten.engine.moves import Move
from pesten.engine.view import View

STAND_IN = "normal"
_SIMPLER = ("normal", "longest-suit")

logger = logging.getLogger(__name__)


class Thinker:
    """Runs the bots of one table. It never imports one: `guests` are those that its owner has loaded."""

    def __init__(
        self, guests: dict[str, Bot] | None = None, patience: float = 10.0, deadline: float = 1.0
    ) -> None:
        self._guests = {} if guests is None else guests
        self._patience = patience
        self._deadline = deadline  # seconds, after which a search goes with the best move so far
        self._failed: set[str] = set()

    def knows(self, name: str) -> bool:
        return name in BUILT_IN or name in self._guests

    async def advise(self, view: View, seed: int | None) -> list[tuple[Move, float]]:
        """What `hard` makes of each legal move, the best first."""
        search = Hard(seed, deadline=self._deadline).search(view)
        # Compiled code keeps the GIL, so a thread would hold up the loop too. Instead all searches
        # take short steps in turn, one for each pass of the loop, however many of them there are.
        going = True
        while going:
            async with _one_at_a_time(asyncio.get_running_loop()):
                going = search.step()
                await asyncio.sleep(0)
        return search.advice()

    async def choose(self, name: str, view: View, seed: int | None) -> Move:
        """A bot that raises, hangs or cheats is replaced by a simpler one from then on."""
        for candidate in (name, *_SIMPLER):
            if len(view.legal_moves) == 1 or candidate in self._failed:
                continue
            try:
                if candidate == "hard" and candidate not in self._guests:
                    return announced(view, (await self.advise(view, seed))[0][0])
                bot = self._guests.get(candidate) or BUILT_IN[candidate](seed)
                return await asyncio.wait_for(_in_thread(ask, bot, view), self._patience)
            except Exception:
                logger.exception("The bot %r failed, and a simpler one takes its place", candidate)
                self._failed.add(candidate)
        return announced(view, view.legal_moves[0])


@lru_cache(maxsize=8)
def _one_at_a_time(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


def _in_thread(work: Callable[[Bot, View], Move], bot: Bot, view: View) -> "asyncio.Future[Move]":
    """On a daemon thread, because an executor would wait at exit for a bot that hangs."""
    chosen: Future[Move] = Future()

    def think() -> None:
        if chosen.set_running_or_notify_cancel():
            try:
                chosen.set_result(work(bot, view))
            except BaseException as error:  # sys.exit() in a bot must not end the table
                chosen.set_exception(error if isinstance(error, Exception) else RuntimeError(repr(error)))

    threading.Thread(target=think, name="bot", daemon=True).start()
    return asyncio.wrap_future(chosen)
