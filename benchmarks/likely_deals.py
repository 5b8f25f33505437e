"""The deals that could lie behind a round against `longest-suit`, each as often as it is likely.

`longest-suit` leaves nothing to chance, so a deal is possible if it would have made the same moves with it,
and all of those are equally likely. A walk that starts from the true deal and trades two hidden cards at a
time therefore favours none of them, however short it is. This is for rules with one pack and no exchanges.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pesten
from pesten.engine.chance import Seeded
from pesten.engine.playouts.policies import longest_suit
from pesten.engine.state import State
from pesten.engine.turn import legality

TRADES = 40  # that are tried from one deal to the next


@dataclass
class Back:
    """A card that was shuffled into the stock, until it is played."""

    face: pesten.Card
    shuffle: int  # only cards of the same shuffle can be mistaken for each other
    choices: list["Choice"] = field(default_factory=list)  # that were made while it was held


@dataclass
class Choice:
    state: State
    hand: list[Back]
    move: pesten.Move

    def stands(self) -> bool:
        hand = self.state.hands[self.state.progress.turn] = [back.face for back in self.hand]
        legal = legality.legal_moves(self.state)
        return longest_suit(hand, legal, len(legal)) is self.move


class LikelyDeals:
    """As seat 0 sees the round."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._backs: dict[pesten.Card, Back] = {}

    def watch(self, move: pesten.Move) -> None:
        """Just before it is made, at any seat."""
        state = self._state
        self._note_shuffled()
        if state.progress.turn != 0:
            choice = Choice(state.copy(None), self._of(state.hands[state.progress.turn]), move)
            for back in choice.hand:
                back.choices.append(choice)
        if move.card is not None:
            self._backs.pop(move.card, None)

    def deals(self, count: int, chance: Seeded) -> Iterator[State]:
        self._note_shuffled()
        hands, stock = [self._of(hand) for hand in self._state.hands[1:]], self._of(self._state.stock)
        held = [back for hand in hands for back in hand]
        hidden = held + stock
        for _ in range(count):
            for _ in range(TRADES):
                _try_trade(held[chance.below(len(held))], hidden[chance.below(len(hidden))])
            deal = self._state.copy(None)
            deal.hands[1:] = [[back.face for back in hand] for hand in hands]
            deal.stock = [back.face for back in stock]
            yield deal
        for card, back in self._backs.items():
            back.face = card

    def _note_shuffled(self) -> None:
        state = self._state
        for cards in [state.stock, *state.hands[1:]]:
            for card in cards:
                if card not in self._backs:
                    self._backs[card] = Back(card, state.moves_made)

    def _of(self, cards: list[pesten.Card]) -> list[Back]:
        return [self._backs[card] for card in cards]


def _try_trade(one: Back, other: Back) -> None:
    if one.shuffle == other.shuffle:
        one.face, other.face = other.face, one.face
        if not all(map(Choice.stands, one.choices + other.choices)):
            one.face, other.face = other.face, one.face
