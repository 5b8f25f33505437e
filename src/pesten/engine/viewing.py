"""From a round to a seat's view, and from a view to a round that fits it."""

from __future__ import annotations

from collections import Counter
from typing import Any

from pesten.cards import Card, bits_of
from pesten.engine import legality, piles
from pesten.engine.chance import Shuffler
from pesten.engine.journal import Journal
from pesten.engine.plan import NO_TOP, Plan, Step, plan_for
from pesten.engine.state import ANSWER, Offer, State, Threat
from pesten.engine.view import History, Penalty, View


def view_of(state: State, seat: int | None) -> View:
    journal = state.journal or Journal(state.plan.players, [])
    public, own = journal.seen_by(seat)
    on_turn = seat == state.turn
    return View(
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
        state.turn,
        state.phase,
        state.direction == 1,
        _penalty(state),
        tuple(state.skips),
        _seats_in(state.owing),
        _seats_in(state.knocked),
        tuple(state.drawn) if on_turn else (),
        tuple([card for gift, card in state.picks if state.gifts[gift][0] == seat]),
        tuple(state.places),
        state.ending,
        state.moves_made,
        History(public, own),
        _progress(state),
    )


def state_fitting(view: View, shuffler: Shuffler) -> State:
    journal = Journal(view.players, view.history[:])
    state = State(plan_for(view.rules, view.players), view.dealer, shuffler, journal)
    _deal_unseen(state, view)
    state.discard = list(view.discard)
    state.top = view.discard[-1].index if view.discard else NO_TOP
    state.fitting = bits_of(view.fitting)
    state.named_suit = view.named_suit
    state.named_rank = view.named_rank
    state.ask(view.turn, view.phase)
    state.direction = 1 if view.clockwise else -1
    state.skips = list(view.skips)
    state.owing = _bits_of_seats(view.owing)
    state.knocked = _bits_of_seats(view.knocked)
    state.out = _bits_of_seats(view.places)
    state.places = list(view.places)
    state.ending = view.ending
    state.moves_made = view.moves_made
    _resume(state, view)
    return state


def _deal_unseen(state: State, view: View) -> None:
    known = view.knowledge()
    state.hands = [list(held.elements()) for held in known.held]
    if view.seat is not None:
        state.hands[view.seat] = list(view.hand)
    seen = Counter(view.discard) + Counter([card for hand in state.hands for card in hand])
    unseen = Counter(state.plan.pack) - seen

    candidates = sorted((unseen if known.stock is None else unseen & known.stock).elements())
    state.shuffler.shuffle(candidates)
    state.stock = candidates[: view.stock_size]

    rest = sorted((unseen - Counter(state.stock)).elements())
    state.shuffler.shuffle(rest)
    for seat, hand in enumerate(state.hands):
        while len(hand) < view.counts[seat]:
            hand.append(rest.pop())


def _penalty(state: State) -> Penalty | None:
    threat = state.threat
    if threat is None or state.phase is not ANSWER:
        return None
    draws = threat.step.draws
    return Penalty(threat.victim, threat.count if draws else 0, 0 if draws else threat.count)


def _seats_in(bits: int) -> tuple[int, ...]:
    return tuple([seat for seat in range(bits.bit_length()) if bits >> seat & 1]) if bits else ()


def _bits_of_seats(seats: tuple[int, ...]) -> int:
    return sum([1 << seat for seat in seats])


def _progress(state: State) -> tuple[Any, ...]:
    """Numbers only, so that it compares by value. `_resume` is its mirror."""
    return (
        (state.player, state.given_turn, state.chosen, state.idle, state.emptied),
        (state.card, state.winning_card),
        None if state.demand is None else state.demand.number,
        _numbers(state.agenda),
        _numbers(state.held),
        tuple([(offer.step.number, offer.left) for offer in state.offers]),
        _flatten(state.threat),
        _flatten(state.taken),
        len(state.drawn),
        tuple(state.gifts),
        tuple([gift for gift, _ in state.picks]),
    )


def _resume(state: State, view: View) -> None:
    seats, cards, demand, agenda, held, offers, threat, taken, drawn, gifts, picks = view._progress
    steps = state.plan.all_steps
    state.player, state.given_turn, state.chosen, state.idle, state.emptied = seats
    state.card, state.winning_card = cards
    state.demand = None if demand is None else steps[demand]
    state.agenda = [steps[number] for number in agenda]
    state.held = [steps[number] for number in held]
    state.offers = [Offer(steps[number], left) for number, left in offers]
    state.threat = _unflatten(state.plan, threat)
    state.taken = _unflatten(state.plan, taken)
    if drawn:
        state.drawn = list(view.drawn) or state.hands[state.turn][-drawn:]
    state.gifts = list(gifts)
    spare: list[list[Card]] = [hand.copy() for hand in state.hands]
    if view.seat is not None:
        spare[view.seat] = list(view.picked)
    state.picks = [(gift, spare[gifts[gift][0]].pop(0)) for gift in picks]


def _numbers(steps: list[Step]) -> tuple[int, ...]:
    return tuple([step.number for step in steps]) if steps else ()


def _flatten(threat: Threat | None) -> tuple[Any, ...]:
    if threat is None:
        return ()
    rest = _numbers(threat.rest)
    return threat.step.number, threat.card, threat.count, threat.sender, threat.victim, threat.chosen, rest


def _unflatten(plan: Plan, flat: tuple[Any, ...]) -> Threat | None:
    if not flat:
        return None
    step, card, count, sender, victim, chosen, rest = flat
    return Threat(
        plan.all_steps[step], card, count, sender, victim, chosen, [plan.all_steps[n] for n in rest]
    )
