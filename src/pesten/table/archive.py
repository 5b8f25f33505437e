"""From a table's whole log to the record of one of its matches."""

from pesten.engine.match import Match
from pesten.protocol.messages import Stage
from pesten.record import write_record
from pesten.table.log import TableState
from pesten.table.refusal import Refusal


def record_of(entries: list[tuple[int, bytes]], number: int) -> str:
    """Only the finished rounds, since a round's shuffles give away every hand."""
    state = TableState()
    match: Match | None = None
    for entry in entries:
        counted = state.sitting.score.rounds
        state.replay(*entry)
        sitting, game = state.sitting, state.game
        if sitting.match != number or sitting.stage is Stage.LOBBY:
            continue
        match = match or Match(state.rules, sitting.names)
        if sitting.score.rounds > counted and game is not None and game.over:
            match.players = sitting.names
            match.add(game)
    if match is None:
        raise Refusal("table.no-record")
    return write_record(match)
