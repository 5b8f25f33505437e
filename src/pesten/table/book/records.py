"""From a stretch of a table's log to the record of one of its matches."""

from pesten.engine.match import Match, unique_name
from pesten.engine.round import Round
from pesten.protocol.messages import Stage
from pesten.record import write_record
from pesten.table.refusal import Refusal
from pesten.table.state.log import TableState
from pesten.table.state.standings import standings


def record_of(entries: list[tuple[int, bytes]], number: int, rounds: int) -> str:
    """Only the finished rounds, since a round's shuffles give away every hand. It begins at a deal."""
    state, recorded = TableState(whole_history=True), None
    names: dict[int, str] = {}
    played: list[tuple[list[int], Round]] = []
    contenders: dict[int, str] = {}
    for entry in entries:
        before = state.match
        state.replay(*entry)
        match, game = state.match, state.game
        if match is before or match.number != number or match.stage is Stage.LOBBY:
            continue
        recorded = recorded or Match(game.rules if game else state.rules, match.names)
        if match.score.rounds > before.score.rounds and game is not None and game.over:
            played.append((match.seats, game))
            names |= zip(match.seats, match.names, strict=True)
        contenders = {line.member: line.name for line in standings(match, state.rules).lines if not line.left}
    if len(played) < rounds:
        raise Refusal("table.record-damaged", count=rounds - len(played))
    if recorded is None:
        raise Refusal("table.no-record")

    # A record goes by name, so someone whose name a later player took gets a number.
    written: dict[int, str] = {}
    for member, name in [*contenders.items(), *names.items()]:
        written.setdefault(member, unique_name(name, {taken.casefold() for taken in written.values()}))
    for seats, game in played:
        recorded.players = [written[member] for member in seats]
        recorded.add(game)
    if played and contenders and set(contenders) != set(played[-1][0]):
        recorded.players = [written[member] for member in contenders]
    return write_record(recorded)
