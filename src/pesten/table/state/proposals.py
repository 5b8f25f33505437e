"""The end of a proposal. Until then it has no effect, except that nothing is dealt."""

from msgspec import structs

from pesten.protocol.messages import Stage
from pesten.rules.ruleset import MIN_PLAYERS, Rules
from pesten.table.state import rounds
from pesten.table.state.match import Happening, MatchState, Member
from pesten.table.state.transaction import Transaction
from pesten.table.state.waiting import unanswered


def starts_new_match(match: MatchState, in_force: Rules, proposed: Rules) -> bool:
    """A match is counted one way."""
    return match.score.rounds > 0 and proposed.score is not in_force.score


def drop(match: MatchState, why: Happening, member: Member | None = None) -> None:
    match.proposal = None
    match.announce(why, member)


def go_on_without(match: MatchState, member: Member) -> None:
    """Their own proposal goes with them, or they could keep a table busy with ever new ones."""
    proposal = match.proposal
    if proposal is not None and proposal.by == member.id:
        drop(match, "withdrawn", member)
    elif proposal is not None and member.id not in proposal.yes + proposal.passed:
        match.proposal = structs.replace(proposal, passed=(*proposal.passed, member.id))


def adopt_if_agreed(change: Transaction) -> None:
    proposal = change.match.proposal
    if proposal is None or unanswered(change.match):
        return
    match, rules = change.edit(), change.proposed.rules
    out = [member for member in match.members if not match.accepts(member)]
    if any(member.at_table for member in out) and len(match.members) - len(out) < MIN_PLAYERS:
        drop(match, "too-few")
        return
    new_match = match.stage is Stage.BETWEEN and starts_new_match(match, change.rules, rules)
    for member in match.members:
        member.agreed = member not in out
    if len(match.people) > 1 or new_match:
        match.announce("new-match" if new_match else "agreed")
    if new_match:
        rounds.start_counting_afresh(match)
    match.rules_number, match.proposal = proposal.number, None
    change.set_rules(change.proposed)
