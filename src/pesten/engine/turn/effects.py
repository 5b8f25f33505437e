"""Carrying out a card's effects, and the choices that they need."""

from __future__ import annotations

from pesten.cards import Card
from pesten.engine.events import Chose, Revealed, Reversed, Told, TurnGiven, named
from pesten.engine.moves import Move
from pesten.engine.plan import NO_STEPS, Step
from pesten.engine.state import NOBODY, Offer, Phase, State
from pesten.engine.turn import exchanges, penalties
from pesten.engine.turn.targets import seat_of, seats_of
from pesten.rules.effects import (
    Choice,
    Demand,
    Give,
    GiveTurn,
    PassRound,
    Reveal,
    Say,
    Swap,
)


def schedule(state: State, card: Card, steps: list[Step]) -> None:
    state.card = card
    state.agenda = steps
    state.chosen = NOBODY
    state.taken = None
    told = -1
    for step in steps:
        if step.rule != told:
            told = step.rule
            state.fire(card, told)


def work(state: State) -> bool:
    """Carries out the agenda. False if it stopped for a choice; that step then stays first on it."""
    while state.agenda:
        agenda = state.agenda
        step = agenda[0]
        if step.needs_chosen and state.chosen == NOBODY and not _choose_player(state):
            return False
        state.agenda = agenda[1:] if len(agenda) > 1 else NO_STEPS
        if not _carry_out(state, step):
            state.agenda = agenda
            return False
    return True


def choose(state: State, move: Move) -> bool:
    """Takes the choice that `work` stopped for. False if more cards must be picked."""
    if move.seat is not None:
        state.chosen = move.seat
        if state.journal is not None:
            state.journal.tell(Chose(state.player, move.seat))
        return True
    if move.card is None:
        _demand(state, state.agenda[0], state.turn, move)
    elif not exchanges.pick(state, move.card):
        return False
    state.agenda = state.agenda[1:]
    return True


def name_suit(state: State, steps: list[Step], move: Move) -> None:
    """For a suit that came with the card, as in `JC:D`. Its demand comes off the agenda."""
    for step in steps:
        if step.names_suit:
            _demand(state, step, state.player, move)
            state.agenda = without(state.agenda, step)


def without(steps: list[Step], step: Step) -> list[Step]:
    if len(steps) == 1 and steps[0] is step:
        return NO_STEPS
    return [other for other in steps if other is not step]


def _carry_out(state: State, step: Step) -> bool:
    effect = step.effect
    journal = state.journal
    if step.draws or step.skips:
        penalties.inflict(state, step)
    elif step.again:
        _offer(state, step)
    elif step.reverses:
        state.direction = -state.direction
        if journal is not None:
            journal.tell(Reversed(state.direction == 1))
    elif isinstance(effect, Demand):
        if not isinstance(effect.what, Choice):
            _demand(state, step, NOBODY, None)
        elif step.choosable:
            state.ask(seat_of(state, effect.who), Phase.SUIT if effect.what is Choice.SUIT else Phase.RANK)
            return False
    elif isinstance(effect, (Give, Swap, PassRound)):
        return exchanges.begin(state, effect)
    elif isinstance(effect, GiveTurn):
        for seat in seats_of(state, effect.who):
            state.given_turn = seat
            if journal is not None:
                journal.tell(TurnGiven(seat))
    elif isinstance(effect, Reveal) and journal is not None:
        for seat in seats_of(state, effect.whose):
            audience = tuple([other for other in seats_of(state, effect.to) if other != seat])
            if audience:
                journal.tell(Revealed(seat, audience, tuple(sorted(state.hands[seat]))))
    elif isinstance(effect, Say) and journal is not None:
        journal.tell(Told(tuple(seats_of(state, effect.who) or [state.player]), step.rule, step.position))
    return True


def _offer(state: State, step: Step) -> None:
    others = [offer for offer in state.offers if offer.step is not step] if state.offers else None
    state.offers = [*others, Offer(step, step.count)] if others else [Offer(step, step.count)]


def _choose_player(state: State) -> bool:
    candidates = state.others(state.player)
    if len(candidates) > 1:
        state.ask(state.player, Phase.PLAYER)
        return False
    state.chosen = candidates[0]
    return True


def _demand(state: State, step: Step, seat: int, choice: Move | None) -> None:
    state.demand = step
    state.fitting = step.named(state.top)
    state.named_suit = None
    state.named_rank = None
    if choice is not None:
        card = choice.card
        state.named_suit = card.suit if choice.suit is None and card is not None else choice.suit
        state.named_rank = choice.rank
        state.fitting |= choice.asks
        if state.journal is not None:
            state.journal.tell(named(seat, state.named_suit, state.named_rank))
