"""Getting a seat back on another device: with a personal link, or because someone at the table says so."""

import secrets

from pesten.protocol import commands
from pesten.table.commands.context import Context
from pesten.table.names import accepted_name
from pesten.table.refusal import Refusal
from pesten.table.state import waiting
from pesten.table.state.match import MatchState, Member
from pesten.table.updates.presence import hashed

_EARLIER_KEYS_KEPT = 8


def claim(context: Context, command: commands.Claim) -> None:
    match, member = _newcomer(context), context.change.edit_member(context.member(command.member))
    if context.key in member.earlier_keys:
        member.earlier_keys = member.earlier_keys[: member.earlier_keys.index(context.key)]
        _move(match, member, context.key)
        return
    if match.barred_with(context.key) is not None:
        raise Refusal("table.barred")
    _require_unused(context, member)
    if is_alone(match, member) and not context.presence.has(member):
        move_unapproved(match, member, context.key)
    else:
        ask_for(match, member, context.key)


def grant(context: Context, command: commands.Grant) -> None:
    member, match = _asked_for(context, command.member), context.change.edit()
    if member.claim is None or member.claim[0] != command.claim:
        raise Refusal("table.no-such-claim", name=member.name)
    if member in match.barred:
        _let_in(context, member)
        return
    if member.id != context.sender().id:
        _require_unused(context, member)
    member.earlier_keys = ()
    _move(match, member, member.claim[1])


def deny(context: Context, command: commands.Deny) -> None:
    _asked_for(context, command.member).claim = None


def withdraw(context: Context, command: commands.Withdraw) -> None:
    drop_claims(context.change.edit(), context.key)


def set_link(context: Context, command: commands.SetLink) -> None:
    context.change.edit_member(context.sender()).link = hashed(command.token)


def use_link(context: Context, command: commands.UseLink) -> None:
    link = hashed(command.token)
    member = next((member for member in context.change.edit().members if member.link == link), None)
    if member is None:
        raise Refusal("table.no-such-link")
    if member.key != context.key:
        member.earlier_keys = ()
        _move(_newcomer(context), member, context.key)


def ask_for(match: MatchState, member: Member, key: str) -> None:
    if member.claim is None or member.claim[1] != key:
        drop_claims(match, key)
        # Whoever approves reads this number off the right device, so a stranger's claim cannot slip in.
        member.claim = (1000 + secrets.randbelow(9000), key)


def drop_claims(match: MatchState, key: str) -> None:
    for member in match.members + match.barred:
        if member.claim is not None and member.claim[1] == key:
            member.claim = None


def is_alone(match: MatchState, member: Member) -> bool:
    return member in match.members and all(other.id == member.id for other in match.people)


def move_unapproved(match: MatchState, member: Member, key: str) -> None:
    """Nobody could vouch for the new device, so the old one can always undo it."""
    if member.key is not None and len(member.earlier_keys) < _EARLIER_KEYS_KEPT:
        member.earlier_keys = (*member.earlier_keys, member.key)
    _move(match, member, key)


def _move(match: MatchState, member: Member, key: str) -> None:
    drop_claims(match, key)
    match.barred = [one for one in match.barred if one.key != key]
    member.key, member.claim, member.stand_in, member.left = key, None, False, False
    match.announce("moved", member)


def _let_in(context: Context, member: Member) -> None:
    """As the player who they were, with their score and any hand that a bot was finishing."""
    match = context.change.edit()
    match.barred.remove(member)
    member.claim = None
    if (finishing := match.member(member.id)) is not None:
        finishing.key, finishing.removed, finishing.stand_in = member.key, False, False
        return
    context.require_room()
    accepted_name(member.name, [other.name for other in match.members])
    match.members.append(member)


def _newcomer(context: Context) -> MatchState:
    if context.change.match.holder(context.key) is not None:
        raise Refusal("table.already-seated")
    return context.change.edit()


def _asked_for(context: Context, member_id: int) -> Member:
    """If the sender may answer for that seat."""
    sender, match = context.sender(), context.change.edit()
    member = next((one for one in match.barred if one.id == member_id), None)
    member = member or context.change.edit_member(context.member(member_id))
    if (
        sender.id not in (match.host, member.id)
        and context.deadlines.host_decides_for(member, context.now) != 0
    ):
        raise Refusal("table.host-only")
    return member


def _require_unused(context: Context, member: Member) -> None:
    why = waiting.why_awaited(context.change.match, context.change.game, member)
    unused = member.stand_in or not context.presence.has(member)
    if member.bot is not None or not (unused or context.deadlines.patience(member, why, context.now) == 0):
        raise Refusal("table.seat-in-use", name=member.name)
