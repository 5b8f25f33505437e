"""What the table asks of the seat on turn, and which of a seat's cards are new."""

from typing import Final, NamedTuple

from pesten.cards import Card
from pesten.engine.events import Cause, Dealt, Drew, Notice, Played
from pesten.engine.state import State
from pesten.engine.turn import legality, piles
from pesten.engine.turn.progress import AGAIN, ANSWER
from pesten.engine.views.view import View

_TURN: Final = Cause.TURN
_FINES: Final = (Cause.PRICE, Cause.MISSED_KNOCK)


class Asking(NamedTuple):
    """Unless it was asked for as `own`, it does not depend on what anyone holds."""

    cards: tuple[Card, ...]  # that help now; in an ordinary turn, wild cards come on top of that
    prices: dict[Card, int]  # in cards, for playing one that a rule forbids at a price
    pricing: dict[Card, int]  # that rule, as an index into `rules.card_rules`
    pack: int  # the cards that are in play, as bits


def asking(state: State, own: bool) -> Asking:
    progress, now = state.progress, legality.situation(state)
    placing = legality.placing_of(state, now, own)
    narrowed = progress.phase is ANSWER or (
        progress.phase is AGAIN and not all(offer.step.must_fit for offer in progress.offers)
    )
    cards = legality.playable(state, placing, now, own) if narrowed else state.fitting & state.plan.in_pack
    prices = {card: price for price, _, bits in reversed(placing.prices) for card in piles.listed(bits)}
    pricing = {card: rule for _, rule, bits in reversed(placing.prices) for card in piles.listed(bits)}
    return Asking(piles.listed(cards), prices, pricing, state.plan.in_pack)


def new_cards(view: View) -> list[Card]:
    """The cards that came into the hand with or since its owner's last move."""
    new: list[Card] = []
    seat, played = view.seat, False
    for event in reversed(view.history):
        drew = event if type(event) is Drew and event.seat == seat else None
        # A fine is drawn just before the card that it is for is laid down.
        if type(event) is Dealt or (played and (drew is None or drew.cause not in _FINES)):
            break
        if drew is not None:
            new.extend(drew.cards or ())
            if drew.cause is _TURN:
                break
        elif type(event) is Played:
            played = event.seat == seat
        elif not isinstance(event, Notice) and (transfer := event.transfer()) and transfer.target == seat:
            new.extend(transfer.cards or ())
    held, kept = list(view.hand), []
    for card in new:
        if card in held:
            held.remove(card)
            kept.append(card)
    return kept
