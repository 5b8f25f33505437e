"""The table line by line, for pipes and screen readers: no colour, no cursor movement and no pauses."""

import asyncio
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pesten.client.connection import Moment, Party
from pesten.errors import PestenError
from pesten.language.catalogue import Words
from pesten.protocol.messages import Stage
from pesten.terminal.keyboard import Keyboard
from pesten.terminal.lines import Lines
from pesten.terminal.printer import Printer
from pesten.terminal.questions import Question, answer, question
from pesten.terminal.typed import interruption, meaning, parse_command

_NUMBERED = re.compile(r"([0-9]{1,4})\.?\s*(\S*)")


async def run_plain(party: Party, words: Words) -> None:
    """Returns when the match is over, the player quits, or the input ends."""
    lines = Lines(sys.stdin.fileno(), sys.stdin.encoding) if sys.stdin else None
    if lines is not None:
        await PlainTable(Keyboard(party, words), lines).run()


class PlainTable:
    def __init__(self, keyboard: Keyboard, lines: Lines) -> None:
        self._keyboard = keyboard
        self._lines = lines
        self._printer = Printer(keyboard)
        self._asked: tuple[Question, int] | None = None
        self._answering = False
        self._due = asyncio.Event()
        self._over = asyncio.Event()

    async def run(self) -> None:
        self._keyboard.catch_up()
        self._printer.welcome()
        self._show([replace(self._keyboard.public, news=self._keyboard.public.story)])
        if self._over.is_set():
            return
        tasks = [asyncio.create_task(job) for job in (self._follow(), self._listen(), self._over.wait())]
        try:
            with _on_interrupt(self._over.set):
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._printer.end_line()
        for task in done:
            task.result()

    async def _follow(self) -> None:
        while True:
            self._show(await self._keyboard.wait())

    def _show(self, moments: list[Moment]) -> None:
        keyboard = self._keyboard
        self._printer.tell(moments)
        keyboard.shown(keyboard.now)
        keyboard.leave_final_score()  # what was printed stays anyway
        if keyboard.public.table.stage is Stage.FINISHED or self._printer.unheard:
            self._over.set()
        elif not self._answering:
            asked = question(keyboard)
            if self._asked != (asked, keyboard.now.step):
                self._asked = (asked, keyboard.now.step)
                self._printer.ask(asked)
            elif asked.due:
                self._printer.prompt(asked)
            (self._due.set if asked.due else self._due.clear)()

    async def _listen(self) -> None:
        while True:
            rules = self._keyboard.public.rules
            races = self._lines.typed and (rules.allows_throwing_in or rules.allows_cheating)
            if not self._keyboard.online and not races:
                await self._question_due()
            line = await self._lines.next()
            if line is None or meaning(line.removeprefix("/")) == "quit":
                return
            if _NUMBERED.fullmatch(line) and not self._lines.typed:
                await self._question_due()  # a script answers ahead, and a person only what they have read
            self._printer.heard(echo=not self._lines.typed)
            self._answering = True
            self._due.clear()
            self._printer.say(await self._obey(line))
            self._answering = False
            self._show(self._keyboard.catch_up())
            if self._over.is_set():
                return

    async def _question_due(self) -> None:
        while not self._due.is_set():
            await self._due.wait()

    async def _obey(self, line: str) -> str:
        keyboard, printer = self._keyboard, self._printer
        word = meaning(line.removeprefix("/") or line)
        pages = {"rules": printer.rules, "score": printer.score, "table": self._ask_again}
        if word == "help":
            printer.help(commands=line.startswith("/"))
        elif word in pages:
            pages[word]()
        elif not keyboard.now.online:  # a command would wait for its answer, and `quit` behind it
            return keyboard.words("terminal.ask.offline")
        elif word == "knock":
            return await keyboard.knock()
        elif word == "catch":
            return await keyboard.catch()
        elif word == "cheat":
            return await keyboard.toggle_cheating()
        elif call := interruption(line):
            return await keyboard.interrupt(*call)
        elif word == "advice":
            return await keyboard.advice()
        elif line.startswith("/"):
            try:
                return await keyboard.send(parse_command(keyboard.words, line, keyboard.now))
            except PestenError as error:
                return error.explain(keyboard.words.lang)
        else:
            return await self._choose(line)
        return ""

    def _ask_again(self) -> None:
        self._asked = None

    async def _choose(self, line: str) -> str:
        keyboard, asked = self._keyboard, question(self._keyboard)
        if not asked.due:
            return keyboard.words("terminal.plain.nothing-asked")
        match = _NUMBERED.fullmatch(line)
        knocks = match is not None and meaning(match[2]) == "knock"
        if not match or not 1 <= int(match[1]) <= len(asked.choices) or (match[2] and not knocks):
            return keyboard.words("terminal.plain.nonsense", count=len(asked.choices))
        choice = asked.choices[int(match[1]) - 1]
        if knocks and choice.move is not None:
            choice = replace(choice, move=choice.move.with_knock())
        elif knocks and keyboard.awaited:
            self._printer.say(await keyboard.knock())
        return await answer(keyboard, choice, keyboard.now)


@contextmanager
def _on_interrupt(leave: Callable[[], None]) -> Iterator[None]:
    """Makes Ctrl-C an ordinary way to leave. The loop's own signal handlers do not exist on Windows."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    loop = asyncio.get_running_loop()
    before = signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(leave))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
