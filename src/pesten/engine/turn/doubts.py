"""A play that may be a cheat, from the moment it is made until it stands or is taken back."""

from __future__ import annotations

from mypy_extensions import i64

from pesten.cards import ALL_BITS, Card
from pesten.engine.events import Cause, Challenged, Revealed, TookBack
from pesten.engine.moves import Move, MoveKind
from pesten.engine.plan import NO_STEPS, NO_TOP
from pesten.engine.state import State
from pesten.engine.turn import legality, piles
from pesten.engine.turn.conditions import Attempt
from pesten.engine.turn.progress import NOBODY, Doubt, Offer, Position
from pesten.rules.cheating import Caller


def doubt_of(attempt: Attempt, move: Move, card: Card, offer: Offer | None) -> Doubt | None:
    """Just before the card is laid. It is the same for an honest play, as far as the others can tell."""
    state, seat = attempt.state, attempt.seat
    for number, cheating in enumerate(state.plan.cheating):
        if legality.doubted(attempt, cheating.doubted) & card.bit:
            state.cheated = move.kind is MoveKind.CHEAT
            suspect = state.cheated
            if cheating.false.secret:
                suspect = legality.cheats(state, attempt.now, own=False) & card.bit != 0
            caller: int = NOBODY
            if cheating.cheat.called_by is not Caller.ANYONE:
                way = state.direction if cheating.cheat.called_by is Caller.NEXT else -state.direction
                caller = state.neighbour(seat, way)
            before = Position(
                state.progress.copy(),
                state.fitting & state.plan.in_pack,
                state.named_suit,
                state.named_rank,
                state.direction,
                state.skips.copy(),
            )
            return Doubt(number, move.as_kind(MoveKind.PLAY), caller, suspect, NO_STEPS, offer, before)
    return None


def guess(state: State) -> bool:
    """Whether the doubted card was a cheat, had the hands been as they are in this state."""
    doubt = state.progress.doubt
    if doubt is None or not doubt.suspect or doubt.move.card is None:
        return False
    attempt = Attempt(state, doubt.before.progress.player, 0)
    attempt.hand = [*attempt.hand, doubt.move.card]
    attempt.asked = doubt.before.fitting
    attempt.fits = attempt.asked | state.plan.placing(NO_TOP, 0).wild
    tests = state.plan.cheating[doubt.cheating].false.tests
    return attempt.holds([test for test in tests if test.secret], doubt.move.card)


def judge(state: State, doubt: Doubt, caller: i64) -> bool:
    """Tells whether it was a cheat. Where only the hand can prove that, the caller alone gets to see it."""
    seat, cheating = doubt.before.progress.player, state.plan.cheating[doubt.cheating]
    if state.journal is not None:
        state.journal.tell(Challenged(seat, caller, state.cheated))
        if cheating.false.secret:
            state.journal.tell(Revealed(seat, (caller,), tuple(sorted(state.hands[seat]))))
    if not state.cheated and cheating.cheat.caller_draws:
        piles.draw(state, caller, cheating.cheat.caller_draws, Cause.WRONG_CALL)
    return state.cheated


def take_back(state: State, doubt: Doubt) -> None:
    before, overfull = doubt.before, state.progress.overfull
    seat, card = before.progress.player, state.discard.pop()
    state.progress.become(before.progress)
    state.progress.overfull = overfull
    state.direction, state.skips = before.direction, before.skips.copy()
    state.fitting, state.named_suit, state.named_rank = before.fitting, before.named_suit, before.named_rank
    if state.discard:
        state.top = state.discard[-1].index
    else:  # a penalty for a knock may have had the rest shuffled
        state.top, state.fitting, state.named_suit, state.named_rank = NO_TOP, ALL_BITS, None, None
    state.hands[seat].append(card)
    if state.journal is not None:
        state.journal.tell(TookBack(seat, card))
    piles.hand_changed(state, seat)
