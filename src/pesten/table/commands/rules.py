"""Proposing rules, and saying yes or no."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from pesten.engine.turn.dealing import check_players
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import export_rules, parse_rules, preset, restore_rules
from pesten.rules.ruleset import MIN_PLAYERS
from pesten.table.asides import Aside
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.rule_limits import accepted_text
from pesten.table.state import proposals
from pesten.table.state.match import Proposal
from pesten.table.state.table_rules import Comparison, aside_if_long, read_aside


async def read_offer(context: Context, command: commands.SetRules | commands.HeadStart, aside: Aside) -> None:
    """All that takes a while, ahead of `propose`."""
    context.sender()
    context.require(Stage.LOBBY, Stage.BETWEEN)
    change = context.change
    if isinstance(command, commands.HeadStart):
        offered = change.in_force if change.match.proposal is None else change.proposed
        give = partial(_with_head_start, context.member(command.member).name, command.cards)
        text = await aside_if_long(aside, give, offered.text)
    elif command.preset is not None and command.text is None:
        text = export_rules(preset(command.preset))
    elif command.text is not None and command.preset is None:
        text = await aside_if_long(aside, accepted_text, command.text)
    else:
        raise Refusal("table.preset-or-text")
    context.offer = await read_aside(aside, text)
    if text not in (change.in_force.text, change.match.proposal and change.proposed.text):
        change.comparison = await aside_if_long(aside, Comparison, text, change.in_force.text)


def _with_head_start(name: str, cards: int, text: str) -> str:
    rules = restore_rules(text)
    given = export_rules(replace(rules, head_start=rules.head_start.given(name, cards)))
    return export_rules(parse_rules(given))  # which holds it to the limits


def propose(context: Context, command: commands.Command) -> None:
    assert context.offer is not None
    member, change, rules = context.speaker(), context.change, context.offer.rules
    match = change.edit()
    if match.proposal is not None and rules == change.proposed.rules:
        _say_yes(context)
    elif rules == change.rules:
        _say_no(context)
    else:
        may_grow = match.stage is Stage.LOBBY and not rules.makes_teams(len(match.members))
        if len(match.members) >= MIN_PLAYERS and not may_grow:
            check_players(rules, len(match.members))
        gone = [one.id for one in match.people if one.stand_in and not context.presence.has(one)]
        match.last_number += 1
        match.proposal = Proposal(match.last_number, member.id, (member.id,), tuple(gone))
        change.propose(context.offer)


def agree(context: Context, command: commands.Agree) -> None:
    member, match = context.speaker(), context.change.edit()
    if command.rules_number != match.offered_number:
        raise Refusal("table.rules-changed")
    if match.proposal is None:
        member.agreed = True
    _say_yes(context)
    member.ready |= match.stage is Stage.LOBBY


def decline(context: Context, command: commands.Decline) -> None:
    context.speaker()
    match = context.change.match
    if command.rules_number == match.rules_number:
        raise Refusal("table.in-force")
    if command.rules_number > match.last_number:
        raise Refusal("table.rules-changed")
    if command.rules_number == match.offered_number:  # or someone else was first to turn it down
        _say_no(context)


def _say_yes(context: Context) -> None:
    member, match = context.sender(), context.change.edit()
    if match.proposal is not None and member.id not in match.proposal.yes:
        match.proposal = structs.replace(match.proposal, yes=(*match.proposal.yes, member.id))


def _say_no(context: Context) -> None:
    member, match = context.sender(), context.change.edit()
    if match.proposal is not None:
        proposals.drop(match, "withdrawn" if match.proposal.by == member.id else "declined", member)
