"""What the book stores, and how a table's state is written into it.

A match has the page with its number: a heading, and a line for each round. Page 0 has the totals. All of
it follows from the log, so two servers write the same, and a book that is behind can catch up.
"""

from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from pesten.engine.round import Round
from pesten.protocol.history import PastRound, Total
from pesten.protocol.messages import Stage, Standings
from pesten.rules.ruleset import Rules
from pesten.store import BookLine
from pesten.table.book.totals import count_round, make_room, total_of
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState
from pesten.table.state.standings import standings

Position = tuple[int, int]  # the match that is under way or next, and the rounds that it has counted


class Heading(Struct):
    number: int
    first: int  # the log's entries
    last: int | None = None  # once the match has ended
    rules: list[dict[str, str]] = []  # each name by language
    standings: Standings = Standings()
    bots: list[int] = []
    players: dict[int, str] = {}  # all who had a round in it


class RoundLine(Struct):
    first: int  # the log's entries
    last: int
    round: PastRound


class Head(Struct):
    position: Position = (1, 0)
    checkpoint: int = 1  # from which the log is read to catch up
    current: Heading | None = None
    totals: list[Total] = []


class Moment(NamedTuple):
    """What the book needs of a table's state, which moves on meanwhile."""

    seq: int
    checkpoint: int
    dealt_at: float | None
    match: MatchState
    rules: Rules
    game: Round | None

    @staticmethod
    def of(state: TableState) -> "Moment":
        return Moment(state.seq, state.checkpoint, state.dealt_at, state.match, state.rules, state.game)


def position(match: MatchState) -> Position:
    return (match.number + 1, 0) if match.stage is Stage.FINISHED else (match.number, match.score.rounds)


def write_in(head: Head, now: Moment) -> list[BookLine]:
    """Brings `head` to the next position, and gives the lines that have changed besides its own."""
    match, lines = now.match, list[BookLine]()
    if head.current is not None and head.current.number != match.number:  # the new rules count another way
        lines.append(_end(head, head.current, now.seq))
    heading = head.current or Heading(match.number, now.checkpoint)
    if match.score.rounds > heading.standings.rounds and match.result is not None:
        head.current = heading
        lines.append(_count(head, heading, now))
    if match.stage is Stage.FINISHED:
        heading.standings = standings(match, now.rules)
        lines.append(_end(head, heading, now.seq))
    head.position, head.checkpoint = position(match), now.checkpoint
    return lines


def caught_up(head: Head, entries: list[tuple[int, bytes]], dates: dict[int, float]) -> list[BookLine]:
    """All lines that the book lacks, its head included. `dates` are for deals that have none themselves."""
    state, lines = TableState(), list[BookLine]()
    for entry in entries:
        state.replay(*entry)
        if position(state.match) > head.position:
            state.dealt_at = state.dealt_at or dates.get(state.checkpoint)
            lines += write_in(head, Moment.of(state))
    return [*lines, head_line(head)]


def head_line(head: Head) -> BookLine:
    return 0, 0, msgspec.json.encode(head)


def _count(head: Head, heading: Heading, now: Moment) -> BookLine:
    match, result = now.match, now.match.result
    assert result is not None
    heading.standings = standings(match, now.rules)
    heading.players |= zip(match.seats, match.names, strict=True)
    # Someone who was removed in this round is in no standings, but is barred unless it was a bot.
    people = [one.member for one in heading.standings.lines if not one.bot] + [one.id for one in match.barred]
    heading.bots += [one for one in match.seats if one not in people + heading.bots]
    name = dict(now.rules.name.versions) if now.rules.name else {}
    if name not in heading.rules:
        heading.rules.append(name)

    winners = result.places[:1] + result.partners
    seats = [total_of(head.totals, heading.players[one], one in heading.bots) for one in match.seats]
    count_round(seats, winners, now.game.events if now.game else ())
    make_room(head.totals)
    played = PastRound(
        number=match.score.rounds,
        date=None if now.dealt_at is None else datetime.fromtimestamp(int(now.dealt_at), UTC),
        members=match.seats,
        players=match.names,
        winners=[match.names[seat] for seat in winners],
        cards=list(map(len, result.hands)),
        points=result.points,
    )
    return match.number, played.number, msgspec.json.encode(RoundLine(now.checkpoint, now.seq, played))


def _end(head: Head, heading: Heading, seq: int) -> BookLine:
    counted: list[Total] = []
    for member, name in heading.players.items():
        total = total_of(head.totals, name, member in heading.bots)
        total.matches += not any(total is other for other in counted)  # someone who sat down again
        counted.append(total)
        total.matches_won += member in heading.standings.winners
    make_room(head.totals)
    head.current, heading.last = None, seq
    return heading.number, 0, msgspec.json.encode(heading)
