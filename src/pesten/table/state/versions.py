"""Entries of version 1, which kept the score by name and put other rules in force at once.

They are in stored tables, and a server of that version may still write them during an upgrade.
"""

from dataclasses import replace

from msgspec import structs

from pesten.engine.scoring import Result, Score
from pesten.protocol.messages import Stage
from pesten.rules.ruleset import Rules
from pesten.table.state.match import VERSION, MatchState, Proposal
from pesten.table.state.standings import standings


def for_version_one(match: MatchState) -> MatchState:
    """With the score also where a server of version 1 looks for it."""
    score = match.score
    wins, points = (
        {member.name: tally[member.id] for member in match.members if member.id in tally}
        for tally in (score.wins, score.points)
    )
    return structs.replace(match, score_by_name=Score(score.rounds, wins, points), dealer=score.dealer)


def upgrade(match: MatchState, before: MatchState, in_force: Rules, latest: Rules, dealt: bool) -> bool:
    """Changes `match`, which follows `before`. True if its rules, the `latest`, were only proposed."""
    match.version, match.owner = VERSION, match.host
    match.name, match.barred, match.announcements = before.name, before.barred, before.announcements
    match.last_number = max(match.rules_number, before.last_number)
    for member in match.members:
        member.ready = member.agreed and not member.bot if match.stage is Stage.LOBBY else member.ready
        if known := before.member(member.id):
            member.link, member.earlier_keys = known.link, known.earlier_keys

    match.score = _score(match, before, latest if dealt else in_force)
    yes = tuple(member.id for member in match.people if member.agreed)
    unanimous = len(yes) == len(match.people)
    recounts = match.score.rounds > 0 and latest.score is not in_force.score
    settled = (unanimous or len(match.people) == 1) and not recounts
    proposed = match.rules_number != before.rules_number and not (dealt or settled)
    if proposed:
        if match.stage in (Stage.LOBBY, Stage.BETWEEN):
            # Nobody was told that other counting starts a new match, so they are asked again.
            match.proposal = Proposal(match.rules_number, match.host, () if unanimous else yes)
        match.rules_number = before.rules_number
        for member in match.people:
            member.agreed = (known := before.member(member.id)) is not None and known.agreed
    if match.stage is Stage.FINISHED and before.stage is Stage.FINISHED:
        match.final = before.final
    elif match.stage is Stage.FINISHED:
        match.final = standings(match, in_force if proposed else latest)
    return proposed


def _score(match: MatchState, before: MatchState, rules: Rules) -> Score[int]:
    score = before.score if match.score_by_name.rounds else Score[int]()
    if (shown := match.result) is not None and match.score_by_name.rounds > score.rounds:
        result = Result(shown.ending, tuple(shown.places), None, (), tuple(shown.points), 0, rules.score)
        score = score.after(match.seats, result)
    return replace(score, dealer=match.dealer)
