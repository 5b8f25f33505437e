"""Which function carries out which command."""

from collections.abc import Callable
from typing import Any

from pesten.protocol import commands
from pesten.table.commands import claims, keeping, lobby, play, rules, seats, teaching
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.state import proposals, rounds

_HANDLERS: dict[type[commands.Command], Callable[[Context, Any], None]] = {
    commands.Play: play.play,
    commands.Catch: play.catch,
    commands.React: play.react,
    commands.Join: seats.join,
    commands.Leave: seats.leave,
    commands.StandIn: seats.stand_in,
    commands.Return: seats.return_,
    commands.Claim: claims.claim,
    commands.Withdraw: claims.withdraw,
    commands.Deny: claims.deny,
    commands.SetLink: claims.set_link,
    commands.UseLink: claims.use_link,
    commands.Grant: claims.grant,
    commands.HandOver: seats.hand_over,
    commands.AddBot: seats.add_bot,
    commands.SetBot: seats.set_bot,
    commands.Learn: teaching.learn,
    commands.Remove: seats.remove,
    commands.Order: seats.order,
    commands.Agree: rules.agree,
    commands.Decline: rules.decline,
    commands.Ready: lobby.ready,
    commands.OneMore: lobby.one_more,
    commands.Rematch: lobby.rematch,
    commands.SetRules: rules.propose,
    commands.HeadStart: rules.propose,
    commands.Configure: lobby.configure,
    commands.Rename: keeping.rename,
    commands.Delete: keeping.delete,
    commands.Stop: lobby.stop,
}
# After other commands a deal waits for its time, so that the host can arrange several things.
_LAST_WORDS = (
    commands.Agree,
    commands.Decline,
    commands.Ready,
    commands.OneMore,
    commands.Rematch,
    commands.StandIn,
)


def carry_out(context: Context, command: commands.Command) -> None:
    if isinstance(command, commands.HostCommand) and context.sender().id != context.change.match.host:
        raise Refusal("table.host-only")
    _HANDLERS[type(command)](context, command)
    if context.change.entry.match is None:  # a move, after which there is nothing to settle
        return
    proposals.adopt_if_agreed(context.change)
    rounds.finish_if_tie_is_settled(context.change)
    if isinstance(command, commands.Agree | commands.Ready):
        lobby.check_enough_cards(context)
    if isinstance(command, _LAST_WORDS):
        lobby.ask_the_absent_again(context)
        rounds.deal_if_ready(context.change)
