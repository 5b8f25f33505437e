"""From the rounds that were played to the ranking, the head-to-head table and the games to show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import permutations

from pesten.engine.match import LONGEST_NAME, Match, unique_name
from pesten.lab.formatting import fitted, typed
from pesten.lab.intervals import Estimate, clustered_share
from pesten.lab.report import equal_share
from pesten.lab.tournaments.entries import Entry
from pesten.lab.tournaments.messages import Limits
from pesten.lab.tournaments.referee import KEPT_CYCLES, STAND_IN, Failure, Played, replayed
from pesten.lab.tournaments.remote_bot import Fault
from pesten.lab.tournaments.results import Forfeit, Game, Meeting, Standing, Tournament
from pesten.lab.tournaments.schedule import Table
from pesten.record import write_record
from pesten.rules.ruleset import Rules

Failures = dict[str, list[tuple[Played, Failure]]]  # by bot
Clusters = list[tuple[int, int]]  # the wins and the rounds, for each deal

_MOST_FAULTS = 3  # kinds that are shown for a bot
_GAMES_SHOWN = 6  # for a bot, or a few more to complete a deal


@dataclass(frozen=True)
class Conditions:
    rules: Rules
    rules_name: str
    rules_by_name: bool  # whether a command can ask for them
    players: int
    seed: int
    limits: Limits


def result_of(
    conditions: Conditions,
    entries: Mapping[str, Entry],
    tables: Mapping[Table, list[Played]],
    out: Failures,
    skipped: list[str],
    interrupted: bool = False,
) -> Tournament:
    rounds = [played for table in tables.values() for played in table]
    failures: Failures = defaultdict(list, out)
    for played in rounds:
        for failure in played.failures:
            failures[played.seats[failure.seat]].append((played, failure))
    own, mutual = _clusters(conditions, tables)
    examples = _Examples(conditions, entries)

    standings = []
    for name, entry in entries.items():
        is_out = name in out or entry.fault is not None
        # Whoever is in and has not played has nobody left to play against.
        share = (
            Estimate(0, 0, 0) if is_out else clustered_share(own[name]) if own[name] else Estimate(1, 0, 1)
        )
        faults = [examples.unloaded(name, entry.fault)] if entry.fault else examples.forfeits(failures[name])
        forfeits = 1 if entry.fault else len(failures[name])
        standings.append(Standing(0, name, share, *_totals(own[name]), forfeits, is_out, faults))
    ranking = _ranked(standings)

    meetings = []
    for one, other in permutations([standing.bot for standing in ranking], 2):
        if (one, other) in mutual:
            wins, decided = _totals(mutual[one, other])
            meetings.append(Meeting(one, other, wins, decided - wins, clustered_share(mutual[one, other])))
    return Tournament(
        rules=conditions.rules_name,
        players=conditions.players,
        seed=conditions.seed,
        move_seconds=conditions.limits.move_seconds,
        megabytes=conditions.limits.megabytes,
        rounds=len(rounds),
        interrupted=interrupted,
        equal_share=equal_share(conditions.rules, conditions.players),
        ranking=ranking,
        head_to_head=meetings,
        skipped=skipped,
        games=examples.games(tables),
    )


def _clusters(
    conditions: Conditions, tables: Mapping[Table, list[Played]]
) -> tuple[defaultdict[str, Clusters], dict[tuple[str, str], Clusters]]:
    """For each bot, and for each bot against each other."""
    own: defaultdict[str, Clusters] = defaultdict(list)
    mutual: defaultdict[tuple[str, str], Clusters] = defaultdict(list)
    for table, rounds in tables.items():
        wins = Counter(played.seats[seat] for played in rounds for seat in played.winners)
        for name, seats in Counter(table.bots).items():
            own[name].append((wins[name], seats * len(rounds)))
        beat = Counter(pair for played in rounds for pair in _beaten(conditions.rules, played))
        for one, other in permutations(dict.fromkeys(table.bots), 2):
            if decided := beat[one, other] + beat[other, one]:
                mutual[one, other].append((beat[one, other], decided))
    return own, mutual


def _beaten(rules: Rules, played: Played) -> set[tuple[str, str]]:
    return {
        (played.seats[winner], name)
        for winner in played.winners
        for seat, name in enumerate(played.seats)
        if seat not in rules.team_of(winner, len(played.seats))
    }


def _totals(clusters: Clusters) -> tuple[int, int]:
    return sum(wins for wins, _ in clusters), sum(rounds for _, rounds in clusters)


def _ranked(standings: list[Standing]) -> list[Standing]:
    """Equal shares have one place."""

    def merit(standing: Standing) -> tuple[bool, float]:
        return standing.out, -standing.share.value

    ordered = sorted(standings, key=lambda standing: (merit(standing), standing.bot))
    merits = [merit(standing) for standing in ordered]
    return [replace(standing, place=merits.index(merit(standing)) + 1) for standing in ordered]


class _Examples:
    """The games and forfeits that are shown in full."""

    def __init__(self, conditions: Conditions, entries: Mapping[str, Entry]) -> None:
        self._conditions, self._entries = conditions, entries
        self._short = fitted(entries, LONGEST_NAME)

    def games(self, tables: Mapping[Table, list[Played]]) -> dict[str, list[Game]]:
        shown: dict[str, list[Game]] = {name: [] for name in self._entries}
        for table, rounds in tables.items():
            wanting = [name for name in dict.fromkeys(table.bots) if len(shown[name]) < _GAMES_SHOWN]
            if wanting and table.cycle < KEPT_CYCLES:
                games = [self._game(played) for played in rounds]
                for name in wanting:
                    shown[name] += games
        return shown

    def unloaded(self, name: str, fault: Fault) -> Forfeit:
        seats = [self._entries[name].argument, *[STAND_IN] * (self._conditions.players - 1)]
        command = self._command(seats, 0)
        return Forfeit(fault.reason, fault.detail, fault.trace, fault.printed, 1, 0, None, command, None)

    def forfeits(self, failures: list[tuple[Played, Failure]]) -> list[Forfeit]:
        kinds: defaultdict[tuple[str, str], list[tuple[Played, Failure]]] = defaultdict(list)
        for played, failure in failures:
            fault = failure.fault  # a loop is stopped at another line each time
            kinds[fault.reason, fault.trace if fault.reason == "raised" else ""].append((played, failure))
        commonest = sorted(kinds.values(), key=len, reverse=True)[:_MOST_FAULTS]
        return [self._forfeit(*alike[0], len(alike)) for alike in commonest]

    def _forfeit(self, played: Played, failure: Failure, times: int) -> Forfeit:
        fault = failure.fault
        command = self._command([self._entries[name].argument for name in played.seats], played.deal)
        said = fault.reason, fault.detail, fault.trace, fault.printed
        return Forfeit(*said, times, failure.move, failure.position, command, self._game(played))

    def _command(self, seats: list[str | None], deal: int) -> str | None:
        asked, bots = self._conditions, [bot for bot in seats if bot]
        if len(bots) < len(seats) or not asked.rules_by_name:
            return None
        options = [f"--rules={asked.rules_name}", f"--seed={asked.seed}", f"--deal={deal}"]
        options += [f"--move-seconds={asked.limits.move_seconds:g}", f"--megabytes={asked.limits.megabytes}"]
        return typed(["pesten", "tournament", *bots, *options])

    def _game(self, played: Played) -> Game:
        match = Match(self._conditions.rules, list(_player_names([self._short[bot] for bot in played.seats])))
        match.add(replayed(played, self._conditions.rules, self._conditions.seed))
        return Game(played.deal, list(played.seats), list(played.winners), write_record(match))


def _player_names(bots: list[str]) -> Iterator[str]:
    taken: set[str] = set()
    for bot in bots:
        name = unique_name(bot.replace(".py:", ":").strip() or "?", taken)
        taken.add(name.casefold())
        yield name
