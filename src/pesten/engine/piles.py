"""Moving cards between the stock, the hands and the discard."""

from __future__ import annotations

from functools import lru_cache

from pesten.cards import Card, cards_in
from pesten.engine.events import Cause, Drew, Reshuffled, knock_owed, knocked
from pesten.engine.plan import MATCHING
from pesten.engine.state import State
from pesten.rules.ruleset import Knock


def lay(state: State, card: Card) -> None:
    state.discard.append(card)
    state.top = card.index
    state.fitting = MATCHING[card.index]
    state.demand = None
    state.named_suit = None
    state.named_rank = None
    state.idle = 0


def can_draw(state: State) -> bool:
    return bool(state.stock) or _can_reshuffle(state)


def draw(state: State, seat: int, count: int, cause: Cause, lacked: int = 0, until: int = 0) -> list[Card]:
    """Draws `count` cards or all there are, stopping early at one of the cards `until`."""
    if count < len(state.stock) and not until:
        drawn: list[Card] = []
        while len(drawn) < count:
            drawn.append(state.stock.pop())
        _tell_draw(state, seat, drawn, cause, lacked)
    else:
        drawn = _one_by_one(state, seat, count, cause, lacked, until)
    if drawn:
        state.hands[seat].extend(drawn)
        state.idle = 0
        hand_changed(state, seat)
    return drawn


def hand_changed(state: State, seat: int) -> None:
    """Earlier knocks and debts lapse, and a hand of one card owes afresh."""
    if state.owing or state.knocked:
        state.owing &= ~(1 << seat)
        state.knocked &= ~(1 << seat)
    held = len(state.hands[seat])
    if held > state.largest_hand:
        state.largest_hand = held
    if held > 1:
        return
    if held == 0:
        state.emptied = True
    elif state.plan.knocks_by_hand:
        state.owing |= 1 << seat
        if state.journal is not None:
            state.journal.tell(knock_owed(seat))
    elif state.plan.rules.knock is Knock.AUTOMATIC:
        state.knocked |= 1 << seat
        if state.journal is not None:
            state.journal.tell(knocked(seat))


def shuffle_into_stock(state: State, cards: list[Card]) -> None:
    state.shuffler.shuffle(cards)
    if state.journal is not None:
        state.journal.shuffles.append(tuple(cards))
    cards.reverse()
    state.stock = cards


@lru_cache(maxsize=4096)
def listed(bits: int) -> tuple[Card, ...]:
    return tuple(cards_in(bits))


def _one_by_one(state: State, seat: int, count: int, cause: Cause, lacked: int, until: int) -> list[Card]:
    if not state.stock and _can_reshuffle(state):
        _reshuffle(state)
    drawn: list[Card] = []
    told = 0
    while len(drawn) < count and state.stock:
        card = state.stock.pop()
        drawn.append(card)
        if not state.stock and _can_reshuffle(state):
            # Told in two parts, so that it is clear which cards came from which stock.
            _tell_draw(state, seat, drawn[told:], cause, 0 if told else lacked)
            told = len(drawn)
            _reshuffle(state)
        if card.bit & until:
            break
    if told < len(drawn) or not drawn:
        _tell_draw(state, seat, drawn[told:], cause, 0 if told else lacked)
    return drawn


def _can_reshuffle(state: State) -> bool:
    return len(state.discard) > 1 and state.plan.rules.reshuffle


def _reshuffle(state: State) -> None:
    cards = state.discard
    state.discard = [cards.pop()]
    if state.journal is not None:
        state.journal.tell(Reshuffled(tuple(cards)))
    shuffle_into_stock(state, cards)


def _tell_draw(state: State, seat: int, cards: list[Card], cause: Cause, lacked: int) -> None:
    if state.journal is not None:
        top = state.discard[-1] if state.discard else None
        state.journal.tell(Drew(seat, len(cards), tuple(cards), cause, top, listed(lacked)))
