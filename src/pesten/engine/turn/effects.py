"""Carrying out a card's effects, and the choices that they need."""

from __future__ import annotations

from typing import assert_never

from pesten.cards import Card
from pesten.engine.events import Chose, Event, Revealed, Reversed, Told, TurnGiven, named
from pesten.engine.moves import Move
from pesten.engine.plan import NO_STEPS, Step
from pesten.engine.state import State
from pesten.engine.turn import exchanges, penalties
from pesten.engine.turn.progress import NOBODY, Offer, Phase
from pesten.engine.turn.targets import seat_of, seats_of
from pesten.rules.effects import (
    Again,
    Amount,
    Answer,
    Choice,
    Demand,
    Draw,
    Effect,
    Give,
    GiveTurn,
    PassRound,
    Reveal,
    Reverse,
    Say,
    Skip,
    Swap,
    Who,
)


def schedule(state: State, card: Card, steps: list[Step]) -> None:
    state.progress.card = card
    state.progress.agenda = steps
    state.progress.chosen = NOBODY
    state.progress.taken = None
    told = -1
    for step in steps:
        if step.rule != told:
            told = step.rule
            state.fire(card, told)


def work(state: State) -> bool:
    """Carries out the agenda. False if it stopped for a choice; that step then stays first on it."""
    while state.progress.agenda:
        agenda = state.progress.agenda
        step = agenda[0]
        if step.needs_chosen and state.progress.chosen == NOBODY and not _choose_player(state):
            return False
        state.progress.agenda = agenda[1:] if len(agenda) > 1 else NO_STEPS
        if not _carry_out(state, step):
            state.progress.agenda = agenda
            return False
    return True


def choose(state: State, move: Move) -> bool:
    """Takes the choice that `work` stopped for. False if more cards must be picked."""
    if move.seat is not None:
        state.progress.chosen = move.seat
        _tell(state, Chose(state.progress.player, move.seat))
        return True
    if move.card is None:
        _demand(state, state.progress.agenda[0], state.progress.turn, move)
    elif not exchanges.pick(state, move.card):
        return False
    state.progress.agenda = state.progress.agenda[1:]
    return True


def name_suit(state: State, steps: list[Step], move: Move) -> None:
    """For a suit that came with the card, as in `JC:D`. Its demand comes off the agenda."""
    for step in steps:
        if step.names_suit:
            _demand(state, step, state.progress.player, move)
            state.progress.agenda = without(state.progress.agenda, step)


def without(steps: list[Step], step: Step) -> list[Step]:
    if len(steps) == 1 and steps[0] is step:
        return NO_STEPS
    return [other for other in steps if other is not step]


def _carry_out(state: State, step: Step) -> bool:
    """False if someone has to choose first."""
    # The commonest go by the step's flags, which compiled code reads many times as fast as a type.
    if step.draws or step.skips:
        penalties.inflict(state, step)
    elif step.again:
        _offer(state, step)
    elif step.reverses:
        state.direction = -state.direction
        if state.journal is not None:
            state.journal.tell(Reversed(state.direction == 1))
    elif step.effect is not None:
        return _act(state, step, step.effect)
    return True


def _act(state: State, step: Step, effect: Effect) -> bool:
    if isinstance(effect, Demand):
        if not isinstance(effect.what, Choice):
            _demand(state, step, NOBODY, None)
        elif step.choosable:
            state.progress.ask(
                seat_of(state, effect.who), Phase.SUIT if effect.what is Choice.SUIT else Phase.RANK
            )
            return False
    elif isinstance(effect, Give):
        return exchanges.begin(state, _pairs(state, effect.giver, effect.to), _count(state, effect.count))
    elif isinstance(effect, Swap):
        there = _pairs(state, Who.SELF, effect.who)
        return exchanges.begin(
            state, there + [(other, one) for one, other in there], _count(state, effect.count)
        )
    elif isinstance(effect, PassRound):
        way = {Who.LEFT: 1, Who.RIGHT: -1, Who.NEXT: state.direction}.get(effect.to, -state.direction)
        seats = seats_of(state, Who.SELF) + seats_of(state, Who.OTHERS)
        routes = [(seat, state.neighbour(seat, way)) for seat in seats]
        return exchanges.begin(state, routes, _count(state, effect.count))
    elif isinstance(effect, GiveTurn):
        for seat in seats_of(state, effect.who):
            state.progress.given_turn = seat
            _tell(state, TurnGiven(seat))
    elif isinstance(effect, Reveal):
        for seat in seats_of(state, effect.whose) if state.journal is not None else []:
            audience = tuple([other for other in seats_of(state, effect.to) if other != seat])
            if audience:
                _tell(state, Revealed(seat, audience, tuple(sorted(state.hands[seat]))))
    elif isinstance(effect, Say):
        _tell(
            state,
            Told(tuple(seats_of(state, effect.who) or [state.progress.player]), step.rule, step.position),
        )
    elif not isinstance(effect, (Draw, Skip, Again, Reverse, Answer)):  # an answer acts as its card is played
        assert_never(effect)
    return True


def _count(state: State, count: int | Amount | None) -> int | None:
    return penalties.worked_out(state, count, state.progress.card) if isinstance(count, Amount) else count


def _pairs(state: State, one: Who, other: Who) -> list[tuple[int, int]]:
    return [(giver, to) for giver in seats_of(state, one) for to in seats_of(state, other)]


def _tell(state: State, event: Event) -> None:
    if state.journal is not None:
        state.journal.tell(event)


def _offer(state: State, step: Step) -> None:
    count = step.count if step.amount is None else penalties.count_of(state, step, state.progress.card)
    if not count or state.out >> state.progress.player & 1:
        return
    others = (
        [offer for offer in state.progress.offers if offer.step is not step]
        if state.progress.offers
        else None
    )
    state.progress.offers = [*others, Offer(step, count)] if others else [Offer(step, count)]


def _choose_player(state: State) -> bool:
    candidates = state.others(state.progress.player)
    if len(candidates) > 1:
        state.progress.ask(state.progress.player, Phase.PLAYER)
        return False
    state.progress.chosen = candidates[0]
    return True


def _demand(state: State, step: Step, seat: int, choice: Move | None) -> None:
    state.fitting = step.named(state.top)
    state.progress.lasting = step.lasts - 1
    state.named_suit = None
    state.named_rank = None
    if choice is not None:
        card = choice.card
        state.named_suit = card.suit if choice.suit is None and card is not None else choice.suit
        state.named_rank = choice.rank
        state.fitting |= choice.asks
        if state.journal is not None:
            state.journal.tell(named(seat, state.named_suit, state.named_rank))
