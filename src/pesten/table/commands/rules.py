"""Proposing rules, and saying yes or no."""

from dataclasses import replace

from msgspec import structs

from pesten.engine.turn.dealing import check_players
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import export_rules, parse_rules, preset
from pesten.rules.ruleset import MIN_PLAYERS, Rules
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.rule_limits import check_effects_a_card
from pesten.table.state import proposals
from pesten.table.state.match import Proposal


def propose(context: Context, command: commands.SetRules) -> None:
    context.speaker()
    context.require(Stage.LOBBY, Stage.BETWEEN)
    if command.preset is not None and command.text is None:
        rules = preset(command.preset)
    elif command.text is not None and command.preset is None:
        rules = parse_rules(command.text)
        check_effects_a_card(rules)
    else:
        raise Refusal("table.preset-or-text")
    _propose(context, rules)


def head_start(context: Context, command: commands.HeadStart) -> None:
    context.speaker()
    context.require(Stage.LOBBY, Stage.BETWEEN)
    change = context.change
    rules = change.rules if change.match.proposal is None else change.proposed
    given = rules.head_start.given(context.member(command.member).name, command.cards)
    _propose(
        context, parse_rules(export_rules(replace(rules, head_start=given)))
    )  # which holds it to the limits


def _propose(context: Context, rules: Rules) -> None:
    member, change = context.sender(), context.change
    match = change.edit()
    if match.proposal is not None and rules == change.proposed:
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
        change.propose(rules)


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
