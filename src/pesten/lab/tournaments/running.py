"""A tournament from start to finish, and who has to leave it."""

import os
import secrets
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing

from pesten.engine.turn.dealing import check_players, check_whole
from pesten.lab.runner import LabError, Progress
from pesten.lab.studies import RulesSource, rules_name
from pesten.lab.tournaments.dispatcher import Dispatcher
from pesten.lab.tournaments.entries import EntrySource, find_entries
from pesten.lab.tournaments.messages import IN_BOT_PROCESS, Limits
from pesten.lab.tournaments.referee import COSTLY, MOST_COSTLY, Failure, Played
from pesten.lab.tournaments.results import Tournament
from pesten.lab.tournaments.schedule import DEALS, Table, schedule
from pesten.lab.tournaments.scoring import Conditions, Failures, result_of
from pesten.lab.workers import cores
from pesten.language.catalogue import Words
from pesten.rulefile import load_rules
from pesten.rules.ruleset import Rules

_MOST_ENTRIES = 100
_MOST_ROUNDS = 1_000_000  # of all entries together
_FIRST_ROUNDS = 10  # an entry that forfeits all of these is out


class TournamentInterrupted(KeyboardInterrupt):
    """Ctrl-C. The `result` covers the whole cycles that were played, and is None if there are none."""

    def __init__(self, result: Tournament | None) -> None:
        super().__init__()
        self.result = result


def tournament(
    bots: Sequence[EntrySource] | str | os.PathLike[str],
    rules: RulesSource = "standaard",
    *,
    players: int | None = None,
    rounds: int | None = None,
    move_seconds: float = 1,
    megabytes: int = 1000,
    seed: int | None = None,
    deal: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    lang: str | None = None,
) -> Tournament:
    """Ranks bots: built-in names, files, folders of files, `FILE.py:Class`, and bot objects or classes.

    Each plays at least `rounds` rounds: by default 1,000, and down to 200 in a large field. With `deal`, they
    play only that one, seated as they are given.

    `progress(done, total)` counts rounds. Raises `TournamentInterrupted` at Ctrl-C.
    """
    if IN_BOT_PROCESS in os.environ:  # or each process would start more, without end
        raise LabError("tournament.error.nested")
    seed = secrets.randbelow(10**9) if seed is None else seed
    jobs = cores() if jobs is None else jobs
    for name, number in {"a seed": seed, "megabytes": megabytes, "jobs": jobs}.items():
        check_whole(name, number)
    _check_range("move_seconds", move_seconds, 0.01, 600)
    _check_range("megabytes", megabytes, 100, 1_000_000)
    _check_range("jobs", jobs, 1, 1024)
    candidates, skipped = find_entries([bots] if isinstance(bots, (str, os.PathLike)) else bots)
    _check_entries(len(candidates), 1)
    if rounds is not None:
        check_whole("rounds", rounds)
        _check_range("rounds", rounds, 1, _MOST_ROUNDS // len(candidates))
    loaded = rules if isinstance(rules, Rules) else load_rules(rules)
    if deal is not None:
        check_whole("a deal", deal)
        _check_range("deal", deal, 0, DEALS - 1)
    if players is None:
        players = min(loaded.player_counts(), default=2) if deal is None else len(candidates)
    check_players(loaded, players)

    limits, name = Limits(move_seconds, megabytes), rules_name(Words(lang), rules)
    conditions = Conditions(loaded, name, not isinstance(rules, Rules), players, seed, limits)
    run = _Run(conditions, rounds, deal)
    entries = {}
    try:
        with closing(Dispatcher(loaded, players, seed, limits, jobs)) as dispatcher:
            entries = dispatcher.load(candidates)
            _check_entries(len(entries), 2)
            if deal is not None and len(entries) != players:
                raise LabError("bots.count", bots=len(entries), players=players)
            run.play(dispatcher, [name for name, entry in entries.items() if not entry.fault], progress)
    except KeyboardInterrupt:
        whole = run.whole_cycles()
        so_far = result_of(conditions, entries, whole, run.out, skipped, interrupted=True) if whole else None
        raise TournamentInterrupted(so_far) from None
    return result_of(conditions, entries, run.counted, run.out, skipped)


class _Run:
    """Tables are judged in the order of the schedule, so who is out does not depend on the cores.

    When an entry is out, the schedule is made again without it. At two a table, nothing is played twice.
    """

    def __init__(self, conditions: Conditions, rounds: int | None, deal: int | None) -> None:
        self._conditions, self._rounds, self._deal = conditions, rounds, deal
        self._tables: list[Table] = []
        self._judged: set[Table] = set()
        self._seated: Counter[str] = Counter()
        self._costly: Counter[str] = Counter()
        self._failures: defaultdict[str, list[tuple[Played, Failure]]] = defaultdict(list)
        self.counted: dict[Table, list[Played]] = {}
        self.out: Failures = {}

    def play(self, dispatcher: Dispatcher, names: list[str], progress: Progress | None) -> None:
        while True:
            self.counted = {}
            self._tables = self._schedule([name for name in names if name not in self.out])
            done, total = 0, sum(len(table.seatings) for table in self._tables)
            for table, rounds in dispatcher.play(self._tables):
                if leaving := self._judge(table, rounds):
                    self.counted = {}
                    for name in leaving:
                        self.out[name] = self._failures[name]
                        dispatcher.drop(name)
                    break
                self.counted[table] = rounds
                done += len(rounds)
                if progress is not None:
                    progress(done, total)
            else:
                return

    def whole_cycles(self) -> dict[Table, list[Played]]:
        unfinished = min((table.cycle for table in self._tables if table not in self.counted), default=DEALS)
        return {table: rounds for table, rounds in self.counted.items() if table.cycle < unfinished}

    def _schedule(self, names: list[str]) -> list[Table]:
        asked = self._conditions
        if self._deal is None:
            return schedule(names, asked.rules, asked.players, self._rounds, asked.seed)
        return [Table(0, self._deal, (tuple(names),))] if len(names) == asked.players else []

    def _judge(self, table: Table, rounds: list[Played]) -> list[str]:
        """Gives those who are out after this table."""
        if table in self._judged:
            return []
        self._judged.add(table)
        for played in rounds:
            self._seated.update(played.seats)
            for failure in played.failures:
                self._failures[played.seats[failure.seat]].append((played, failure))
                self._costly[played.seats[failure.seat]] += failure.fault.reason in COSTLY
        return [
            name
            for name in dict.fromkeys(table.bots)
            if self._costly[name] >= MOST_COSTLY
            or len(self._failures[name]) == self._seated[name] >= _FIRST_ROUNDS
        ]


def _check_range(name: str, number: float, least: float, most: float) -> None:
    if not least <= number <= most:
        raise LabError("tournament.error.range", name=name, number=number, least=least, most=most)


def _check_entries(count: int, least: int) -> None:
    if not least <= count <= _MOST_ENTRIES:
        raise LabError("tournament.error.entries", found=count, most=_MOST_ENTRIES)
