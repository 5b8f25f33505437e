"""Which function carries out which command."""

from collections.abc import Callable
from typing import Any

from pesten.protocol import commands
from pesten.table import agreeing, playing, rounds, seating
from pesten.table.desk import Desk
from pesten.table.refusal import Refusal

_HANDLERS: dict[type[commands.Command], Callable[[Desk, Any], None]] = {
    commands.Play: playing.play,
    commands.React: playing.react,
    commands.Join: seating.join,
    commands.Leave: seating.leave,
    commands.StandIn: seating.stand_in,
    commands.Return: seating.return_,
    commands.Claim: seating.claim,
    commands.Grant: seating.grant,
    commands.AddBot: seating.add_bot,
    commands.Remove: seating.remove,
    commands.Order: seating.order,
    commands.Agree: agreeing.agree,
    commands.Ready: agreeing.ready,
    commands.OneMore: agreeing.one_more,
    commands.Rematch: agreeing.rematch,
    commands.SetRules: agreeing.set_rules,
    commands.Configure: agreeing.configure,
    commands.Stop: agreeing.stop,
}


def carry_out(desk: Desk, command: commands.Command) -> None:
    if isinstance(command, commands.HostCommand) and desk.sender().id != desk.draft.sitting.host:
        raise Refusal("table.host-only")
    _HANDLERS[type(command)](desk, command)
    if isinstance(command, commands.Agree | commands.Ready | commands.OneMore | commands.Rematch):
        rounds.deal_if_ready(desk.draft)
