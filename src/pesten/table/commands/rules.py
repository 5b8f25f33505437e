"""Proposing rules, and saying yes or no."""

from msgspec import structs

from pesten.engine.turn.dealing import check_players
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import parse_rules, preset
from pesten.rules.ruleset import MIN_PLAYERS
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.rule_limits import check_effects_a_card
from pesten.table.state import proposals
from pesten.table.state.match import Proposal


def propose(context: Context, command: commands.SetRules) -> None:
    member, change = context.speaker(), context.change
    context.require(Stage.LOBBY, Stage.BETWEEN)
    if command.preset is not None and command.text is None:
        rules = preset(command.preset)
    elif command.text is not None and command.preset is None:
        rules = parse_rules(command.text)
        check_effects_a_card(rules)
    else:
        raise Refusal("table.preset-or-text")
    match = change.edit()
    if match.proposal is not None and rules == change.proposed:
        _say_yes(context)
    elif rules == change.rules:
        _say_no(context)
    else:
        if len(match.members) >= MIN_PLAYERS:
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
