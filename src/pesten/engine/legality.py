"""The one place that decides what a seat may do."""

from __future__ import annotations

from typing import Final

from pesten.cards import RANK_BITS, SUIT_BITS, Card
from pesten.engine import exchanges, moves, penalties, piles
from pesten.engine.moves import DRAW, PASS, PLAYS, PLAYS_NAMING, Move
from pesten.engine.plan import DRAW_PENDING, EXTRA_CARD, LAST_CARD, SKIP_PENDING, UNLIMITED, Placing
from pesten.engine.state import AGAIN, ANSWER, DRAWN, PLAY, Offer, Phase, State
from pesten.rules import reach
from pesten.rules.effects import Acts, Again, Otherwise
from pesten.rules.ruleset import DrawnCard

_EVERY: Final = Acts.EVERY
_OR_DRAW: Final = Otherwise.DRAW


def legal_moves(state: State) -> list[Move]:
    """The choices of the seat on turn, in the order of its hand."""
    phase = state.phase
    plan = state.plan
    cards = state.hands[state.turn]
    if phase is PLAY and len(cards) > 1:  # most decisions, so spared the calls below
        now = 0
        placing = plan.plain_placings[state.top]
        allowed = (state.fitting | placing.wild) & placing.permitted
    elif phase is PLAY or phase is AGAIN or phase is DRAWN or phase is ANSWER:
        now = situation(state)
        placing = plan.placing(state.top, now)
        allowed = playable(state, placing, now)
    else:
        return _choices(state)

    legal: list[Move] = []
    stuck = True
    for card in state.drawn if phase is DRAWN else cards:
        if card.bit & allowed:
            bit = card.bit
            allowed ^= bit  # a second copy is the same move
            if stuck and bit & placing.free:  # nobody is forced to play a card that has a price
                stuck = False
            if bit & plan.names_suit and acts_at_once(offer_for(state, card)):
                legal.extend(PLAYS_NAMING[card.index])
            else:
                legal.append(PLAYS[card.index])

    if phase is PLAY or (phase is AGAIN and must_play_or_draw(state)):
        if stuck:
            legal.append(DRAW if plan.rules.reshuffle or state.stock else PASS)
        elif plan.draw_by_choice and piles.can_draw(state):
            legal.append(DRAW)
    elif phase is ANSWER:
        legal.append(DRAW if now & DRAW_PENDING else PASS)
    elif phase is AGAIN or stuck or state.plan.rules.drawn_card is DrawnCard.MAY_PLAY:
        legal.append(PASS)
    return legal


def situation(state: State) -> int:
    """The flags that conditions look at, for a card played now."""
    flags = LAST_CARD if len(state.hands[state.turn]) == 1 else 0
    if state.offers:
        return flags | EXTRA_CARD
    if state.phase is ANSWER and state.threat is not None:
        return flags | (DRAW_PENDING if penalties.is_draw(state.threat.step) else SKIP_PENDING)
    return flags


def playable(state: State, placing: Placing, now: int) -> int:
    """The cards that may be played now, whoever holds them."""
    allowed = state.fitting | placing.wild
    if state.offers:
        allowed = 0
        for offer in state.offers:
            allowed |= _offered(state, offer, placing)
    elif state.phase is ANSWER:
        allowed &= answers(state, now)
    return allowed & placing.permitted


def free_to_play(state: State, now: int) -> int:
    """The cards that keep their holder from being stuck."""
    placing = state.plan.placing(state.top, now) if now else state.plan.plain_placings[state.top]
    return playable(state, placing, now) & placing.free


def answers(state: State, now: int) -> int:
    assert state.threat is not None
    cards = 0
    for step in state.plan.answers:
        if step.situations >> now & 1:
            cards |= reach.row(step.pairs, state.top) & step.named(state.threat.card.index)
    return cards


def offer_for(state: State, card: Card) -> Offer | None:
    """The oldest open `again` that allows this card."""
    for offer in state.offers:
        if _offered(state, offer, state.plan.placing(state.top, situation(state))) & card.bit:
            return offer
    return None


def again_of(offer: Offer) -> Again:
    assert isinstance(offer.step.effect, Again)
    return offer.step.effect


def acts_at_once(offer: Offer | None) -> bool:
    return offer is None or again_of(offer).acts is _EVERY


def must_play_or_draw(state: State) -> bool:
    for offer in state.offers:
        again = again_of(offer)
        # Of any number of cards only the first is due, or every such run would end in a draw.
        if again.otherwise is _OR_DRAW and (again.count is not None or offer.left == UNLIMITED):
            return True
    return False


def _offered(state: State, offer: Offer, placing: Placing) -> int:
    return state.fitting | placing.wild if again_of(offer).cards is None else offer.step.named(state.top)


def _choices(state: State) -> list[Move]:
    if state.phase is Phase.OVER:
        return []
    if state.phase is Phase.PLAYER:
        return [moves.PLAYER_CHOICES[seat] for seat in state.others(state.turn)]
    if state.phase is Phase.GIVE:
        return [moves.GIVES[card.index] for card in dict.fromkeys(exchanges.unpicked(state, state.turn))]
    choosable = state.agenda[0].choosable
    if state.phase is Phase.SUIT:
        return [move for suit, move in moves.SUIT_CHOICES.items() if SUIT_BITS[suit] & choosable]
    return [move for rank, move in moves.RANK_CHOICES.items() if RANK_BITS[rank] & choosable]
