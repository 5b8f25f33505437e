"""The one place that decides what a seat may do."""

from __future__ import annotations

from mypy_extensions import i64

from pesten.cards import ALL_BITS, RANK_BITS, SUIT_BITS, Card, bits_of
from pesten.engine import moves
from pesten.engine.live import Scope
from pesten.engine.moves import DRAW, PASS, PLAYS, PLAYS_NAMING, Move
from pesten.engine.plan import (
    DRAW_PENDING,
    EXTRA_CARD,
    LAST_CARD,
    MATCHING,
    SKIP_PENDING,
    UNLIMITED,
    Placing,
    Step,
)
from pesten.engine.state import State
from pesten.engine.turn import exchanges, piles
from pesten.engine.turn.conditions import Attempt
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
    if phase is PLAY and len(cards) > 1 and not plan.is_rowdy:  # most decisions, so spared the calls below
        now: i64 = 0
        placing = plan.plain_placings[state.top]
        allowed = (state.fitting | placing.wild) & placing.permitted
    elif phase is PLAY or phase is AGAIN or phase is DRAWN or phase is ANSWER:
        now = situation(state)
        placing = placing_of(state, now)
        allowed = playable(state, placing, now)
        if plan.cheating:
            allowed &= ~cheats(state, now)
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

    if plan.has_sets and count and not stuck and _unfinished_set(state) is not None:
        return count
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


def placing_of(state: State, now: i64, own: bool = True) -> Placing:
    """For the seat on turn. Unless it is `own`, it gives away nothing about that hand."""
    if not state.plan.has_live_placing:
        return state.plan.placing(state.top, now)
    return Attempt(state, state.progress.turn, now, own).placing()


def playable(state: State, placing: Placing, now: i64, own: bool = True) -> i64:
    """The cards that may be played now, cheating aside."""
    allowed = state.fitting | placing.wild
    if state.progress.offers:
        allowed = 0
        for offer in _open_offers(state):
            allowed |= _offered(state, offer, placing, own)
    elif state.progress.phase is ANSWER:
        allowed &= answers(
            state, Attempt(state, state.progress.turn, now, own) if state.plan.is_rowdy else None, now
        )
    return allowed & placing.permitted


def free_to_play(state: State, now: i64) -> i64:
    """The cards that everyone knows to keep their holder from being stuck."""
    if not state.plan.is_rowdy:
        placing = state.plan.placing(state.top, now) if now else state.plan.plain_placings[state.top]
        return playable(state, placing, now) & placing.free
    placing = placing_of(state, now, own=False)
    return (
        playable(state, placing, now) & placing.free & ~cheats(state, now, own=False) & ~_sets(state, placing)
    )


def cheats(state: State, now: i64, own: bool = True) -> i64:
    """The cards that may only be played by cheating. Unless it is `own`, those that might be."""
    attempt = Attempt(state, state.progress.turn, now, own)
    placing = attempt.placing()
    honest = playable(state, placing, now, own)
    anywhere = playable(state, Placing(ALL_BITS, placing.permitted, []), now, own)
    attempt.fits |= honest  # the cards of a run need not fit
    found: i64 = 0
    covered: i64 = 0
    for cheating in state.plan.cheating:
        possible = anywhere if cheating.need_not_fit else honest
        found |= attempt.cards(cheating.false, True) & possible & ~covered
        covered |= doubted(attempt, cheating.doubted)
    return found


def doubted(attempt: Attempt, scope: Scope) -> i64:
    """Whether a play can be challenged is public, so a secret in the rule's condition has no say in it."""
    public = Attempt(attempt.state, attempt.seat, attempt.now, False)
    public.fits = attempt.fits
    return public.cards(scope, True)


def answers(state: State, attempt: Attempt | None, now: i64) -> i64:
    """`attempt` is for rules that have live conditions."""
    assert state.progress.threat is not None
    cards: i64 = 0
    for step in state.plan.answers:
        if step.situations >> now & 1:
            answering = step.cards_by_top[state.top] & step.named(state.progress.threat.card.index)
            if attempt is not None and step.tests:
                answering = bits_of(
                    [card for card in piles.listed(answering) if attempt.holds(step.tests, card)]
                )
            cards |= answering
    return cards


def offer_for(state: State, card: Card) -> Offer | None:
    """The oldest open `again` that allows this card."""
    for offer in _open_offers(state):
        if _offered(state, offer, placing_of(state, situation(state)), True) & card.bit:
            return offer
    if state.plan.cheating:  # the card does not fit
        for offer in _open_offers(state):
            if offer.step.must_fit:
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


def _open_offers(state: State) -> list[Offer]:
    if state.plan.has_sets and (unfinished := _unfinished_set(state)) is not None:
        return [unfinished]
    return state.progress.offers


def _unfinished_set(state: State) -> Offer | None:
    """Whoever lays a second card of a set goes on until it is large enough."""
    for offer in state.progress.offers:
        if 1 < state.progress.in_set < offer.step.smallest_set:
            return offer
    return None


def _offered(state: State, offer: Offer, placing: Placing, own: bool) -> i64:
    step = offer.step
    cards = state.fitting | placing.wild if step.must_fit else step.named(state.top)
    if step.smallest_set == 2 or not own:
        return cards
    hand, more = state.hands[state.progress.turn], step.smallest_set - state.progress.in_set - 1
    return bits_of(
        [card for card in set(hand) if card.bit & cards and _leads_on(step, placing, card, hand, more)]
    )


def _leads_on(step: Step, placing: Placing, card: Card, hand: list[Card], more: int) -> bool:
    """Whether that many more cards of the hand can follow this one."""
    if more <= 0:
        return True
    rest = hand.copy()
    rest.remove(card)
    following = MATCHING[card.index] | placing.wild if step.must_fit else step.named(card.index)
    for other in set(rest):
        if len(rest) >= more and other.bit & following and _leads_on(step, placing, other, rest, more - 1):
            return True
    return False


def _sets(state: State, placing: Placing) -> i64:
    """The cards of which it depends on the rest of the hand whether they may be played."""
    cards: i64 = 0
    for offer in state.progress.offers:
        if offer.step.smallest_set > 2:
            cards |= _offered(state, offer, placing, False)
    return cards


def _choices(state: State) -> list[Move]:
    if state.progress.phase is Phase.OVER:
        return []
    if state.progress.phase is Phase.CHALLENGE:
        return [PASS]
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
