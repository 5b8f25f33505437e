"""The one place that decides what a seat may do."""

from __future__ import annotations

from mypy_extensions import i64

from pesten.cards import RANK_BITS, SUIT_BITS, Card
from pesten.engine import moves
from pesten.engine.moves import DRAW, PASS, PLAYS, PLAYS_NAMING, Move
from pesten.engine.plan import DRAW_PENDING, EXTRA_CARD, LAST_CARD, SKIP_PENDING, UNLIMITED, Placing
from pesten.engine.state import State
from pesten.engine.turn import exchanges, piles
from pesten.engine.turn.progress import AGAIN, ANSWER, DRAWN, PLAY, Offer, Phase


def legal_moves(state: State) -> list[Move]:
    """The choices of the seat on turn, in the order of its hand."""
    legal = room_for_moves(len(state.hands[state.progress.turn]))
    return legal[: list_moves(state, legal)]


def room_for_moves(cards: int) -> list[Move]:
    """Long enough for a hand of this many cards: each may name four suits, and there are 13 ranks."""
    return [PASS] * (4 * cards + 13)


def list_moves(state: State, legal: list[Move]) -> i64:
    """Writes the choices at the start of `legal` and counts them, so that a playout needs just one list."""
    phase = state.progress.phase
    plan = state.plan
    cards = state.hands[state.progress.turn]
    if phase is PLAY and len(cards) > 1:  # most decisions, so spared the calls below
        now: i64 = 0
        placing = plan.plain_placings[state.top]
        allowed = (state.fitting | placing.wild) & placing.permitted
    elif phase is PLAY or phase is AGAIN or phase is DRAWN or phase is ANSWER:
        now = situation(state)
        placing = plan.placing(state.top, now)
        allowed = playable(state, placing, now)
    else:
        choices = _choices(state)
        legal[: len(choices)] = choices
        return len(choices)

    count: i64 = 0
    stuck = True
    for card in state.drawn if phase is DRAWN else cards:
        if card.bit & allowed:
            bit = card.bit
            allowed ^= bit  # a second copy is the same move
            if stuck and bit & placing.free:  # nobody is forced to play a card that has a price
                stuck = False
            if bit & plan.names_suit and acts_at_once(offer_for(state, card)):
                for move in PLAYS_NAMING[card.index]:
                    legal[count] = move
                    count += 1
            else:
                legal[count] = PLAYS[card.index]
                count += 1

    if phase is PLAY or (phase is AGAIN and must_play_or_draw(state)):
        if stuck:
            legal[count] = DRAW if plan.reshuffles or state.stock else PASS
        elif plan.draw_by_choice and piles.can_draw(state):
            legal[count] = DRAW
        else:
            return count
    elif phase is ANSWER:
        legal[count] = DRAW if now & DRAW_PENDING else PASS
    elif phase is AGAIN or stuck or plan.drawn_card_is_optional:
        legal[count] = PASS
    else:
        return count
    return count + 1


def situation(state: State) -> i64:
    """The flags that conditions look at, for a card played now."""
    flags: i64 = LAST_CARD if len(state.hands[state.progress.turn]) == 1 else 0
    if state.progress.offers:
        return flags | EXTRA_CARD
    if state.progress.phase is ANSWER and state.progress.threat is not None:
        return flags | (DRAW_PENDING if state.progress.threat.step.draws else SKIP_PENDING)
    return flags


def playable(state: State, placing: Placing, now: i64) -> i64:
    """The cards that may be played now, whoever holds them."""
    allowed = state.fitting | placing.wild
    if state.progress.offers:
        allowed = 0
        for offer in state.progress.offers:
            allowed |= _offered(state, offer, placing)
    elif state.progress.phase is ANSWER:
        allowed &= answers(state, now)
    return allowed & placing.permitted


def free_to_play(state: State, now: i64) -> i64:
    """The cards that keep their holder from being stuck."""
    placing = state.plan.placing(state.top, now) if now else state.plan.plain_placings[state.top]
    return playable(state, placing, now) & placing.free


def answers(state: State, now: i64) -> i64:
    assert state.progress.threat is not None
    cards: i64 = 0
    for step in state.plan.answers:
        if step.situations >> now & 1:
            cards |= step.cards_by_top[state.top] & step.named(state.progress.threat.card.index)
    return cards


def offer_for(state: State, card: Card) -> Offer | None:
    """The oldest open `again` that allows this card."""
    for offer in state.progress.offers:
        if _offered(state, offer, state.plan.placing(state.top, situation(state))) & card.bit:
            return offer
    return None


def acts_at_once(offer: Offer | None) -> bool:
    return offer is None or offer.step.every_acts


def must_play_or_draw(state: State) -> bool:
    for offer in state.progress.offers:
        # Of any number of cards only the first is due, or every such run would end in a draw.
        if offer.step.or_draw and (offer.step.count != UNLIMITED or offer.left == UNLIMITED):
            return True
    return False


def _offered(state: State, offer: Offer, placing: Placing) -> i64:
    return state.fitting | placing.wild if offer.step.must_fit else offer.step.named(state.top)


def _choices(state: State) -> list[Move]:
    if state.progress.phase is Phase.OVER:
        return []
    if state.progress.phase is Phase.PLAYER:
        return [moves.PLAYER_CHOICES[seat] for seat in state.others(state.progress.turn)]
    if state.progress.phase is Phase.GIVE:
        return [
            moves.GIVES[card.index] for card in dict.fromkeys(exchanges.unpicked(state, state.progress.turn))
        ]
    choosable = state.progress.agenda[0].choosable
    if state.progress.phase is Phase.SUIT:
        return [move for suit, move in moves.SUIT_CHOICES.items() if SUIT_BITS[suit] & choosable]
    return [move for rank, move in moves.RANK_CHOICES.items() if RANK_BITS[rank] & choosable]
