"""Drawing and skipping, which wait for an answer where the rules have one."""

from __future__ import annotations

from typing import Final, assert_never

from pesten.cards import Card
from pesten.engine.events import Cancelled, Cause, Threatened
from pesten.engine.plan import Step
from pesten.engine.state import State
from pesten.engine.turn import piles
from pesten.engine.turn.progress import ANSWER, NOBODY, Threat
from pesten.engine.turn.targets import seat_of, seats_of
from pesten.rules.effects import Amount, Answer, Reply

_BY_EFFECT: Final = Cause.EFFECT


def inflict(state: State, step: Step) -> None:
    count = step.count if step.amount is None else count_of(state, step, state.progress.card)
    if not count:
        return
    if step.several_victims:
        for seat in seats_of(state, step.victim):
            _suffer(state, step, count, seat)
        return
    victim = seat_of(state, step.victim)
    if state.out >> victim & 1:
        return
    if not (state.plan.answers and victim != state.progress.player and _threaten(state, step, count, victim)):
        _suffer(state, step, count, victim)


def count_of(state: State, step: Step, card: Card | None) -> int:
    return step.count if step.amount is None else worked_out(state, step.amount, card)


def worked_out(state: State, amount: Amount, card: Card | None) -> int:
    if amount is Amount.CARD_NUMBER:
        return 0 if card is None or card.suit is None else card.rank.value
    if amount is Amount.THIS_TURN:
        return max(state.progress.laid, 1)  # a first card that acts was not played
    if amount is Amount.IN_HAND:
        return len(state.hands[state.progress.player])
    assert_never(amount)


def answer(state: State, threat: Threat, card: Card, steps: list[Step]) -> list[Step]:
    """Deals with the threat that `card` was played on, and returns the card's steps that remain."""
    answering = next(step for step in steps if step.answers and step.named(threat.card.index) & card.bit)
    assert isinstance(answering.effect, Answer)
    reply = answering.effect.reply
    if reply is Reply.CANCEL:
        state.progress.threat = None
        if state.journal is not None:
            state.journal.tell(Cancelled(state.progress.player))
    else:
        state.progress.threat = threat.sent(
            state.progress.player, threat.sender if reply is Reply.BACK else NOBODY
        )

    remaining: list[Step] = []
    silenced_rule = -1
    for step in steps:
        if reply is not Reply.ADD and type(step.effect) is type(threat.step.effect):
            silenced_rule = step.rule  # only "add" makes the penalty heavier
        if step is answering or not (step.answers or _waits_with(step, silenced_rule)):
            remaining.append(step)
    return remaining


def aimed(state: State, threat: Threat) -> Threat:
    if threat.victim == NOBODY or state.out >> threat.victim & 1:
        return threat.sent(threat.sender, state.neighbour(state.progress.player, state.direction))
    return threat


def pose(state: State, threat: Threat) -> bool:
    """At the end of a turn: asks the victim for an answer, or returns False if they had to take it."""
    threat = state.progress.threat = aimed(state, threat)
    victim = threat.victim
    if not _answerable(state, threat.step, threat.card):
        take(state, threat)
        return False
    state.progress.ask(victim, ANSWER)
    if state.journal is not None:
        draws = threat.step.draws
        state.journal.tell(Threatened(victim, threat.count if draws else 0, 0 if draws else threat.count))
    return True


def suffer(state: State, threat: Threat) -> None:
    """The cards or turns alone, without the effects that waited with them."""
    state.progress.threat = None
    _suffer(state, threat.step, threat.count, threat.victim)


def take(state: State, threat: Threat) -> None:
    suffer(state, threat)
    state.progress.taken = threat
    state.progress.card = threat.card
    state.progress.chosen = threat.chosen
    state.progress.agenda = threat.rest


def _threaten(state: State, step: Step, count: int, victim: int) -> bool:
    """Makes the penalty pending, or adds it to the one that is. Only one can be pending at a time."""
    card, earlier = state.progress.card, state.progress.threat
    assert card is not None
    if earlier is not None:
        if earlier.step.draws != step.draws or earlier.victim not in (NOBODY, victim):
            return False
        count += earlier.count
    elif not _answerable(state, step, card):
        return False
    elif state.progress.emptied and state.plan.ends_at_first_out:
        return False  # the round will be over before anyone can answer
    rest = [later for later in state.progress.agenda if _waits_with(later, step.rule)]
    state.progress.agenda = [later for later in state.progress.agenda if not _waits_with(later, step.rule)]
    state.progress.threat = Threat(
        step, card, count, state.progress.player, victim, state.progress.chosen, rest
    )
    return True


def _waits_with(step: Step, rule: int) -> bool:
    return step.rule == rule and not step.again


def _answerable(state: State, step: Step, card: Card) -> bool:
    return bool(card.bit & (state.plan.draw_waits if step.draws else state.plan.skip_waits))


def _suffer(state: State, step: Step, count: int, victim: int) -> None:
    if step.along_table:
        seats = [victim, *state.others(victim)]
        for _ in range(count):
            waits = [state.skips[seat] for seat in seats]
            state.skips[seats[waits.index(min(waits))]] += 1
    elif step.skips:
        state.skips[victim] += count
    else:
        piles.draw(state, victim, count, _BY_EFFECT)
