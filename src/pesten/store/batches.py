"""Questions that wait while the database is busy, and then go to it together."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_FAILURE_COUNTS = 5.0  # seconds


class Batches(Generic[Question, Answer]):
    """A commit or a round trip costs about the same for one entry as for a hundred."""

    def __init__(self, work: Callable[[list[Question]], Awaitable[list[Answer]]], largest: int) -> None:
        self._work = work
        self._largest = largest
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._worker: asyncio.Task[None] | None = None
        self._failure: tuple[Exception, float] | None = None

    def ask(self, question: Question) -> "asyncio.Future[Answer]":
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._worker is None:
            self._worker = asyncio.create_task(self._work_off())
        return answer

    def check(self) -> None:
        """Raises what the last batch raised, if that was just now."""
        if self._failure is not None and time.monotonic() < self._failure[1] + _FAILURE_COUNTS:
            raise self._failure[0].with_traceback(None)

    async def finish(self) -> None:
        if self._worker is not None:
            await self._worker

    async def _work_off(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[: self._largest], self._waiting[self._largest :]
                try:
                    answers = await self._work([question for question, _ in batch])
                except Exception as error:
                    self._failure = error, time.monotonic()
                    # Those in the queue too, or each batch would sit out a time-out of its own.
                    batch, self._waiting = batch + self._waiting, []
                    for _, waiter in batch:
                        if not waiter.cancelled():
                            waiter.set_exception(error)
                else:
                    self._failure = None
                    for (_, waiter), answer in zip(batch, answers, strict=True):
                        if not waiter.cancelled():
                            waiter.set_result(answer)
        finally:
            self._worker = None
