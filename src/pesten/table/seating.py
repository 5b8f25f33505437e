"""Taking, leaving and handing over seats."""

import secrets
import unicodedata

from pesten.bots import BUILT_IN
from pesten.engine.match import check_names
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.table import rounds
from pesten.table.desk import Desk
from pesten.table.draft import Draft
from pesten.table.presence import Presence
from pesten.table.refusal import Refusal
from pesten.table.sitting import Member, Sitting

IDLE_AFTER = 30.0  # seconds of waiting after which the others may call a stand-in
_BOT_NAMES = ("Tulp", "Molen", "Klomp", "Kaas", "Fiets", "Drop", "Gracht", "Polder", "Haring", "Tegel")


def join(desk: Desk, command: commands.Join) -> None:
    sitting = desk.draft.sitting
    if sitting.holder(desk.key) is not None:
        return
    if sitting.settings.locked:
        raise Refusal("table.locked")
    member = _seat(desk.draft, " ".join(unicodedata.normalize("NFC", command.name).split()))
    member.key = desk.key
    _drop_claims(desk.draft.edit(), desk.key)
    if sitting.host is None:
        desk.draft.edit().host = member.id


def add_bot(desk: Desk, command: commands.AddBot) -> None:
    if not desk.thinker.knows(command.bot):
        raise Refusal("table.no-such-bot", text=command.bot, known=", ".join(BUILT_IN))
    taken = {member.name.casefold() for member in desk.draft.sitting.members}
    name = next((name for name in _BOT_NAMES if name.casefold() not in taken), "")
    member = _seat(desk.draft, name)
    member.bot, member.agreed = command.bot, True
    if desk.draft.sitting.stage is Stage.LOBBY:
        # Or a host who has agreed would start the match with the first of several bots.
        desk.draft.edit_member(desk.sender()).agreed = False


def leave(desk: Desk, command: commands.Leave) -> None:
    member, sitting = desk.sender(), desk.draft.edit()
    if member.id in sitting.seats and sitting.stage is not Stage.FINISHED:
        desk.draft.edit_member(member).stand_in = True
    else:
        sitting.members = [other for other in sitting.members if other.id != member.id]
    if sitting.host == member.id:
        sitting.host = successor(sitting, desk.presence) or _anyone_left(sitting)


def remove(desk: Desk, command: commands.Remove) -> None:
    member = desk.draft.edit_member(desk.member(command.member))
    sitting = desk.draft.edit()
    if member.id == sitting.host:
        raise Refusal("table.remove-self")
    if sitting.stage is Stage.PLAYING and member.id in sitting.seats:
        member.key, member.claim, member.removed, member.stand_in = None, None, True, True
    else:
        sitting.members.remove(member)


def order(desk: Desk, command: commands.Order) -> None:
    desk.require(Stage.LOBBY, Stage.BETWEEN)
    sitting = desk.draft.edit()
    if sorted(command.members) != sorted(member.id for member in sitting.members):
        raise Refusal("table.order")
    sitting.members.sort(key=lambda member: command.members.index(member.id))


def stand_in(desk: Desk, command: commands.StandIn) -> None:
    sender, member, draft = desk.sender(), desk.member(command.member), desk.draft
    desk.require(Stage.PLAYING, Stage.BETWEEN, Stage.TIED)
    if member.played_by_bot:
        return
    if draft.sitting.stage is Stage.PLAYING:
        holds_up = draft.game is not None and draft.sitting.at(draft.game.turn).id == member.id
    else:
        holds_up = member in rounds.awaited(draft.sitting)
    idle = holds_up and desk.now - desk.timers.waiting_since >= IDLE_AFTER
    if member.id != sender.id and desk.presence.has(member) and not idle:
        raise Refusal("table.still-there", name=member.name, seconds=int(IDLE_AFTER))
    draft.edit_member(member).stand_in = True


def come_back(draft: Draft, member: Member) -> None:
    if member.stand_in or member.claim:
        returned = draft.edit_member(member)
        returned.stand_in, returned.claim = False, None


def return_(desk: Desk, command: commands.Return) -> None:
    come_back(desk.draft, desk.sender())


def claim(desk: Desk, command: commands.Claim) -> None:
    if desk.draft.sitting.holder(desk.key) is not None:
        raise Refusal("table.already-seated")
    member = _absent(desk, command.member)
    if member.claim is None or member.claim[1] != desk.key:
        _drop_claims(desk.draft.edit(), desk.key)
        # The host reads this number off the right device, so a stranger's claim cannot slip in.
        desk.draft.edit_member(member).claim = (1000 + secrets.randbelow(9000), desk.key)


def grant(desk: Desk, command: commands.Grant) -> None:
    member = desk.draft.edit_member(_absent(desk, command.member))
    if member.claim is None or member.claim[0] != command.claim:
        raise Refusal("table.no-such-claim", name=member.name)
    member.key, member.claim, member.stand_in = member.claim[1], None, False


def successor(sitting: Sitting, presence: Presence) -> int | None:
    """Who becomes host if the host is gone."""
    there = [member for member in sitting.members if presence.has(member) and member.id != sitting.host]
    return min(there, key=lambda member: member.stand_in).id if there else None


def _anyone_left(sitting: Sitting) -> int | None:
    return next((member.id for member in sitting.members if member.key is not None), None)


def _seat(draft: Draft, name: str) -> Member:
    sitting = draft.edit()
    most = max(draft.rules.player_counts())
    if len(sitting.members) >= most:
        raise Refusal("table.full", most=most)
    check_names([*[member.name for member in sitting.members], name])
    sitting.last_id += 1
    sitting.members.append(Member(sitting.last_id, name))
    return sitting.members[-1]


def _absent(desk: Desk, member_id: int) -> Member:
    member = desk.member(member_id)
    if member.bot is not None or desk.presence.has(member):
        raise Refusal("table.seat-in-use", name=member.name)
    return member


def _drop_claims(sitting: Sitting, key: str) -> None:
    for member in sitting.members:
        if member.claim is not None and member.claim[1] == key:
            member.claim = None
