"""The score as everyone is shown it."""

from pesten.protocol.messages import Stage, Standing, Standings
from pesten.rules.ruleset import Rules
from pesten.table.state.match import MatchState


def standings(match: MatchState, rules: Rules) -> Standings:
    """Once the match is over they stay as they are, whoever comes or goes."""
    if match.stage is Stage.FINISHED and match.final is not None:
        return match.final
    score, tally = match.score, match.score.tally(rules)
    places = score.places(rules, match.contenders)
    lines = [
        Standing(
            member=member.id,
            name=member.name,
            bot=member.bot is not None,
            place=places.get(member.id),
            score=tally.get(member.id, 0),
            left=member.left,
        )
        for member in match.members
        if not member.removed
    ]
    lines.sort(key=lambda line: line.place or len(places) + 1)
    return Standings(rules.score, score.rounds, lines, score.leaders(rules, match.contenders))
