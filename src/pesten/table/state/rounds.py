"""From the lobby to the end of the match: when a round is dealt, and what its end changes."""

from pesten.engine.scoring import Score
from pesten.protocol.messages import RoundResult, Stage
from pesten.protocol.views import notation
from pesten.rules.ruleset import MIN_PLAYERS, Rules
from pesten.table.state.match import MatchState, Member
from pesten.table.state.transaction import Transaction


def next_players(match: MatchState) -> list[Member]:
    """Late-comers are only dealt in once they have agreed, and nobody waits for them."""
    if match.stage is Stage.LOBBY:
        return match.members
    latecomers_join = match.stage is Stage.BETWEEN
    return [m for m in match.members if m.id in match.seats or (latecomers_join and m.agreed)]


def awaited(match: MatchState) -> list[Member]:
    """The people whose word is needed before the next deal."""
    people = [member for member in next_players(match) if not member.played_by_bot]
    if match.stage is Stage.LOBBY:
        return [member for member in people if not member.agreed]
    return [member for member in people if member.id in match.seats and not (member.agreed and member.ready)]


def can_deal(match: MatchState, rules: Rules) -> bool:
    if match.stage is Stage.PLAYING or match.stage is Stage.FINISHED or awaited(match):
        return False
    players = next_players(match)
    least = (match.stage is Stage.LOBBY and match.settings.start_at) or MIN_PLAYERS
    # Stand-ins may finish a match, but with no end to it they would play for as long as a tab stays open.
    endless = match.settings.rounds is None
    people = any(not member.played_by_bot if endless else member.bot is None for member in players)
    return people and len(players) >= least and len(players) in rules.player_counts()


def deal_if_ready(change: Transaction) -> None:
    if not can_deal(change.match, change.rules):
        return
    match = change.edit()
    players = next_players(match)
    if match.stage is Stage.LOBBY:
        match.dealer = match.settings.oldest
    match.seats = [member.id for member in players]
    match.names = [member.name for member in players]
    match.round += 1
    match.deciding = match.stage is Stage.TIED
    match.redealt = False
    _deal(change)


def redeal(change: Transaction) -> None:
    """For a stored round that this engine cannot play on. The score stands."""
    change.edit().redealt = True
    _deal(change)


def finish_if_over(change: Transaction) -> None:
    result = change.game.result if change.game else None
    if result is None:
        return
    match = change.edit()
    hands = [notation(sorted(hand)) for hand in result.hands]
    match.result = RoundResult(match.names, result.ending, list(result.places), hands, list(result.points))
    match.score = match.score.after(match.names, result)
    match.dealer = match.seats[result.next_dealer]
    _leave_round(match, Stage.BETWEEN)
    finish_if_decided(change)


def finish_if_decided(change: Transaction) -> None:
    match = change.match
    decided = match.deciding or match.score.decided(change.rules, match.settings.rounds)
    if match.stage is Stage.BETWEEN and decided:
        stop(change)


def stop(change: Transaction) -> None:
    match = change.edit()
    tied = match.stage is not Stage.TIED and len(match.score.leaders(change.rules)) > 1
    if match.stage is Stage.PLAYING:
        match.round -= 1
    _leave_round(match, Stage.TIED if tied else Stage.FINISHED)


def back_to_lobby(change: Transaction) -> None:
    match = change.edit()
    match.stage = Stage.LOBBY
    match.number += 1
    match.round = 0
    match.redealt = False
    match.seats, match.names = [], []
    match.score, match.result = Score(), None
    for member in match.members:
        member.agreed = member.bot is not None
        member.stand_in = False
    change.game = None


def _deal(change: Transaction) -> None:
    match = change.edit()
    dealer = match.seats.index(match.dealer) if match.dealer in match.seats else 0
    match.dealer = match.seats[dealer]
    match.stage = Stage.PLAYING
    match.deals += 1
    match.result = None
    for member in match.members:
        member.ready = False
    change.deal(dealer)
    finish_if_over(change)  # a first card that acts can do anything


def _leave_round(match: MatchState, stage: Stage) -> None:
    match.stage = stage
    match.members = [member for member in match.members if not member.removed]
    for member in match.members:
        member.ready = False
