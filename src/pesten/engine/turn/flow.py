"""Making a legal move, and going on until someone has to decide again."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.cards import Card
from pesten.engine.chance import seeded
from pesten.engine.events import Cause, Ending, Passed, ThrewIn, played, skipped
from pesten.engine.moves import DRAW, PASS, Move, MoveKind
from pesten.engine.plan import LAST_CARD, NO_STEPS, Placing, Step
from pesten.engine.state import State
from pesten.engine.turn import doubts, effects, ending, knocking, legality, penalties, piles, rowdy
from pesten.engine.turn.conditions import Attempt
from pesten.engine.turn.progress import (
    AGAIN,
    ANSWER,
    DRAWN,
    NO_OFFERS,
    NOBODY,
    OVER,
    PLAY,
    Doubt,
    Offer,
    Phase,
    Threat,
)
from pesten.rules.cheating import WhenCaught
from pesten.rules.effects import Demand, Who

MOST_MOVES: Final = 10_000
_CHALLENGE: Final = Phase.CHALLENGE
_ON_TURN: Final = Cause.TURN


def make(state: State, move: Move, knocks: bool) -> None:
    """For the seat on turn."""
    progress = state.progress
    seat, doubt = progress.turn, progress.doubt
    state.moves_made += 1
    progress.doubt = None
    paid = False
    if move.lays and move.card is not None:
        paid = _play(state, move.card, move, knocks)
    elif doubt is not None and progress.phase is _CHALLENGE:
        _let_stand(state, doubt)
    elif move is DRAW or move is PASS:
        _decline(state, move)
    elif effects.choose(state, move):
        proceed(state)
    if knocks or progress.overfull or state.moves_made >= MOST_MOVES:  # most moves are spared the call
        _after_move(state, seat, knocks, paid)


def interrupt(state: State, seat: i64, move: Move, knocks: bool) -> None:
    """Throws a card in, or challenges the last one."""
    progress, doubt = state.progress, state.progress.doubt
    if move.card is not None:
        if state.journal is not None:
            state.journal.tell(ThrewIn(seat, progress.turn))
        progress.offers, progress.given_turn = NO_OFFERS, NOBODY
        progress.ask(seat, ANSWER if progress.phase is ANSWER else PLAY)
        make(state, move, knocks)
    elif doubt is not None:
        state.moves_made += 1
        progress.doubt = None
        if doubts.judge(state, doubt, seat):
            _punish_cheat(state, doubt)
        elif progress.phase is _CHALLENGE:
            _let_stand(state, doubt)
        _after_move(state, seat, knocks, False)


def after_penalty(state: State) -> None:
    """A hand that reaches the limit between turns is dealt with at once, and otherwise as the turn ends."""
    goes_on = state.progress.overfull and state.progress.phase is PLAY and not ending.drop_out(state)
    if goes_on and state.out >> state.progress.turn & 1:
        _next_turn(state)


def _after_move(state: State, seat: i64, knocks: bool, paid: bool) -> None:
    # The move's effects may have brought the hand to one card, also for a second time.
    if knocks and not knocking.pay(state, seat) and not paid and state.progress.phase is not OVER:
        knocking.knock(state, seat)
    if state.progress.overfull:
        after_penalty(state)
    if state.moves_made >= MOST_MOVES and state.progress.phase is not OVER:
        ending.end(state, Ending.TOO_LONG)


def proceed(state: State) -> None:
    """Finishes the turn in this order: effects, leaving, extra cards, held effects, a pending penalty."""
    progress = state.progress
    while True:
        if progress.agenda and not effects.work(state):
            return
        if progress.emptied and ending.go_out(state):
            return
        if progress.overfull and ending.drop_out(state):
            return
        if progress.offers:
            progress.ask(progress.player, AGAIN)
            return
        if progress.held:
            assert progress.card is not None
            held, progress.held = progress.held, NO_STEPS
            effects.schedule(state, progress.card, held)
        elif progress.threat is None:
            _next_turn(state)
            return
        elif penalties.pose(state, progress.threat):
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
    progress = state.progress
    seat = progress.player = progress.turn
    hand, top = state.hands[seat], state.top
    now: i64 = 0 if progress.phase is PLAY and len(hand) > 1 else legality.situation(state)
    offer = legality.offer_for(state, card) if progress.offers else None
    answered = progress.threat if progress.phase is ANSWER else None

    as_offered = now
    # Live conditions are looked up before any penalty comes into the hand.
    attempt = _attempt(state, move, now) if state.plan.is_rowdy else None
    steps = state.plan.steps[card.index] if attempt is None else _holding(attempt, card)
    placing = attempt.placing() if attempt is not None and state.plan.has_live_placing else None
    doubt = None
    if attempt is not None and state.plan.cheating and not attempt.thrown:
        doubt = doubts.doubt_of(attempt, move, card, offer)
    if now & LAST_CARD:
        knocking.before_last_card(state, seat, knocks)
        now = legality.situation(state)
    if state.plan.has_prices:
        if placing is None or now != as_offered:
            placing = legality.placing_of(state, now)
        _charge(state, card, placing)
        now = legality.situation(state)

    piles.take_from(hand, card)
    progress.drawn = 0
    piles.lay(state, card)
    if state.journal is not None:
        state.journal.tell(played(seat, card))
    if len(hand) <= 1:
        piles.hand_changed(state, seat)
    # A knock that comes too late has had its penalty, and is not a false one on top of that.
    paid = knocks and (knocking.pay(state, seat) or as_offered & LAST_CARD != 0)

    if steps and not card.bit & state.plan.unconditional:
        steps = _applying(steps, card, top, now, as_offered)
    if attempt is not None:
        _count_card(state, offer)
        if doubt is not None and _waits_for_challenge(state, doubt.with_steps(steps)):
            return paid
    if hand and offer is None and not state.plan.steps[card.index]:  # an ordinary card, as most are
        proceed(state)
    else:
        _let_act(state, card, move, steps, offer, answered)
    return paid


def _let_act(
    state: State, card: Card, move: Move, steps: list[Step], offer: Offer | None, answered: Threat | None
) -> None:
    if offer is not None or state.plan.steps[card.index]:
        if answered is not None:
            state.progress.given_turn = NOBODY
            steps = penalties.answer(state, answered, card, steps)
        _start_effects(state, card, move, steps, offer)
    if not state.places and not state.hands[state.progress.player]:
        state.progress.winning_card = card
    proceed(state)


def _attempt(state: State, move: Move, now: i64) -> Attempt:
    attempt = Attempt(state, state.progress.turn, now, thrown=move.kind is MoveKind.THROW)
    attempt.placing()  # which adds the live wild cards to those that fit
    return attempt


def _holding(attempt: Attempt, card: Card) -> list[Step]:
    return [step for step in attempt.state.plan.steps[card.index] if attempt.holds(step.tests, card)]


def _applying(steps: list[Step], card: Card, top: i64, now: i64, as_offered: i64) -> list[Step]:
    # What made the card a legal answer still counts after a penalty has made it no longer the last.
    return [step for step in steps if step.applies(card, top, as_offered if step.answers else now)]


def _count_card(state: State, offer: Offer | None) -> None:
    progress = state.progress
    if state.plan.counts_laid:
        progress.laid = 1 if offer is None else progress.laid + 1
    if state.plan.has_sets:
        progress.in_set = progress.in_set + 1 if offer is not None and offer.step.smallest_set > 2 else 1


def _waits_for_challenge(state: State, doubt: Doubt) -> bool:
    """A card acts at once, and can be challenged until the next move, if all that it does can be undone."""
    state.progress.doubt = doubt
    caught = state.plan.cheating[doubt.cheating].cheat.caught
    if doubt.caller == NOBODY and caught is WhenCaught.GOES_BACK and _moves_no_card(state, doubt):
        return False
    caller = (
        state.neighbour(state.progress.player, state.direction) if doubt.caller == NOBODY else doubt.caller
    )
    state.progress.ask(caller, _CHALLENGE)
    return True


def _moves_no_card(state: State, doubt: Doubt) -> bool:
    progress = state.progress
    if not (doubt.steps or progress.held or progress.threat or progress.emptied or progress.overfull):
        return True
    trial = state.copy(None)
    trial.shuffler, trial.fires, trial.progress.idle = seeded(0), None, 1
    _let_stand(trial, doubt)
    # Only a card that moves resets `idle`. Comparing hands would tell whether two of them are alike.
    still = trial.progress.idle == 1 and trial.out == state.out and len(trial.stock) == len(state.stock)
    return still and len(trial.discard) == len(state.discard) and rowdy.between_cards(trial)


def _let_stand(state: State, doubt: Doubt) -> None:
    assert doubt.move.card is not None
    answered = state.progress.threat if doubt.before.progress.phase is ANSWER else None
    _let_act(state, doubt.move.card, doubt.move, doubt.steps, doubt.offer, answered)


def _punish_cheat(state: State, doubt: Doubt) -> None:
    """The cheat's turn is over, and a penalty that the card answered is theirs after all."""
    progress, cheat, card = state.progress, state.plan.cheating[doubt.cheating].cheat, doubt.move.card
    assert card is not None
    seat, draws = doubt.before.progress.player, cheat.draws
    if cheat.caught is WhenCaught.GOES_BACK:
        doubts.take_back(state, doubt)
    elif cheat.caught is WhenCaught.BACKFIRES:
        draws += sum(
            [penalties.count_of(state, s, card) for s in doubt.steps if s.draws and s.victim is not Who.SELF]
        )
    if draws:
        piles.draw(state, seat, draws, Cause.CHEAT)
    progress.drawn, progress.offers = 0, NO_OFFERS
    if doubt.before.progress.phase is ANSWER and progress.threat is not None:
        penalties.suffer(state, progress.threat)
    if cheat.caught is WhenCaught.BACKFIRES and state.hands[seat]:
        demands = [step for step in doubt.steps if isinstance(step.effect, Demand)]
        _start_effects(state, card, doubt.move, demands, None)
    proceed(state)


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
    if drawn and not state.plan.drawn_card_waits and not state.progress.overfull:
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
            ending.end(state, Ending.BLOCKED)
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
    return piles.draw(state, state.progress.turn, state.plan.draw_limit, _ON_TURN, lacked, until)


def _next_turn(state: State) -> None:
    progress = state.progress
    seat = progress.player + state.direction
    if state.out or not 0 <= seat < state.plan.players:
        seat = state.neighbour(progress.player, state.direction)
    if progress.given_turn != NOBODY:
        seat = seat if state.out >> progress.given_turn & 1 else progress.given_turn
        progress.given_turn = NOBODY
    if state.skips[seat]:
        seat = _skip_from(state, seat)
    progress.player = seat
    progress.turn = seat
    progress.phase = PLAY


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
