"""Taking, leaving and handing over seats."""

import secrets
import unicodedata

from pesten.bots import BUILT_IN
from pesten.engine.match import check_names
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.state import rounds
from pesten.table.state.match import MatchState, Member
from pesten.table.state.transaction import Transaction
from pesten.table.updates.presence import Presence

IDLE_AFTER = 30.0  # seconds of waiting after which the others may call a stand-in
_BOT_NAMES = ("Tulp", "Molen", "Klomp", "Kaas", "Fiets", "Drop", "Gracht", "Polder", "Haring", "Tegel")


def join(context: Context, command: commands.Join) -> None:
    match = context.change.match
    if match.holder(context.key) is not None:
        return
    if match.settings.locked:
        raise Refusal("table.locked")
    member = _seat(context.change, " ".join(unicodedata.normalize("NFC", command.name).split()))
    member.key = context.key
    _drop_claims(context.change.edit(), context.key)
    if match.host is None:
        context.change.edit().host = member.id


def add_bot(context: Context, command: commands.AddBot) -> None:
    if not context.runner.knows(command.bot):
        raise Refusal("table.no-such-bot", text=command.bot, known=", ".join(BUILT_IN))
    taken = {member.name.casefold() for member in context.change.match.members}
    name = next((name for name in _BOT_NAMES if name.casefold() not in taken), "")
    member = _seat(context.change, name)
    member.bot, member.agreed = command.bot, True
    if context.change.match.stage is Stage.LOBBY:
        # Or a host who has agreed would start the match with the first of several bots.
        context.change.edit_member(context.sender()).agreed = False


def leave(context: Context, command: commands.Leave) -> None:
    member, match = context.sender(), context.change.edit()
    if member.id in match.seats and match.stage is not Stage.FINISHED:
        context.change.edit_member(member).stand_in = True
    else:
        match.members = [other for other in match.members if other.id != member.id]
    if match.host == member.id:
        match.host = successor(match, context.presence) or _anyone_left(match)


def remove(context: Context, command: commands.Remove) -> None:
    member = context.change.edit_member(context.member(command.member))
    match = context.change.edit()
    if member.id == match.host:
        raise Refusal("table.remove-self")
    if match.stage is Stage.PLAYING and member.id in match.seats:
        member.key, member.claim, member.removed, member.stand_in = None, None, True, True
    else:
        match.members.remove(member)


def order(context: Context, command: commands.Order) -> None:
    context.require(Stage.LOBBY, Stage.BETWEEN)
    match = context.change.edit()
    if sorted(command.members) != sorted(member.id for member in match.members):
        raise Refusal("table.order")
    match.members.sort(key=lambda member: command.members.index(member.id))


def stand_in(context: Context, command: commands.StandIn) -> None:
    sender, member, change = context.sender(), context.member(command.member), context.change
    context.require(Stage.PLAYING, Stage.BETWEEN, Stage.TIED)
    if member.played_by_bot:
        return
    if change.match.stage is Stage.PLAYING:
        holds_up = change.game is not None and change.match.at(change.game.turn).id == member.id
    else:
        holds_up = member in rounds.awaited(change.match)
    idle = holds_up and context.now - context.deadlines.waiting_since >= IDLE_AFTER
    if member.id != sender.id and context.presence.has(member) and not idle:
        raise Refusal("table.still-there", name=member.name, seconds=int(IDLE_AFTER))
    change.edit_member(member).stand_in = True


def come_back(change: Transaction, member: Member) -> None:
    if member.stand_in or member.claim:
        returned = change.edit_member(member)
        returned.stand_in, returned.claim = False, None


def return_(context: Context, command: commands.Return) -> None:
    come_back(context.change, context.sender())


def claim(context: Context, command: commands.Claim) -> None:
    if context.change.match.holder(context.key) is not None:
        raise Refusal("table.already-seated")
    member = _absent(context, command.member)
    if member.claim is None or member.claim[1] != context.key:
        _drop_claims(context.change.edit(), context.key)
        # The host reads this number off the right device, so a stranger's claim cannot slip in.
        context.change.edit_member(member).claim = (1000 + secrets.randbelow(9000), context.key)


def grant(context: Context, command: commands.Grant) -> None:
    member = context.change.edit_member(_absent(context, command.member))
    if member.claim is None or member.claim[0] != command.claim:
        raise Refusal("table.no-such-claim", name=member.name)
    member.key, member.claim, member.stand_in = member.claim[1], None, False


def successor(match: MatchState, presence: Presence) -> int | None:
    """Who becomes host if the host is gone."""
    there = [member for member in match.members if presence.has(member) and member.id != match.host]
    return min(there, key=lambda member: member.stand_in).id if there else None


def _anyone_left(match: MatchState) -> int | None:
    return next((member.id for member in match.members if member.key is not None), None)


def _seat(change: Transaction, name: str) -> Member:
    match = change.edit()
    most = max(change.rules.player_counts())
    if len(match.members) >= most:
        raise Refusal("table.full", most=most)
    check_names([*[member.name for member in match.members], name])
    match.last_id += 1
    match.members.append(Member(match.last_id, name))
    return match.members[-1]


def _absent(context: Context, member_id: int) -> Member:
    member = context.member(member_id)
    if member.bot is not None or context.presence.has(member):
        raise Refusal("table.seat-in-use", name=member.name)
    return member


def _drop_claims(match: MatchState, key: str) -> None:
    for member in match.members:
        if member.claim is not None and member.claim[1] == key:
            member.claim = None
