"""From a table's whole log to the record of one of its matches."""

from pesten.engine.match import Match
from pesten.protocol.messages import Stage
from pesten.record import write_record
from pesten.table.refusal import Refusal
from pesten.table.state.log import TableState


def record_of(entries: list[tuple[int, bytes]], number: int) -> str:
    """Only the finished rounds, since a round's shuffles give away every hand."""
    state = TableState()
    recorded: Match | None = None
    for entry in entries:
        counted = state.match.score.rounds
        state.replay(*entry)
        match, game = state.match, state.game
        if match.number != number or match.stage is Stage.LOBBY:
            continue
        recorded = recorded or Match(state.rules, match.names)
        if match.score.rounds > counted and game is not None and game.over:
            recorded.players = match.names
            recorded.add(game)
    if recorded is None:
        raise Refusal("table.no-record")
    return write_record(recorded)
