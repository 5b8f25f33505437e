"""What a table does by itself, and when.

Each action is an ordinary entry in the log, so if two servers both do it, only one of them gets it stored.
"""

from collections.abc import Callable, Iterator
from functools import partial

from pesten.engine.moves import CATCHES, FORGET, KNOCK, PASS, Move
from pesten.engine.round import Round
from pesten.protocol.messages import Stage
from pesten.rules.ruleset import Knock
from pesten.table.bots.forgetting import forgets
from pesten.table.commands import claims, play, seats
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.schedule.races import Races
from pesten.table.state import proposals, rounds, waiting
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState, Member
from pesten.table.state.transaction import Transaction
from pesten.table.updates.presence import Presence

HEAD_START = 1.5  # for the server of the first member who is there, so that no two think about one move
_PAUSES_BETWEEN_ROUNDS = 4  # to read the result, when stand-ins leave nobody to wait for

Action = Callable[[Transaction], None]


def planned(
    state: TableState, presence: Presence, deadlines: Deadlines, races: Races
) -> Iterator[tuple[float, Action]]:
    """Each with the time at which it is due. A table without people waits for them, unless it is slow."""
    match, game, since = state.match, state.game, deadlines.waiting_since
    for member in match.members + match.barred if presence.guests else ():
        if member.claim is not None:
            yield deadlines.claim_lapses_at(member), partial(_end_claim, member.id)
    if not match.settings.slow and not any(map(presence.has_here, match.members)):
        return
    yield from _host(match, presence, deadlines)
    if match.proposal is not None:
        gone = [deadlines.gone_at(member) for member in waiting.unanswered(match)]
        if None not in gone:
            yield max(filter(None, gone), default=since), _go_on_without_the_absent
        if (limit := deadlines.limit_at()) is not None:
            yield limit, _drop_proposal
    elif match.stage is not Stage.PLAYING:
        for member in (
            match.people if match.stage is Stage.LOBBY and match.plays_with_whoever_is_there else ()
        ):
            if (member.ready or not member.stand_in) and (gone_at := deadlines.gone_at(member)) is not None:
                yield gone_at, partial(_sit_out, member)
        if waiting.can_deal(match, state.in_force):
            pause = _PAUSES_BETWEEN_ROUNDS * match.settings.pace * (match.stage is not Stage.LOBBY)
            yield since + pause, rounds.deal_if_ready
    elif game is None or game.over:
        yield since, rounds.redeal
    else:
        yield from _knocks(state, game, deadlines)
        if (stands := races.stands_at()) is not None and races.bots_react_at() is None:
            yield stands, _let_stand
        member, limit = match.at(game.turn), deadlines.limit_at()
        if limit is not None and not presence.has_only_elsewhere(member):
            yield limit, partial(_stand_in, member)


def bot_due(state: TableState, presence: Presence, deadlines: Deadlines, races: Races) -> float | None:
    """When bots should begin to think: of interrupting, or else the one on turn of its move."""
    match, game = state.match, state.game
    if match.stage is not Stage.PLAYING or game is None or game.over:
        return None
    due = races.bots_react_at()
    if due is None and match.at(game.turn).played_by_bot:
        due = max(deadlines.waiting_since + match.settings.pace, races.closes_at() or 0)
    if due is None:
        return None
    there = [presence.has_here(member) for member in match.members if presence.has(member)]
    if not there and match.settings.slow:
        return deadlines.waiting_since  # or whoever is next would never be told that it is their turn
    return due + (0 if there[0] else HEAD_START) if any(there) else None


def bot_move(step: int, seat: int, move: Move, change: Transaction) -> None:
    """Does nothing if the table has moved on while the bot thought."""
    if change.match.stage is not Stage.PLAYING or change.state.step != step:
        return
    if change.match.at(seat).played_by_bot and play.is_allowed(change.game, seat, move):
        _knock_for_bots(change)
        # The penalty for a forgotten knock may have changed what is legal.
        if play.is_allowed(change.game, seat, move):
            change.move(seat, move)
            _knock_for_bots(change)
        rounds.finish_if_over(change)


def _let_stand(change: Transaction) -> None:
    assert change.game is not None
    change.move(change.game.turn, PASS)
    rounds.finish_if_over(change)


def _host(match: MatchState, presence: Presence, deadlines: Deadlines) -> Iterator[tuple[float, Action]]:
    host, owner = match.member(match.host), match.member(match.owner)
    if owner is not None and owner is not host and presence.has(owner) and not owner.stand_in:
        yield deadlines.waiting_since, partial(_make_host, owner)
        return
    gone_at = deadlines.waiting_since if host is None or host.left else deadlines.gone_at(host)
    if gone_at is not None and (successor := seats.successor(match, presence)) is not None:
        yield gone_at, partial(_make_host, successor)


def _knocks(state: TableState, game: Round, deadlines: Deadlines) -> Iterator[tuple[float, Action]]:
    for seat, debt in deadlines.knocks.debts.items():
        if state.match.at(seat).played_by_bot:
            if _call_of_bot(state.match, game, seat) is not None:
                yield deadlines.waiting_since, _settle_knocks_of_bots
        elif debt.late_since is not None and game.rules.knock is Knock.CLOCK:
            yield debt.late_since, partial(_call, seat, FORGET)
        elif debt.late_since is not None and game.rules.knock is Knock.CATCH:
            bot = play.catcher(state.match)
            if bot is not None:
                yield debt.late_since + state.match.settings.pace, partial(_call, bot, CATCHES[seat])


def _settle_knocks_of_bots(change: Transaction) -> None:
    _knock_for_bots(change)
    rounds.finish_if_over(change)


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
    rounds.finish_if_over(change)  # by a hand limit


def _stand_in(member: Member, change: Transaction) -> None:
    change.edit_member(member).stand_in = True


def _sit_out(member: Member, change: Transaction) -> None:
    member = change.edit_member(member)
    member.stand_in, member.ready = True, False


def _make_host(member: Member, change: Transaction) -> None:
    change.edit().make_host(member)


def _go_on_without_the_absent(change: Transaction) -> None:
    match = change.edit()
    for member in waiting.unanswered(match):
        member.stand_in = True
        match.announce("sits-out", member)
        proposals.go_on_without(match, member)
    proposals.adopt_if_agreed(change)


def _drop_proposal(change: Transaction) -> None:
    proposals.drop(change.edit(), "lapsed")


def _end_claim(member_id: int, change: Transaction) -> None:
    """Someone alone among bots has nobody to ask, so there it is enough that the seat has not objected."""
    match = change.edit()
    for member in match.members + match.barred:
        if member.id == member_id and member.claim is not None:
            key, member.claim = member.claim[1], None
            if claims.is_alone(match, member):
                claims.move_unapproved(match, member, key)
