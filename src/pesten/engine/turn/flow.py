"""Making a legal move, and going on until someone has to decide again."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.cards import Card
from pesten.engine.events import Cause, Ending, Passed, RoundEnded, WentOut, played, skipped
from pesten.engine.moves import DRAW, PASS, Move
from pesten.engine.plan import LAST_CARD, NO_STEPS, UNLIMITED, Placing, Step
from pesten.engine.state import NO_CARDS, State
from pesten.engine.turn import effects, knocking, legality, penalties, piles
from pesten.engine.turn.progress import AGAIN, ANSWER, DRAWN, NO_OFFERS, NOBODY, OVER, PLAY, Offer, Phase
from pesten.rules.ruleset import RoundEnds

MOST_MOVES: Final = 10_000
_GIVE: Final = Phase.GIVE
_ON_TURN: Final = Cause.TURN


def make(state: State, move: Move, knocks: bool) -> None:
    seat = state.progress.turn
    state.moves_made += 1
    paid = False
    if move.card is not None and state.progress.phase is not _GIVE:
        paid = _play(state, move.card, move, knocks)
        proceed(state)
    elif move is DRAW or move is PASS:
        _decline(state, move)
    elif effects.choose(state, move):
        proceed(state)
    # The move's effects may have brought the hand to one card, also for a second time.
    if knocks and not knocking.pay(state, seat) and not paid and state.progress.phase is not OVER:
        knocking.knock(state, seat)
    if state.moves_made >= MOST_MOVES and state.progress.phase is not OVER:
        _end(state, Ending.TOO_LONG)


def proceed(state: State) -> None:
    """Finishes the turn in this order: effects, going out, extra cards, held effects, a pending penalty."""
    while True:
        if state.progress.agenda and not effects.work(state):
            return
        if state.progress.emptied and _go_out(state):
            return
        if state.progress.offers:
            state.progress.ask(state.progress.player, AGAIN)
            return
        if state.progress.held:
            assert state.progress.card is not None
            held, state.progress.held = state.progress.held, NO_STEPS
            effects.schedule(state, state.progress.card, held)
        elif state.progress.threat is None:
            _next_turn(state)
            return
        elif penalties.pose(state, state.progress.threat):
            return


def act(state: State, card: Card, steps: list[Step]) -> None:
    """Schedules a card's effects. If it opens a run in which only the last card acts, they wait."""
    for step in steps:
        if step.last_acts:
            state.progress.held = effects.without(steps, step)
            effects.schedule(state, card, [step])
            return
    effects.schedule(state, card, steps)


def _play(state: State, card: Card, move: Move, knocks: bool) -> bool:
    """True if the knock that came with the card was a rightful one."""
    seat = state.progress.player = state.progress.turn
    hand, top = state.hands[seat], state.top
    now: i64 = 0 if state.progress.phase is PLAY and len(hand) > 1 else legality.situation(state)
    offer = legality.offer_for(state, card) if state.progress.offers else None
    answered = state.progress.threat if state.progress.phase is ANSWER else None

    as_offered = now
    if now & LAST_CARD:
        knocking.before_last_card(state, seat, knocks)
        now = legality.situation(state)
    if state.plan.has_prices:
        _charge(state, card, state.plan.placing(top, now))
        now = legality.situation(state)

    piles.take_from(hand, card)
    state.progress.drawn = 0
    piles.lay(state, card)
    if state.journal is not None:
        state.journal.tell(played(seat, card))
    if len(hand) <= 1:
        piles.hand_changed(state, seat)
    # A knock that comes too late has had its penalty, and is not a false one on top of that.
    paid = knocks and (knocking.pay(state, seat) or as_offered & LAST_CARD != 0)

    steps = state.plan.steps[card.index]
    if steps or offer is not None:
        if not card.bit & state.plan.unconditional:
            steps = _applying(steps, card, top, now, as_offered)
        if answered is not None:
            state.progress.given_turn = NOBODY
            steps = penalties.answer(state, answered, card, steps)
        _start_effects(state, card, move, steps, offer)
    if not hand and not state.places:
        state.progress.winning_card = card
    return paid


def _applying(steps: list[Step], card: Card, top: i64, now: i64, as_offered: i64) -> list[Step]:
    # What made the card a legal answer still counts after a penalty has made it no longer the last.
    return [step for step in steps if step.applies(card, top, as_offered if step.answers else now)]


def _start_effects(state: State, card: Card, move: Move, steps: list[Step], offer: Offer | None) -> None:
    if not state.hands[state.progress.player]:
        steps = _of_last_card(steps, state.plan.rules.last_card_acts)
        state.progress.offers = NO_OFFERS
        state.progress.held = NO_STEPS
    elif offer is not None:
        state.progress.offers = [Offer(offer.step, offer.left - 1)] if offer.left > 1 else NO_OFFERS

    if offer is None or legality.acts_at_once(offer):
        state.progress.held = NO_STEPS
        act(state, card, steps)
        if card.bit & state.plan.names_suit:
            effects.name_suit(state, steps, move)
    elif offer.step.last_acts:
        state.progress.card = card
        state.progress.held = effects.without(steps, offer.step)
        if not state.hands[state.progress.player]:
            steps, state.progress.held = state.progress.held, NO_STEPS
            effects.schedule(state, card, steps)


def _of_last_card(steps: list[Step], all_act: bool) -> list[Step]:
    return [s for s in steps if (all_act or s.on_going_out) and not s.needs_hand]


def _charge(state: State, card: Card, placing: Placing) -> None:
    for price, rule, cards in placing.prices:
        if card.bit & cards:
            state.fire(card, rule)
            piles.draw(state, state.progress.player, price, Cause.PRICE)
            return


def _decline(state: State, move: Move) -> None:
    seat, phase = state.progress.turn, state.progress.phase
    if phase is ANSWER and state.progress.threat is not None:
        penalties.take(state, state.progress.threat)
        proceed(state)
        return

    drawn = _draw_on_turn(state) if move is DRAW else 0
    if move is PASS and state.journal is not None:
        stuck = phase is PLAY or (phase is AGAIN and legality.must_play_or_draw(state))
        lacked = legality.free_to_play(state, legality.situation(state)) if stuck else 0
        state.journal.tell(Passed(seat, piles.listed(lacked)))
    if drawn and not state.plan.drawn_card_waits:
        # Asked even if nothing fits, or the others would learn something about the card.
        state.drawn = state.hands[seat][-drawn:]
        state.progress.drawn, state.progress.phase = drawn, DRAWN
        return
    if phase is not PLAY:
        state.progress.drawn = 0
        state.progress.offers = NO_OFFERS
    elif not drawn:
        state.progress.idle |= 1 << seat
        if state.progress.idle | state.out == (1 << state.plan.players) - 1:
            _end(state, Ending.BLOCKED)
            return
    proceed(state)


def _draw_on_turn(state: State) -> int:
    now = legality.situation(state)
    lacked = 0
    if state.journal is not None and (not state.plan.draw_by_choice or not piles.can_draw(state)):
        lacked = legality.free_to_play(state, now)
    if state.plan.draw_count:
        return piles.draw(state, state.progress.turn, state.plan.draw_count, _ON_TURN, lacked)
    until = legality.free_to_play(state, now & ~LAST_CARD)
    return piles.draw(state, state.progress.turn, UNLIMITED, _ON_TURN, lacked, until)


def _go_out(state: State) -> bool:
    """Gives each empty hand its place. True if that ends the round."""
    state.progress.emptied = False
    rules = state.plan.rules
    for seat in [state.progress.player, *state.others(state.progress.player)]:
        if state.hands[seat] or state.out >> seat & 1:
            continue
        if not state.places and seat != state.progress.player:
            state.progress.winning_card = None
        state.out |= 1 << seat
        state.places = [*state.places, seat]
        state.skips[seat] = 0
        if state.journal is not None:
            state.journal.tell(WentOut(seat, len(state.places)))
    if not state.places:
        state.progress.winning_card = None
        return False
    if state.out >> state.progress.player & 1:
        state.progress.offers = NO_OFFERS
    if rules.round_ends is RoundEnds.ONE_LEFT and len(state.places) < state.plan.players - 1:
        return False
    threat = state.progress.threat
    if threat is not None and rules.last_card_acts and len(state.places) < state.plan.players:
        penalties.take(state, penalties.aimed(state, threat))
    _end(state, Ending.OUT)
    return True


def _next_turn(state: State) -> None:
    seat = state.progress.player + state.direction
    if state.out or not 0 <= seat < state.plan.players:
        seat = state.neighbour(state.progress.player, state.direction)
    if state.progress.given_turn != NOBODY:
        seat = seat if state.out >> state.progress.given_turn & 1 else state.progress.given_turn
        state.progress.given_turn = NOBODY
    if state.skips[seat]:
        seat = _skip_from(state, seat)
    state.progress.player = seat
    state.progress.turn = seat
    state.progress.phase = PLAY


def _skip_from(state: State, seat: i64) -> i64:
    """The first seat from here on that has no turn to miss."""
    if state.skips[seat] > 1:
        # Circuits that everyone misses change nothing. One is told, where rules could ask for thousands.
        seats = [seat, *state.others(seat)]
        untold = max(0, min([state.skips[other] for other in seats]) - 1)
        for other in seats:
            state.skips[other] -= untold
    while state.skips[seat]:
        state.skips[seat] -= 1
        if state.journal is not None:
            state.journal.tell(skipped(seat))
        seat = state.neighbour(seat, state.direction)
    return seat


def _end(state: State, ending: Ending) -> None:
    state.progress.phase = OVER
    state.ending = ending
    state.owing = 0
    state.progress.threat = state.progress.taken = None
    state.progress.agenda = state.progress.held = NO_STEPS
    state.progress.offers = NO_OFFERS
    state.progress.drawn = 0
    state.progress.pending = state.progress.decided = ()
    state.picks = NO_CARDS
    if state.journal is not None:
        state.journal.tell(RoundEnded(state.places[0] if state.places else None, ending))
