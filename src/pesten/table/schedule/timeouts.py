"""What a table does by itself, and when.

Each chore is an ordinary entry in the log, so if two servers both do it, only one of them gets it stored.
"""

from collections.abc import Callable, Iterator
from functools import partial

from pesten.engine.moves import CATCHES, FORGET, KNOCK, Move
from pesten.engine.round import Round
from pesten.protocol.messages import Stage
from pesten.rules.ruleset import Knock
from pesten.table.bots.forgetting import forgets
from pesten.table.commands import play, seats
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state import rounds
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState, Member
from pesten.table.state.transaction import Transaction
from pesten.table.updates.presence import Presence

HOST_AWAY_FOR = 30.0
HEAD_START = 1.5  # for the server of the first member who is there, so that no two think about one move
_PAUSES_BETWEEN_ROUNDS = 4  # to read the result, when stand-ins leave nobody to wait for

Action = Callable[[Transaction], None]


def planned(state: TableState, presence: Presence, deadlines: Deadlines) -> Iterator[tuple[float, Action]]:
    """Each with the time at which it is due. A table without people waits for them."""
    match, game, since = state.match, state.game, deadlines.waiting_since
    if not any(map(presence.has_here, match.members)):
        return
    if deadlines.host_away_since is not None:
        yield deadlines.host_away_since + HOST_AWAY_FOR, partial(_pass_on_host, presence)
    if match.stage is not Stage.PLAYING:
        if rounds.can_deal(match, state.rules):
            pause = _PAUSES_BETWEEN_ROUNDS * match.settings.pace * (match.stage is not Stage.LOBBY)
            yield since + pause, rounds.deal_if_ready
    elif game is None or game.over:
        yield since, rounds.redeal
    else:
        yield from _knocks(state, game, deadlines)
        member, limit = match.at(game.turn), match.settings.turn_seconds
        if limit is not None and not member.played_by_bot and not presence.has_only_elsewhere(member):
            yield since + limit, partial(_stand_in, member)


def bot_due(state: TableState, presence: Presence, deadlines: Deadlines) -> float | None:
    """When the bot on turn should begin to think, if there is one."""
    match, game = state.match, state.game
    if match.stage is not Stage.PLAYING or game is None or game.over or not match.at(game.turn).played_by_bot:
        return None
    there = [presence.has_here(member) for member in match.members if presence.has(member)]
    if not any(there):
        return None
    return deadlines.waiting_since + match.settings.pace + (0 if there[0] else HEAD_START)


def bot_move(step: int, move: Move, change: Transaction) -> None:
    """Does nothing if the table has moved on while the bot thought."""
    game = change.game
    if change.match.stage is not Stage.PLAYING or game is None or change.state.step != step:
        return
    seat = game.turn
    if change.match.at(seat).played_by_bot and move.without_knock() in game.legal_moves(seat):
        _knock_for_bots(change)
        # The penalty for a forgotten knock may have changed what is legal.
        if change.game is not None and move.without_knock() in change.game.legal_moves(seat):
            change.move(seat, move)
            _knock_for_bots(change)
        rounds.finish_if_over(change)


def _knocks(state: TableState, game: Round, deadlines: Deadlines) -> Iterator[tuple[float, Action]]:
    for seat, debt in deadlines.debts.items():
        if state.match.at(seat).played_by_bot:
            if _call_of_bot(state.match, game, seat) is not None:
                yield deadlines.waiting_since, _knock_for_bots
        elif debt.due is not None and game.rules.knock is Knock.CLOCK:
            yield debt.due, partial(_call, seat, FORGET)
        elif debt.due is not None and game.rules.knock is Knock.CATCH:
            bot = play.catcher(state.match)
            if bot is not None:
                yield debt.due + state.match.settings.pace, partial(_call, bot, CATCHES[seat])


def _knock_for_bots(change: Transaction) -> None:
    for seat in range(len(change.match.seats)):
        if change.game is not None and change.game.owes_knock(seat) and change.match.at(seat).played_by_bot:
            call = _call_of_bot(change.match, change.game, seat)
            if call is not None:
                change.move(seat, call)


def _call_of_bot(match: MatchState, game: Round, seat: int) -> Move | None:
    """None leaves a forgotten knock owing: for a person to catch, or until the last card is played."""
    if not forgets(match, game, seat):
        return KNOCK
    return FORGET if game.rules.knock is Knock.CLOCK else None


def _call(seat: int, call: Move, change: Transaction) -> None:
    change.move(seat, call)


def _stand_in(member: Member, change: Transaction) -> None:
    change.edit_member(member).stand_in = True


def _pass_on_host(presence: Presence, change: Transaction) -> None:
    change.edit().host = seats.successor(change.match, presence)
