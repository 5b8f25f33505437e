"""What a table does by itself, and when.

Each chore is an ordinary entry in the log, so if two servers both do it, only one of them gets it stored.
"""

from collections.abc import Callable, Iterator
from functools import partial

from pesten.engine.moves import CATCHES, FORGET, KNOCK, Move
from pesten.engine.round import Round
from pesten.protocol.messages import Stage
from pesten.rules.ruleset import Knock
from pesten.table import playing, rounds, seating
from pesten.table.draft import Draft
from pesten.table.forgetting import forgets
from pesten.table.log import TableState
from pesten.table.presence import Presence
from pesten.table.sitting import Member, Sitting
from pesten.table.timers import Timers

HOST_AWAY_FOR = 30.0
HEAD_START = 1.5  # for the server of the first member who is there, so that no two think about one move
_PAUSES_BETWEEN_ROUNDS = 4  # to read the result, when stand-ins leave nobody to wait for

Chore = Callable[[Draft], None]


def chores(state: TableState, presence: Presence, timers: Timers) -> Iterator[tuple[float, Chore]]:
    """Each with the time at which it is due. A table without people waits for them."""
    sitting, game, since = state.sitting, state.game, timers.waiting_since
    if not any(map(presence.has_here, sitting.members)):
        return
    if timers.host_away_since is not None:
        yield timers.host_away_since + HOST_AWAY_FOR, partial(_pass_on_host, presence)
    if sitting.stage is not Stage.PLAYING:
        if rounds.can_deal(sitting, state.rules):
            pause = _PAUSES_BETWEEN_ROUNDS * sitting.settings.pace * (sitting.stage is not Stage.LOBBY)
            yield since + pause, rounds.deal_if_ready
    elif game is None or game.over:
        yield since, rounds.redeal
    else:
        yield from _knocks(state, game, timers)
        member, limit = sitting.at(game.turn), sitting.settings.turn_seconds
        if limit is not None and not member.played_by_bot and not presence.has_only_elsewhere(member):
            yield since + limit, partial(_stand_in, member)


def bot_due(state: TableState, presence: Presence, timers: Timers) -> float | None:
    """When the bot on turn should begin to think, if there is one."""
    sitting, game = state.sitting, state.game
    if (
        sitting.stage is not Stage.PLAYING
        or game is None
        or game.over
        or not sitting.at(game.turn).played_by_bot
    ):
        return None
    there = [presence.has_here(member) for member in sitting.members if presence.has(member)]
    if not any(there):
        return None
    return timers.waiting_since + sitting.settings.pace + (0 if there[0] else HEAD_START)


def bot_move(step: int, move: Move, draft: Draft) -> None:
    """Does nothing if the table has moved on while the bot thought."""
    game = draft.game
    if draft.sitting.stage is not Stage.PLAYING or game is None or draft.state.step != step:
        return
    seat = game.turn
    if draft.sitting.at(seat).played_by_bot and move.without_knock() in game.legal_moves(seat):
        _knock_for_bots(draft)
        # The penalty for a forgotten knock may have changed what is legal.
        if draft.game is not None and move.without_knock() in draft.game.legal_moves(seat):
            draft.move(seat, move)
            _knock_for_bots(draft)
        rounds.finish_if_over(draft)


def _knocks(state: TableState, game: Round, timers: Timers) -> Iterator[tuple[float, Chore]]:
    for seat, debt in timers.debts.items():
        if state.sitting.at(seat).played_by_bot:
            if _call_of_bot(state.sitting, game, seat) is not None:
                yield timers.waiting_since, _knock_for_bots
        elif debt.due is not None and game.rules.knock is Knock.CLOCK:
            yield debt.due, partial(_call, seat, FORGET)
        elif debt.due is not None and game.rules.knock is Knock.CATCH:
            bot = playing.catcher(state.sitting)
            if bot is not None:
                yield debt.due + state.sitting.settings.pace, partial(_call, bot, CATCHES[seat])


def _knock_for_bots(draft: Draft) -> None:
    for seat in range(len(draft.sitting.seats)):
        if draft.game is not None and draft.game.owes_knock(seat) and draft.sitting.at(seat).played_by_bot:
            call = _call_of_bot(draft.sitting, draft.game, seat)
            if call is not None:
                draft.move(seat, call)


def _call_of_bot(sitting: Sitting, game: Round, seat: int) -> Move | None:
    """None leaves a forgotten knock owing: for a person to catch, or until the last card is played."""
    if not forgets(sitting, game, seat):
        return KNOCK
    return FORGET if game.rules.knock is Knock.CLOCK else None


def _call(seat: int, call: Move, draft: Draft) -> None:
    draft.move(seat, call)


def _stand_in(member: Member, draft: Draft) -> None:
    draft.edit_member(member).stand_in = True


def _pass_on_host(presence: Presence, draft: Draft) -> None:
    draft.edit().host = seating.successor(draft.sitting, presence)
