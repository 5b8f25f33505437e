"""The editor's "is it still fun?". The rounds are played in a process of their own, so no table waits."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from aiohttp import web

from pesten.api.errors import Denied
from pesten.api.reading import read_as
from pesten.api.rules import FUN_PATH, FunQuestion
from pesten.lab.fun_check.verdict import no_verdict
from pesten.language.catalogue import Words
from pesten.server.app_state import APP_STATE, language
from pesten.server.http.body import json_response, read_body

# -P keeps the server's working folder off the import path.
COMMAND = [sys.executable, "-P", "-m", "pesten.lab.fun_check.worker"]

# In seconds after the question came in.
_PLAY_UNTIL = 1.6
_ANSWER_BY = 1.8
_WAIT_FOR_TURN = 1.0
# Later than the answer, so that a slow computer still gets through its start and can answer next time.
KILL_AFTER = 10.0


class FunCheck:
    """One process, started at the first question, that takes one question at a time."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, "fun")  # starting a process and its pipes would block the loop
        self._starting = threading.Lock()
        self._closed = False

    async def ask(self, text: str, players: int, lang: str) -> dict[str, Any] | None:
        """The last answer that came in time."""
        asked, until = time.monotonic(), time.time() + _PLAY_UNTIL
        try:
            async with asyncio.timeout(_WAIT_FOR_TURN):
                await self._turn.acquire()
        except TimeoutError:
            raise Denied(503, "lab.fun.busy") from None

        loop, heard = asyncio.get_running_loop(), list[bytes]()
        question = json.dumps({"text": text, "players": players, "lang": lang, "until": until})
        job = loop.run_in_executor(self._thread, self._converse, question, heard)
        limit = loop.call_later(KILL_AFTER, self._kill)
        # The turn ends with the job, and not with the request, which may be answered or dropped sooner.
        job.add_done_callback(lambda _: limit.cancel())
        job.add_done_callback(lambda _: self._turn.release())
        await asyncio.wait([job], timeout=asked + _ANSWER_BY - time.monotonic())
        if job.done():
            job.result()
        return json.loads(heard[-1]) if heard else None

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._end)

    def _converse(self, question: str, heard: list[bytes]) -> None:
        with self._starting:
            if self._closed:
                return
            if self.process is None or self.process.poll() is not None:
                self._bury()
                self.process = _start()
            process = self.process
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(OSError):
            process.stdin.write(question.encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                if not line.strip():
                    return
                if line.endswith(b"\n"):  # or it was killed in mid-line
                    heard.append(line)
        self._bury()

    def _kill(self) -> None:
        if (process := self.process) is not None:
            process.kill()

    def _end(self) -> None:
        with self._starting:
            self._kill()
        self._thread.shutdown()
        self._bury()

    def _bury(self) -> None:
        if self.process is not None:
            with suppress(OSError), self.process:  # which closes the pipes and waits for it
                self.process.kill()
            self.process.wait()
            self.process = None


FUN_CHECK = web.AppKey("fun_check", FunCheck)


def add_fun_check(app: web.Application) -> None:
    app[FUN_CHECK] = FunCheck()
    app.router.add_post(FUN_PATH, _answer)
    app.on_shutdown.append(lambda app: app[FUN_CHECK].close())


async def _answer(request: web.Request) -> web.Response:
    asked, lang, state = (
        read_as(FunQuestion, await read_body(request)),
        language(request),
        request.app[APP_STATE],
    )
    state.limiter.fun_check(state.address(request))
    answer = await request.app[FUN_CHECK].ask(asked.text, asked.players, lang)
    return json_response(answer or no_verdict(Words(lang)), 400 if answer and "reason" in answer else 200)


def _start() -> "subprocess.Popen[bytes]":
    """At a low priority, and in a group of its own, since Ctrl-C is for the server to handle."""
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, creationflags=flags)
    process = subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, process_group=0)
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    return process
