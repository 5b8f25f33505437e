"""Which function carries out which command."""

from collections.abc import Callable
from typing import Any

from pesten.protocol import commands
from pesten.table.commands import lobby, play, seats
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.state import rounds

_HANDLERS: dict[type[commands.Command], Callable[[Context, Any], None]] = {
    commands.Play: play.play,
    commands.React: play.react,
    commands.Join: seats.join,
    commands.Leave: seats.leave,
    commands.StandIn: seats.stand_in,
    commands.Return: seats.return_,
    commands.Claim: seats.claim,
    commands.Grant: seats.grant,
    commands.AddBot: seats.add_bot,
    commands.Remove: seats.remove,
    commands.Order: seats.order,
    commands.Agree: lobby.agree,
    commands.Ready: lobby.ready,
    commands.OneMore: lobby.one_more,
    commands.Rematch: lobby.rematch,
    commands.SetRules: lobby.set_rules,
    commands.Configure: lobby.configure,
    commands.Stop: lobby.stop,
}


def carry_out(context: Context, command: commands.Command) -> None:
    if isinstance(command, commands.HostCommand) and context.sender().id != context.change.match.host:
        raise Refusal("table.host-only")
    _HANDLERS[type(command)](context, command)
    if isinstance(command, commands.Agree | commands.Ready | commands.OneMore | commands.Rematch):
        rounds.deal_if_ready(context.change)
