"""Routes about a record alone, with no table. They keep nothing: each request brings the record along."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode

from pesten.api.errors import Denied
from pesten.api.reading import read_as
from pesten.api.rules import Question
from pesten.editor.describe import Description, describe
from pesten.look_back.analysis import Progress
from pesten.look_back.positions import STRETCH, positions
from pesten.look_back.report import report
from pesten.look_back.rounds import Finished, RoundSummary, finished_rounds, only_round, summary
from pesten.protocol.http import MAX_RECORD_BYTES
from pesten.table.updates.hands import asked_info

_Number = Annotated[int, Meta(ge=0, le=1_000_000)]


class _ToOpen(Struct, forbid_unknown_fields=True):
    file: bytes  # in base64, so that its encoding is judged here and not by a browser
    round: Annotated[int, Meta(ge=1)] | None = None


class _ToShow(Struct, forbid_unknown_fields=True):
    record: str
    first: _Number = 0
    seat: _Number | None = None  # whom the story calls "you"


class _ToAnalyse(Struct, forbid_unknown_fields=True):
    record: str
    seat: _Number
    progress: Progress | None = None


class _Opened(Struct):
    summary: RoundSummary
    record: str  # of this round alone, for the other routes
    rules: Description
    teams: list[tuple[int, ...]]
    stretch: int


class _Contents(Struct):
    rounds: list[RoundSummary]
    unfinished: bool  # one more was under way
    opened: _Opened | None  # the round that was asked for, or the only one


def _open(question: Question) -> bytes:
    asked = read_as(_ToOpen, question.body, MAX_RECORD_BYTES)
    rounds, unfinished = finished_rounds(asked.file)
    number = asked.round or (1 if len(rounds) == 1 else None)
    if number and number > len(rounds):
        raise Denied(400, "look-back.refused.no-such-round", number=number)
    opened = _opened(question, rounds[number - 1]) if number else None
    return encode(_Contents(list(map(summary, rounds)), unfinished, opened))


def _opened(question: Question, finished: Finished) -> _Opened:
    rules, players = finished.game.rules, finished.game.players
    teams = {tuple(sorted(rules.team_of(seat, players))) for seat in range(players)}
    return _Opened(
        summary(finished),
        finished.record(),
        describe(question.words, rules, players),
        sorted(team for team in teams if len(team) > 1),
        STRETCH,
    )


def _positions(question: Question) -> bytes:
    asked = read_as(_ToShow, question.body, MAX_RECORD_BYTES)
    finished = only_round(asked.record)
    finished.check_seat(asked.seat or 0)
    return encode(positions(question.words, finished, asked.seat, asked.first, asked_info))


def _analysis(question: Question) -> bytes:
    asked = read_as(_ToAnalyse, question.body, MAX_RECORD_BYTES)
    return encode(report(question.words, asked.record, asked.seat, asked.progress or Progress()))


# By method and path. Each gives JSON.
RECORD_ROUTES: dict[tuple[str, str], Callable[[Question], bytes]] = {
    ("POST", "/api/records/open"): _open,
    ("POST", "/api/records/positions"): _positions,
    ("POST", "/api/records/analysis"): _analysis,
}
