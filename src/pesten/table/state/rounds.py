"""From the lobby to the end of the match: when a round is dealt, and what its end changes."""

from dataclasses import replace

from msgspec import structs

from pesten.engine.scoring import Score
from pesten.protocol.messages import RoundResult, Stage
from pesten.protocol.views import notation
from pesten.table.state.match import MatchState
from pesten.table.state.standings import standings
from pesten.table.state.transaction import Transaction
from pesten.table.state.waiting import awaited, can_deal, missing, next_players, teams


def deal_if_ready(change: Transaction) -> None:
    if not can_deal(change.match, change.in_force):
        return
    match = change.edit()
    players = next_players(match)
    if match.stage is Stage.LOBBY:
        match.score = Score(dealer=match.settings.oldest)
        for member in match.members:
            member.agreed = member in players  # whoever sits out is asked on coming back
    match.seats = [member.id for member in players]
    match.names = [member.name for member in players]
    match.round = match.score.rounds + 1
    match.deciding = match.stage is Stage.TIED
    match.redealt = False
    match.final = None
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
    match.result = RoundResult(
        match.names, result.ending, list(result.places), hands, list(result.points), list(result.partners)
    )
    match.score = match.score.after(match.seats, result)
    _leave_round(match, Stage.BETWEEN)
    finish_if_decided(change)


def finish_if_decided(change: Transaction) -> None:
    match = change.match
    playing = [member for member in match.contenders if member in match.seats]
    decided = match.deciding or match.score.decided(change.rules, match.settings.rounds, playing)
    if match.stage is Stage.BETWEEN and decided:
        stop(change)


def finish_if_tie_is_settled(change: Transaction) -> None:
    """Because a leader is gone, or because too few are left for a deciding round."""
    match = change.match
    if match.stage is Stage.TIED:
        impossible = not awaited(match, None) and missing(match, change.in_force) is not None
        if impossible or not _is_level(change):
            stop(change)


def stop(change: Transaction) -> None:
    match = change.edit()
    tied = match.stage is not Stage.TIED and _is_level(change)
    if match.stage is Stage.PLAYING:
        match.round -= 1
    match.proposal = None
    _leave_round(match, Stage.TIED)
    if not tied:
        match.final, match.stage = standings(match, change.rules), Stage.FINISHED
        match.members = [member for member in match.members if member.at_table]
        if match.member(match.host) is None:
            match.host = match.owner = None


def start_counting_afresh(match: MatchState) -> None:
    match.number += 1
    match.score = Score(dealer=match.score.dealer)


def back_to_lobby(change: Transaction) -> None:
    match = change.edit()
    start_counting_afresh(match)
    match.stage = Stage.LOBBY
    match.settings = structs.replace(match.settings, start_at=None)  # or whoever leaves blocks a rematch
    match.round = 0
    match.redealt = False
    match.seats, match.names, match.result = [], [], None
    for member in match.members:
        member.ready = False
    change.game = None


def _is_level(change: Transaction) -> bool:
    """Partners who lead together have nothing to decide."""
    match, rules = change.match, change.rules
    leaders = set(match.score.leaders(rules, match.contenders))
    return len(leaders) > 1 and not any(leaders <= set(team) for team in teams(rules, match.seats))


def _deal(change: Transaction) -> None:
    match = change.edit()
    dealer = match.score.dealer_among(match.seats)
    match.score = replace(match.score, dealer=match.seats[dealer])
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
