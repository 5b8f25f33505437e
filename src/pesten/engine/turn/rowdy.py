"""What a seat may do beside the moves of its turn: throw in, cheat and challenge."""

from __future__ import annotations

from mypy_extensions import i64

from pesten.cards import Card
from pesten.engine.moves import CHALLENGE, CHEATS, CHEATS_NAMING, THROWS, THROWS_NAMING, Move
from pesten.engine.plan import DRAW_PENDING, LAST_CARD, SKIP_PENDING
from pesten.engine.state import State
from pesten.engine.turn import legality
from pesten.engine.turn.conditions import Attempt
from pesten.engine.turn.progress import AGAIN, ANSWER, DRAWN, NOBODY, PLAY


def interruptions(state: State, seat: i64) -> list[Move]:
    """What this seat may do without being asked."""
    if not state.plan.is_rowdy or state.out >> seat & 1 or state.ending is not None:
        return []
    found = [CHALLENGE] if may_challenge(state, seat) else []
    for card in _held(state.hands[seat], throwable(state, seat)):
        found += THROWS_NAMING[card.index] if card.bit & state.plan.names_suit else [THROWS[card.index]]
    return found


def cheats(state: State) -> list[Move]:
    """Of the seat on turn."""
    if not state.plan.cheating or not between_cards(state):
        return []
    hand = state.drawn if state.progress.phase is DRAWN else state.hands[state.progress.turn]
    found: list[Move] = []
    for card in _held(hand, legality.cheats(state, legality.situation(state))):
        names = card.bit & state.plan.names_suit and legality.acts_at_once(legality.offer_for(state, card))
        found += CHEATS_NAMING[card.index] if names else [CHEATS[card.index]]
    return found


def may_challenge(state: State, seat: i64) -> bool:
    doubt = state.progress.doubt
    return doubt is not None and seat != doubt.before.progress.player and doubt.caller in (NOBODY, seat)


def between_cards(state: State) -> bool:
    phase = state.progress.phase
    return phase is PLAY or phase is AGAIN or phase is DRAWN or phase is ANSWER


def throwable(state: State, seat: i64) -> i64:
    """A card that is thrown in need not fit, but it cannot make a penalty go away other than by answering."""
    progress = state.progress
    if not state.plan.throwing or seat == progress.turn or not between_cards(state) or progress.held:
        return 0
    threat = progress.threat
    if threat is not None and progress.phase is not ANSWER:
        return 0
    now: i64 = LAST_CARD if len(state.hands[seat]) == 1 else 0
    if threat is not None:
        now |= DRAW_PENDING if threat.step.draws else SKIP_PENDING
    attempt = Attempt(state, seat, now, thrown=True)
    permitted = attempt.placing().permitted
    cards: i64 = 0
    for scope in state.plan.throwing:
        cards |= attempt.cards(scope)
    return cards & permitted & (-1 if threat is None else legality.answers(state, attempt, now))


def _held(hand: list[Card], cards: i64) -> list[Card]:
    return [card for card in dict.fromkeys(hand) if card.bit & cards] if cards else []
