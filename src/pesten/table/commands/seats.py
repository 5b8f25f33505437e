"""Taking and leaving seats, the host's role, and going on without someone."""

from pesten.bots import BUILT_IN
from pesten.protocol import commands
from pesten.protocol.messages import Stage, Why
from pesten.table.commands import claims, keeping
from pesten.table.commands.context import Context
from pesten.table.names import accepted_name, look_alike
from pesten.table.refusal import Refusal
from pesten.table.schedule.deadlines import IDLE_AFTER
from pesten.table.state import proposals, waiting
from pesten.table.state.match import MatchState, Member
from pesten.table.updates.presence import Presence

_BOT_NAMES = ("Tulp", "Molen", "Klomp", "Kaas", "Fiets", "Drop", "Gracht", "Polder", "Haring", "Tegel")
_MOST_BARRED = 30


def join(context: Context, command: commands.Join) -> None:
    match = context.change.edit()
    if match.holder(context.key) is not None:
        context.speaker()
    elif match.settings.locked:
        raise Refusal("table.locked")
    elif (barred := match.barred_with(context.key)) is not None and match.people:
        barred.name = accepted_name(command.name, [one.name for one in match.members if one.id != barred.id])
        claims.ask_for(match, barred, context.key)
    else:
        member = _seat(context, command.name)
        member.key = context.key
        claims.drop_claims(match, context.key)
        match.barred = [one for one in match.barred if one.key != context.key]
        if match.host is None:
            match.host = match.owner = member.id


def _check_bot(context: Context, bot: str) -> None:
    if not context.runner.knows(bot):
        raise Refusal("table.no-such-bot", text=bot, known=", ".join(BUILT_IN))


def set_bot(context: Context, command: commands.SetBot) -> None:
    _check_bot(context, command.bot)
    member = context.member(command.member)
    if member.bot is None:
        raise Refusal("table.not-a-bot", text=member.name)
    context.change.edit_member(member).bot = command.bot


def add_bot(context: Context, command: commands.AddBot) -> None:
    _check_bot(context, command.bot)
    names = [member.name for member in context.change.match.members]
    free = (name for name in _BOT_NAMES if not any(look_alike(name, taken) for taken in names))
    member = _seat(context, next(free, ""))
    member.bot, member.agreed = command.bot, True
    if context.change.match.stage is Stage.LOBBY:
        # Or a host who has agreed would start the match with the first of several bots.
        context.speaker().ready = False


def leave(context: Context, command: commands.Leave) -> None:
    member, match = context.change.edit_member(context.sender()), context.change.edit()
    if member.left:
        return
    proposals.go_on_without(match, member)
    member.left = member.stand_in = True
    in_match = member.id in match.seats or member.id in match.score.wins
    if not in_match or match.stage is Stage.FINISHED:
        match.members.remove(member)
    match.announce("left", member)
    if match.host == member.id and (match.people or member not in match.members):
        match.make_host(successor(match, context.presence) or next(iter(match.people), None))
    if match.owner == member.id:
        match.owner = match.host


def remove(context: Context, command: commands.Remove) -> None:
    member, match = context.change.edit_member(context.member(command.member)), context.change.edit()
    if member.id == match.host:
        raise Refusal("table.remove-self")
    if match.name and member.id == match.owner:  # or whoever fills in could take the table, and delete it
        keeping.require_owner(match)
    proposals.go_on_without(match, member)
    if member.bot is None:
        match.barred = [*match.barred, Member(member.id, member.name, key=member.key)][-_MOST_BARRED:]
        match.announce("removed", member)
    if match.owner == member.id:
        match.owner = match.host
    at = match.members.index(member)
    if match.stage is Stage.PLAYING and member.id in match.seats:
        match.members[at] = Member(
            member.id, member.name, member.bot, agreed=True, stand_in=True, removed=True
        )
    else:
        del match.members[at]


def order(context: Context, command: commands.Order) -> None:
    context.require(Stage.LOBBY, Stage.BETWEEN)
    match = context.change.edit()
    if sorted(command.members) != sorted(member.id for member in match.members):
        raise Refusal("table.order")
    match.members.sort(key=lambda member: command.members.index(member.id))


def hand_over(context: Context, command: commands.HandOver) -> None:
    member, match = context.member(command.member), context.change.edit()
    if member not in match.people:
        raise Refusal("table.no-host", name=member.name)
    if match.owner == match.host:  # someone who only fills in cannot give the role away for good
        match.owner = member.id
    match.make_host(member)


def stand_in(context: Context, command: commands.StandIn) -> None:
    member, match = context.change.edit_member(context.member(command.member)), context.change.edit()
    own = member.id == context.sender().id
    sender = member if own else context.speaker()
    why = waiting.why_awaited(match, context.change.game, member)
    if member.bot is not None:
        return
    needs_waiting = why is Why.ANSWER or not member.stand_in
    if not own and needs_waiting and context.deadlines.patience(member, why, context.now) != 0:
        reason = "table.no-hurry" if match.settings.slow else "table.still-there"
        raise Refusal(reason, name=member.name, seconds=int(IDLE_AFTER))
    if why is Why.ANSWER or why is Why.AGREE:
        match.announce("sits-out", member)
    member.stand_in = True
    proposals.go_on_without(match, member)
    if member.id == match.host:
        match.make_host(sender)


def return_(context: Context, command: commands.Return) -> None:
    context.speaker()


def successor(match: MatchState, presence: Presence) -> Member | None:
    """Who becomes host if the host is gone."""
    there = [member for member in match.people if presence.has(member) and member.id != match.host]
    return min(there, key=lambda member: member.stand_in, default=None)


def _seat(context: Context, typed: str) -> Member:
    match = context.change.edit()
    context.require_room()
    name = accepted_name(typed, [member.name for member in match.members])
    match.last_id += 1
    match.members.append(Member(match.last_id, name))
    return match.members[-1]
