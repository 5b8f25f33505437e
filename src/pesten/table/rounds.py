"""From the lobby to the end of the match: when a round is dealt, and what its end changes."""

from pesten.engine.scoring import Score
from pesten.protocol.messages import RoundResult, Stage
from pesten.protocol.views import notation
from pesten.rules.ruleset import MIN_PLAYERS, Rules
from pesten.table.draft import Draft
from pesten.table.sitting import Member, Sitting


def next_players(sitting: Sitting) -> list[Member]:
    """Late-comers are only dealt in once they have agreed, and nobody waits for them."""
    if sitting.stage is Stage.LOBBY:
        return sitting.members
    latecomers_join = sitting.stage is Stage.BETWEEN
    return [m for m in sitting.members if m.id in sitting.seats or (latecomers_join and m.agreed)]


def awaited(sitting: Sitting) -> list[Member]:
    """The people whose word is needed before the next deal."""
    people = [member for member in next_players(sitting) if not member.played_by_bot]
    if sitting.stage is Stage.LOBBY:
        return [member for member in people if not member.agreed]
    return [
        member for member in people if member.id in sitting.seats and not (member.agreed and member.ready)
    ]


def can_deal(sitting: Sitting, rules: Rules) -> bool:
    if sitting.stage is Stage.PLAYING or sitting.stage is Stage.FINISHED or awaited(sitting):
        return False
    players = next_players(sitting)
    least = (sitting.stage is Stage.LOBBY and sitting.settings.start_at) or MIN_PLAYERS
    # Stand-ins may finish a match, but with no end to it they would play for as long as a tab stays open.
    endless = sitting.settings.rounds is None
    people = any(not member.played_by_bot if endless else member.bot is None for member in players)
    return people and len(players) >= least and len(players) in rules.player_counts()


def deal_if_ready(draft: Draft) -> None:
    if not can_deal(draft.sitting, draft.rules):
        return
    sitting = draft.edit()
    players = next_players(sitting)
    if sitting.stage is Stage.LOBBY:
        sitting.dealer = sitting.settings.oldest
    sitting.seats = [member.id for member in players]
    sitting.names = [member.name for member in players]
    sitting.round += 1
    sitting.deciding = sitting.stage is Stage.TIED
    sitting.redealt = False
    _deal(draft)


def redeal(draft: Draft) -> None:
    """For a stored round that this engine cannot play on. The score stands."""
    draft.edit().redealt = True
    _deal(draft)


def finish_if_over(draft: Draft) -> None:
    result = draft.game.result if draft.game else None
    if result is None:
        return
    sitting = draft.edit()
    hands = [notation(sorted(hand)) for hand in result.hands]
    sitting.result = RoundResult(
        sitting.names, result.ending, list(result.places), hands, list(result.points)
    )
    sitting.score = sitting.score.after(sitting.names, result)
    sitting.dealer = sitting.seats[result.next_dealer]
    _leave_round(sitting, Stage.BETWEEN)
    finish_if_decided(draft)


def finish_if_decided(draft: Draft) -> None:
    sitting = draft.sitting
    decided = sitting.deciding or sitting.score.decided(draft.rules, sitting.settings.rounds)
    if sitting.stage is Stage.BETWEEN and decided:
        stop(draft)


def stop(draft: Draft) -> None:
    sitting = draft.edit()
    tied = sitting.stage is not Stage.TIED and len(sitting.score.leaders(draft.rules)) > 1
    if sitting.stage is Stage.PLAYING:
        sitting.round -= 1
    _leave_round(sitting, Stage.TIED if tied else Stage.FINISHED)


def back_to_lobby(draft: Draft) -> None:
    sitting = draft.edit()
    sitting.stage = Stage.LOBBY
    sitting.match += 1
    sitting.round = 0
    sitting.redealt = False
    sitting.seats, sitting.names = [], []
    sitting.score, sitting.result = Score(), None
    for member in sitting.members:
        member.agreed = member.bot is not None
        member.stand_in = False
    draft.game = None


def _deal(draft: Draft) -> None:
    sitting = draft.edit()
    dealer = sitting.seats.index(sitting.dealer) if sitting.dealer in sitting.seats else 0
    sitting.dealer = sitting.seats[dealer]
    sitting.stage = Stage.PLAYING
    sitting.deals += 1
    sitting.result = None
    for member in sitting.members:
        member.ready = False
    draft.deal(dealer)
    finish_if_over(draft)  # a first card that acts can do anything


def _leave_round(sitting: Sitting, stage: Stage) -> None:
    sitting.stage = stage
    sitting.members = [member for member in sitting.members if not member.removed]
    for member in sitting.members:
        member.ready = False
