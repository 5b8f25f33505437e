"""Starting the guided round, and keeping its learner to the script."""

from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import export_rules, preset
from pesten.table import lesson
from pesten.table.commands import rules, seats
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.state import proposals, rounds
from pesten.table.state.table_rules import table_rules


def learn(context: Context, command: commands.Learn) -> None:
    context.require(Stage.LOBBY)
    change = context.change
    if len(change.match.members) > 1:
        raise Refusal("lesson.not-alone")
    if change.rules != preset("standaard"):
        context.offer = table_rules(export_rules(preset("standaard")))
        rules.propose(context, command)
        proposals.adopt_if_agreed(change)
    seats.add_bot(context, commands.AddBot("easy"))
    match = change.edit()
    match.settings, match.lesson = lesson.settings(match.members[-1].id), match.deals + 1
    rules.agree(context, commands.Agree(match.offered_number))
    rounds.deal_if_ready(change)


def check_move(game: Round, seat: int, move: Move) -> None:
    """A move that is not legal is left to the engine, whose reason teaches more."""
    due, plain = lesson.due(game), move.without_knock()
    if due is not None and plain is not due and plain in game.legal_moves(seat):
        raise Refusal("lesson.knock-first" if due.is_call else "lesson.not-now")
