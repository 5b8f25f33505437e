"""Who leaves the round, when it is over, and who has won it."""

from __future__ import annotations

from functools import lru_cache

from pesten.cards import CARDS
from pesten.engine.events import DroppedOut, Ending, RoundEnded, WentOut
from pesten.engine.plan import NO_STEPS, Plan
from pesten.engine.state import NO_CARDS, State
from pesten.engine.turn import penalties
from pesten.engine.turn.progress import NO_OFFERS, OVER
from pesten.rules.points import card_points
from pesten.rules.ruleset import AtHandLimit, Blocked, RoundEnds, Scoring, TeamWins


def go_out(state: State) -> bool:
    """Gives each empty hand its place. True if that ends the round."""
    state.progress.emptied = False
    for seat in [state.progress.player, *state.others(state.progress.player)]:
        if state.hands[seat] or state.out >> seat & 1:
            continue
        if not state.places and seat != state.progress.player:
            state.progress.winning_card = None
        _leave(state, seat)
        state.places = [*state.places, seat]
        if state.journal is not None:
            state.journal.tell(WentOut(seat, len(state.places)))
    if not state.places:
        state.progress.winning_card = None
        return False
    if not state.plan.ends_at_first_out and not _is_decided(state):
        return False
    threat = state.progress.threat
    if threat is not None and state.plan.rules.last_card_acts and _still_in(state):
        penalties.take(state, penalties.aimed(state, threat))
    end(state, Ending.OUT)
    return True


def drop_out(state: State) -> bool:
    """Deals with the hands that are at the limit, the largest first. True if that ends the round."""
    state.progress.overfull = False
    for size, seat in sorted([(len(state.hands[seat]), seat) for seat in _still_in(state)], reverse=True):
        if size < state.plan.hand_limit:
            break
        _leave(state, seat)
        state.dropped = [*state.dropped, seat]
        state.progress.doubt = None
        if state.journal is not None:
            state.journal.tell(DroppedOut(seat, size))
        if state.plan.rules.at_hand_limit is AtHandLimit.ROUND_ENDS or _is_decided(state):
            end(state, Ending.OUT if state.places else Ending.HAND_LIMIT)
            return True
    return False


def end(state: State, ending: Ending) -> None:
    if ending is not Ending.TOO_LONG and not (state.places and state.plan.ends_at_first_out):
        winner = _winner(state, ending)
        if winner is not None and state.places[:1] != [winner]:
            state.places = [winner, *[seat for seat in state.places if seat != winner]]
            state.progress.winning_card = None
    state.progress.phase = OVER
    state.ending = ending
    state.owing = 0
    state.progress.threat = state.progress.taken = state.progress.doubt = None
    state.progress.agenda = state.progress.held = NO_STEPS
    state.progress.offers = NO_OFFERS
    state.progress.drawn = 0
    state.progress.pending = state.progress.decided = ()
    state.picks = NO_CARDS
    if state.journal is not None:
        state.journal.tell(RoundEnded(state.places[0] if state.places else None, ending))


@lru_cache(maxsize=128)
def points_of(plan: Plan) -> list[int]:
    """By the index of a card. Working them out takes far longer than a playout does."""
    points = card_points(plan.rules)
    return [points[card] for card in CARDS]


def _leave(state: State, seat: int) -> None:
    state.out |= 1 << seat
    state.skips[seat] = 0
    if seat == state.progress.player:
        state.progress.offers = NO_OFFERS


def _still_in(state: State) -> list[int]:
    return [seat for seat in range(state.plan.players) if not state.out >> seat & 1]


def _one_team(state: State, seats: list[int]) -> bool:
    return all(seat in state.team_of(seats[0]) for seat in seats)


def _is_decided(state: State) -> bool:
    if state.plan.rules.round_ends is RoundEnds.FIRST_OUT and _first_out(state) is not None:
        return True
    return _one_team(state, _still_in(state))


def _first_out(state: State) -> int | None:
    """Of the first team that is out."""
    if state.plan.rules.team_wins is TeamWins.ONE_OUT:
        return state.places[0] if state.places else None
    for at, seat in enumerate(state.places):
        team = [out for out in state.places[: at + 1] if out in state.team_of(seat)]
        if len(team) == len(state.team_of(seat)):
            return team[0]
    return None


def _winner(state: State, ending: Ending) -> int | None:
    rules, left = state.plan.rules, _still_in(state)
    if (first := _first_out(state)) is not None:
        return first
    if not left or (ending is Ending.BLOCKED and rules.blocked is Blocked.NO_WINNER):
        return None
    worth = points_of(state.plan)
    by_points = rules.score is not Scoring.ROUNDS and rules.blocked is not Blocked.FEWEST_CARDS
    hands = {seat: [card for one in state.team_of(seat) for card in state.hands[one]] for seat in left}
    sizes = {
        seat: (sum([worth[card.index] for card in hand]) * by_points, len(hand))
        for seat, hand in hands.items()
    }
    lowest = [seat for seat in left if sizes[seat] == min(sizes.values())]
    return lowest[0] if _one_team(state, lowest) else None
