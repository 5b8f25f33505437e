"""Keeps the cores busy with tables, and lends them the bots' processes. It ends every process in the end."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pesten.lab.open_files import allow_open_files
from pesten.lab.tournaments.entries import Entry, named_apart
from pesten.lab.tournaments.messages import Limits, Setup
from pesten.lab.tournaments.referee import Played, play_table
from pesten.lab.tournaments.remote_bot import Failed, Fault, RemoteBot
from pesten.lab.tournaments.schedule import Table
from pesten.rules.ruleset import Rules

_TICK = 0.25
_OPEN_FILES = 4096  # a process takes three


class Dispatcher:
    """A table's referee is a thread, which mostly waits for a bot. Only the calling thread lends."""

    def __init__(self, rules: Rules, players: int, seed: int, limits: Limits, jobs: int) -> None:
        self._rules, self._seed, self._limits, self._jobs = rules, seed, limits, jobs
        self._spares = 2 * jobs * players  # processes, beyond one for each entry
        self._threads = ThreadPoolExecutor(jobs)
        self._entries: dict[str, Entry] = {}
        self._all: set[RemoteBot] = set()
        self._idle: defaultdict[str, list[RemoteBot]] = defaultdict(list)
        self._running: dict[Future[list[Played]], tuple[Table, dict[str, list[RemoteBot]]]] = {}
        self._played: dict[Table, list[Played]] = {}
        self._ticked = time.monotonic()
        allow_open_files(_OPEN_FILES)

    def close(self) -> None:
        for bot in self._all:
            bot.dismiss()
        self._threads.shutdown(cancel_futures=True)
        for bot in self._all:
            bot.close()

    def load(self, candidates: Sequence[Entry]) -> dict[str, Entry]:
        """Finds the bots in the files, and gives all entries by name, with a fault where there is none."""
        bots = {at: self._new(entry) for at, entry in enumerate(candidates) if not entry.fault}
        loading = {at: self._threads.submit(bot.load) for at, bot in bots.items()}
        while busy := [future for future in loading.values() if not future.done()]:
            self._wait(busy)
        found: list[tuple[Entry, RemoteBot | None]] = []
        for at, entry in enumerate(candidates):
            first, *more = _loaded(entry, loading[at]) if at in loading else [entry]
            found += [(first, bots.get(at)), *[(other, None) for other in more]]
        self._entries = named_apart([entry for entry, _ in found])
        for name, (entry, bot) in zip(self._entries, found, strict=True):
            if bot and entry.fault:
                self._end(bot)
            elif bot:
                bot.setup = replace(bot.setup, entrant=entry.entrant)
                self._idle[name].append(bot)
        return self._entries

    def play(self, tables: Sequence[Table]) -> Iterator[tuple[Table, list[Played]]]:
        """In the order given, whichever ends first. A table that was played before is not played again."""
        waiting: list[Table] = []
        seen = 0
        for at, table in enumerate(tables):
            while table not in self._played:
                # Far enough ahead to give every core a table of the one bot that is slow.
                reach = at + 2 * self._jobs * len(self._entries)
                under_way = [running for running, _ in self._running.values()]
                waiting += [t for t in tables[seen:reach] if t not in self._played and t not in under_way]
                seen = reach
                while waiting and len(self._running) < self._jobs:
                    self._start(waiting.pop(next((n for n, t in enumerate(waiting) if self._free(t)), 0)))
                self._collect()
            yield table, self._played[table]

    def drop(self, name: str) -> None:
        """Ends an entry's processes, and with them its tables."""
        ending = [future for future, (_, lent) in self._running.items() if name in lent]
        for future in ending:
            for bot in self._running[future][1][name]:
                bot.dismiss()
        while any(future in self._running for future in ending):
            self._collect()
        for bot in self._idle.pop(name, []):
            self._end(bot)

    def _free(self, table: Table) -> bool:
        return all(len(self._idle[name]) >= table.bots.count(name) for name in table.bots)

    def _start(self, table: Table) -> None:
        lent = {name: [self._lend(name) for _ in range(seats)] for name, seats in Counter(table.bots).items()}
        future = self._threads.submit(play_table, table, self._rules, self._seed, lent)
        self._running[future] = table, lent

    def _lend(self, name: str) -> RemoteBot:
        if self._idle[name]:
            return self._idle[name].pop()
        if len(self._all) >= len(self._entries) + self._spares:
            most = max(self._idle.values(), key=len)
            if len(most) > 1:
                self._end(most.pop(0))
        return self._new(self._entries[name])

    def _collect(self) -> None:
        for future in self._wait(self._running):
            table, lent = self._running.pop(future)
            for name, bots in lent.items():
                self._idle[name] += bots
            with suppress(CancelledError):
                self._played[table] = future.result()

    def _wait(self, futures: Collection[Future[Any]]) -> set[Future[Any]]:
        done = wait(futures, _TICK, FIRST_COMPLETED).done
        if time.monotonic() - self._ticked >= _TICK:
            self._ticked = time.monotonic()
            for bot in self._all:
                bot.wait_longer(_TICK)  # and no more, however long this process was itself held up
        return done

    def _new(self, entry: Entry) -> RemoteBot:
        bot = RemoteBot(Setup(entry.entrant, self._rules, self._limits))
        self._all.add(bot)
        return bot

    def _end(self, bot: RemoteBot) -> None:
        bot.close()
        self._all.discard(bot)


def _loaded(entry: Entry, loading: Future[list[str]]) -> list[Entry]:
    try:
        classes = loading.result()
    except Failed as failed:
        return [replace(entry, fault=failed.fault)]
    if entry.entrant.file is None or entry.entrant.file.class_name:
        return [entry]
    return [entry.for_class(name) for name in classes] or [replace(entry, fault=Fault("no-bot"))]
