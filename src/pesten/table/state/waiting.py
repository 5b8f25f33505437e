"""Who plays in the next round, and whom or what the table waits for."""

from pesten.engine.round import Round
from pesten.protocol.messages import Missing, Stage, Why
from pesten.rules.ruleset import MIN_PLAYERS, Rules, Teams
from pesten.table.state.match import MatchState, Member
from pesten.table.state.table_rules import TableRules


def next_players(match: MatchState) -> list[Member]:
    """Nobody is dealt in under rules that they did not accept."""
    agreed = [member for member in match.members if member.agreed and not member.removed]
    if match.stage is Stage.LOBBY:
        return [member for member in agreed if member.ready or member.bot is not None]
    if match.stage is Stage.TIED:
        return [member for member in agreed if member.at_table and member.id in match.score.wins]
    return agreed


def teams(rules: Rules, members: list[int]) -> list[list[int]]:
    """If these members, in this order, make up any."""
    if rules.teams is Teams.NONE or not rules.makes_teams(len(members)):
        return []
    seats = dict.fromkeys(tuple(sorted(rules.team_of(seat, len(members)))) for seat in range(len(members)))
    return [[members[seat] for seat in team] for team in seats]


def unready(match: MatchState) -> list[Member]:
    """Those without whose word there is no deal, unless the table goes on without them.

    Nobody waits for a latecomer: they are dealt in once they have agreed.
    """
    if match.stage is Stage.PLAYING or match.stage is Stage.FINISHED:
        return []
    playing = match.score.wins if match.stage is Stage.TIED else match.seats
    return [
        member
        for member in match.people
        if (match.stage is Stage.LOBBY or member.id in playing)
        and not (match.accepts(member) and member.ready)
    ]


def unanswered(match: MatchState) -> list[Member]:
    proposal = match.proposal
    return [one for one in match.people if one.id not in proposal.yes + proposal.passed] if proposal else []


def awaited(match: MatchState, game: Round | None) -> list[tuple[Member, Why]]:
    if match.stage is Stage.PLAYING:
        member = match.at(game.turn) if game is not None and not game.over else None
        return [] if member is None or member.played_by_bot else [(member, Why.MOVE)]
    asked = unanswered(match)
    between = Why.ONE_MORE if match.stage is Stage.TIED else Why.READY
    return [(member, Why.ANSWER) for member in asked] + [
        (member, between if match.stage is not Stage.LOBBY and match.accepts(member) else Why.AGREE)
        for member in unready(match)
        if not member.stand_in and member not in asked
    ]


def why_awaited(match: MatchState, game: Round | None, member: Member) -> Why | None:
    return next((why for one, why in awaited(match, game) if one.id == member.id), None)


def missing(match: MatchState, rules: TableRules) -> Missing | None:
    """What would keep the table from dealing, even if all who are awaited said yes."""
    if match.stage is Stage.PLAYING or match.stage is Stage.FINISHED:
        return None
    players = {member.id: member for member in next_players(match)}
    players |= {member.id: member for member, _ in awaited(match, None)}
    # Someone who sits out has still come, or they could hold up a table that waits for a number.
    to_come = match.stage is Stage.LOBBY and len(match.members) < (match.settings.start_at or 0)
    if to_come or len(players) < MIN_PLAYERS:
        return Missing.PLAYERS
    if not rules.rules.makes_teams(len(players)):
        return Missing.TEAMS
    if len(players) not in rules.player_counts:
        return Missing.CARDS
    # Stand-ins may finish a match, but with no end to it they would play for as long as a tab stays open.
    endless = match.settings.rounds is None
    people = any(not one.played_by_bot if endless else one.bot is None for one in players.values())
    return None if people else Missing.PEOPLE


def can_deal(match: MatchState, rules: TableRules) -> bool:
    idle = match.stage is not Stage.PLAYING and match.stage is not Stage.FINISHED
    return idle and match.proposal is None and not awaited(match, None) and missing(match, rules) is None
