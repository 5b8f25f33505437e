"""From a round to a seat's view."""

from __future__ import annotations

from pesten.engine.journal import Journal
from pesten.engine.state import State
from pesten.engine.turn import exchanges, legality, piles, rowdy
from pesten.engine.turn.progress import ANSWER
from pesten.engine.views.history import History
from pesten.engine.views.view import Penalty, View


def view_of(state: State, seat: int | None) -> View:
    journal = state.journal or Journal(state.plan.players, [])
    public, own = journal.seen_by(seat)
    on_turn = seat == state.progress.turn
    view = View(
        state.plan.rules,
        seat,
        () if seat is None else tuple(state.hands[seat]),
        tuple(legality.legal_moves(state)) if on_turn else (),
        tuple([len(hand) for hand in state.hands]),
        len(state.stock),
        tuple(state.discard),
        piles.listed(state.fitting & state.plan.in_pack),
        state.named_suit,
        state.named_rank,
        state.dealer,
        state.progress.turn,
        state.progress.phase,
        state.direction == 1,
        _penalty(state),
        tuple(state.skips),
        _seats_in(state.owing),
        _seats_in(state.knocked),
        tuple(state.drawn) if on_turn and state.progress.drawn else (),
        tuple(exchanges.picked(state, seat)) if state.picks else (),
        tuple(state.places),
        state.ending,
        state.moves_made,
        History(public, own),
        state.progress.copy(),
    )
    if state.dropped:
        view.dropped = tuple(state.dropped)
    if state.plan.is_rowdy and seat is not None:
        view.interruptions = tuple(rowdy.interruptions(state, seat))
        view.cheats = tuple(rowdy.cheats(state)) if on_turn else ()
    return view


def _penalty(state: State) -> Penalty | None:
    threat = state.progress.threat
    if threat is None or state.progress.phase is not ANSWER:
        return None
    draws = threat.step.draws
    return Penalty(threat.victim, threat.count if draws else 0, 0 if draws else threat.count)


def _seats_in(bits: int) -> tuple[int, ...]:
    return tuple([seat for seat in range(bits.bit_length()) if bits >> seat & 1]) if bits else ()
