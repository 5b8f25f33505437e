"""Moving cards between the stock, the hands and the discard."""

from __future__ import annotations

from functools import lru_cache

from mypy_extensions import i64

from pesten.cards import Card, cards_in
from pesten.engine.events import Cause, Drew, Moved, Place, Reshuffled, knock_owed, knocked
from pesten.engine.plan import MATCHING
from pesten.engine.state import State
from pesten.rules.ruleset import Knock


def lay(state: State, card: Card) -> None:
    state.discard.append(card)
    state.top = card.index
    state.progress.idle = 0
    if state.progress.lasting:
        state.progress.lasting -= 1
        return
    state.fitting = MATCHING[card.index]
    state.named_suit = None
    state.named_rank = None


def can_draw(state: State) -> bool:
    return bool(state.stock) or _can_reshuffle(state)


def take_from(hand: list[Card], card: Card) -> None:
    """Does what `hand.remove(card)` does, without the cost of comparing cards that are compiled."""
    at: i64 = 0
    while hand[at] is not card:
        at += 1
    while at + 1 < len(hand):
        hand[at] = hand[at + 1]
        at += 1
    hand.pop()


def draw(state: State, seat: i64, count: int, cause: Cause, lacked: int = 0, until: int = 0) -> int:
    """Draws `count` cards or all there are, stopping early at one of the cards `until`. Gives how many."""
    hand = state.hands[seat]
    if not state.stock and _can_reshuffle(state):
        _reshuffle(state)
    drawn = told = 0
    while drawn < count and state.stock:
        card = state.stock.pop()
        hand.append(card)
        drawn += 1
        if not state.stock and _can_reshuffle(state):
            # Told in two parts, so that it is clear which cards came from which stock.
            _tell_draw(state, seat, drawn - told, cause, 0 if told else lacked)
            told = drawn
            _reshuffle(state)
        if card.bit & until:
            break
    if told < drawn or not drawn:
        _tell_draw(state, seat, drawn - told, cause, 0 if told else lacked)
    if drawn:
        state.progress.idle = 0
        hand_changed(state, seat)
    return drawn


def move(state: State, seat: i64, count: int, source: Place, target: Place) -> None:
    """Takes up to `count` cards off the top of the stock, or from the bottom of the discard."""
    if source is Place.STOCK:
        cards = [state.stock.pop() for _ in range(min(count, len(state.stock)))]
    else:
        cards = [state.discard.pop(0) for _ in range(min(count, len(state.discard) - 1))]
    if not cards:
        return
    put(state, seat, cards, source, target)
    if not state.stock and _can_reshuffle(state):
        _reshuffle(state)
    if target is Place.HAND:
        hand_changed(state, seat)


def put(state: State, seat: i64, cards: list[Card], source: Place, target: Place) -> None:
    """Into that seat's hand, or under a pile."""
    if target is Place.HAND:
        state.hands[seat].extend(cards)
    else:
        (state.stock if target is Place.STOCK else state.discard)[:0] = cards
    if state.journal is not None:
        seen = None if source is Place.STOCK and target is Place.STOCK else tuple(cards)
        state.journal.tell(Moved(seat, source, target, len(cards), seen))


def hand_changed(state: State, seat: i64) -> None:
    """Earlier knocks and debts lapse, and a hand of one card owes afresh."""
    if state.owing or state.knocked:
        state.owing &= ~(1 << seat)
        state.knocked &= ~(1 << seat)
    held = len(state.hands[seat])
    if held > state.largest_hand:
        state.largest_hand = held
    if held > 1:
        if held >= state.plan.hand_limit:
            state.progress.overfull = True
        return
    if held == 0:
        state.progress.emptied = True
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


def _can_reshuffle(state: State) -> bool:
    return len(state.discard) > 1 and state.plan.reshuffles


def _reshuffle(state: State) -> None:
    cards = state.discard
    state.discard = [cards.pop()]
    if state.journal is not None:
        state.journal.tell(Reshuffled(tuple(cards)))
    shuffle_into_stock(state, cards)


def _tell_draw(state: State, seat: i64, count: int, cause: Cause, lacked: int) -> None:
    if state.journal is not None:
        top = state.discard[-1] if state.discard else None
        cards = tuple(state.hands[seat][-count:]) if count else ()
        state.journal.tell(Drew(seat, count, cards, cause, top, listed(lacked)))
