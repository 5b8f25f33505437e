"""Sitting down at a table: in the seat we had, in a new one, or in one that we ask back."""

import getpass

from pesten.client.connection import Connection
from pesten.client.keys import SeatKey
from pesten.client.remote import TurnedAway
from pesten.engine.match import LONGEST_NAME, check_names, unique_name
from pesten.errors import SetupError
from pesten.protocol.commands import Claim, Join, UseLink
from pesten.protocol.messages import MemberInfo, Stage

_ATTEMPTS = 30  # others may take the name that we chose while our command is on its way


async def take_seat(
    connection: Connection, key: SeatKey, name: str | None, default: str, token: str | None = None
) -> None:
    """Afterwards we are a member, or have asked for a seat and wait for the answer, or the match is over."""
    if token is not None and (refused := await connection.send(UseLink(token))):
        raise TurnedAway(refused)
    in_use = False
    for attempt in range(1, _ATTEMPTS + 1):
        now = connection.now
        if now.me is not None:
            key.remember(now.me.name)
            return
        if now.you.claim is not None:
            return
        members = {member.name.casefold(): member for member in now.table.members}
        ours = now.member(now.you.lost_seat) or (members.get(name.casefold()) if name else None)
        if ours and not in_use and not now.you.barred and _may_be_us(ours, key):
            refused = await connection.send(Claim(ours.id))
            if in_use := refused is not None and refused.reason == "table.seat-in-use":
                continue
        else:
            chosen = unique_name(name or default, set(members))
            refused = await connection.send(Join(chosen))
        if refused is not None and now.table.stage is Stage.FINISHED:
            return
        if refused is not None and (connection.now.table == now.table or attempt == _ATTEMPTS):
            raise TurnedAway(refused)


def login_name() -> str | None:
    try:
        name = getpass.getuser().capitalize()[:LONGEST_NAME]
        check_names([name])
    except (KeyError, OSError, ImportError, SetupError):
        return None
    return name


def _may_be_us(member: MemberInfo, key: SeatKey) -> bool:
    return member.bot is None and member.name.casefold() not in key.names_of_others()
