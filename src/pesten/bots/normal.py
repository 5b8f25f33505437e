"""A bot that plays like an attentive adult. It judges a card by its effects, so any rules will do."""

from typing import assert_never

from pesten.bots.rowdy import SHARP, interruption, or_cheat
from pesten.cards import ALL_BITS, SUIT_BITS, Card, bits_of
from pesten.engine.events import Dealt, Drew, Exchange, Gave, Passed
from pesten.engine.moves import Move, MoveKind
from pesten.engine.plan import LAST_CARD, MATCHING, NO_TOP, plan_for
from pesten.engine.views.view import View
from pesten.rules.effects import Aim, Purpose, Who

# What things are worth. Only the proportions matter; they were tuned against longest-suit.
_SHED = 20.0
_EXTRA_CARD = 4.0
_NEXT_STUCK = 2.0
_KEEP_WILD = 5.0
_KEEP_DEMAND = 4.0
_SUIT = 1.5
_READY = 25.0
_KEEP_ATTACK = 1.0
_CARD_MOVED = 3.0

_NOT_A_PARTNER = 1000.0

_MEMORY = 200  # events, or a round that never ends would get ever slower


class Normal:
    def choose(self, view: View) -> Move:
        return or_cheat(view, view.legal_moves[0] if len(view.legal_moves) == 1 else ranked(view)[0], SHARP)

    def interrupt(self, view: View) -> Move | None:
        return interruption(view, SHARP)


def ranked(view: View) -> list[Move]:
    """The legal moves, from the one that `normal` would make to the one that it likes least."""
    return sorted(view.legal_moves, key=_Judge(view).merit, reverse=True)


class _Judge:
    def __init__(self, view: View) -> None:
        self.view = view
        self.plan = plan_for(view.rules, view.players)
        self.direction = 1 if view.clockwise else -1
        self.next = self._neighbour(self.direction)
        self.lacks = _lacks(view)
        # A hand is empty before its player is out, while their last card still asks something of another.
        self.counts = [max(count, 1) for count in view.counts]
        self.wild = self.plan.placing(view.top.index if view.top else NO_TOP, 0).wild
        self.unseen: int = self.plan.in_pack & ~bits_of(view.discard + view.hand)

    def merit(self, move: Move) -> float:
        hand = list(self.view.hand)
        if move.seat is not None:
            return -self.view.counts[move.seat] - _NOT_A_PARTNER * (move.seat in self.view.partners)
        if move.card is None:
            return self._followers(move.asks, hand) + self._stuck(move.asks, self.next)
        hand.remove(move.card)
        if move.kind is MoveKind.GIVE:
            special = bool(move.card.bit & self.plan.special)
            keep = _KEEP_WILD * special * (-1 if self.view.receiver in self.view.partners else 1)
            return -self._followers(MATCHING[move.card.index], hand) - keep
        return self._playing(move, move.card, hand)

    def _playing(self, move: Move, card: Card, rest: list[Card]) -> float:
        top = self.view.top or card
        if any(
            card.bit & cards for _, _, cards in self.plan.placing(top.index, 0 if rest else LAST_CARD).prices
        ):
            return -1
        if not rest:
            return 10 * _SHED

        purposes = [step.purpose for step in self.plan.steps[card.index] if step.applies(card, top.index, 0)]
        named = move.suit or card.suit
        follows = SUIT_BITS[named] if named and card.bit & self.plan.names_suit else MATCHING[card.index]
        reverses = sum(purpose.aim is Aim.REVERSES for purpose in purposes) % 2
        after = self._neighbour(-self.direction) if reverses else self.next

        # The suit tends to come back round, and the rank does not.
        lasting = SUIT_BITS[named] if named else 0
        merit = _SHED + _SUIT * self._followers(lasting, rest) + self._stuck(follows, after)
        merit -= sum(self._stuck(lasting, partner) for partner in self.view.partners)
        merit += _READY * self._readiness(rest)
        merit += sum(self._worth(purpose, follows, rest) for purpose in purposes)
        if card.bit & self.wild:
            merit -= _KEEP_WILD
        going_out = self.plan.placing(card.index, LAST_CARD)
        if len(rest) <= 2 and not bits_of(rest) & going_out.free:
            merit -= _SHED / 2  # nothing would be left to go out on
        return max(merit, 0.5)  # drawing by choice is hardly ever better

    def _worth(self, purpose: Purpose, follows: int, rest: list[Card]) -> float:
        counts = self.counts
        danger = 1 + 4 / counts[self.next] ** 2
        can_follow = self._followers(follows, rest) > 0
        match aim := purpose.aim:
            case Aim.SHEDS:
                return _CARD_MOVED * (purpose.count or len(rest))
            case Aim.COSTS:
                return -_CARD_MOVED * (purpose.count or len(rest))
            case Aim.TRADES:
                way = {Who.LEFT: 1, Who.RIGHT: -1, Who.PREVIOUS: -self.direction}.get(
                    purpose.who, self.direction
                )
                return _CARD_MOVED * (len(rest) - counts[self._neighbour(way)])
            case Aim.MAKES_DRAW | Aim.MAKES_WAIT if self._hit(purpose.who) in self.view.partners:
                return -_CARD_MOVED * (purpose.count or 1)
            case Aim.MAKES_WAIT if self._hit(Who.AFTER_NEXT) in self.view.partners:
                return danger - _KEEP_ATTACK + 4 / counts[self._hit(Who.AFTER_NEXT)] ** 2
            case Aim.MAKES_WAIT if len(counts) - len(self.view.places + self.view.dropped) == 2:
                return _EXTRA_CARD if can_follow else -_EXTRA_CARD
            case Aim.MAKES_DRAW | Aim.MAKES_WAIT:
                return danger - _KEEP_ATTACK
            case Aim.MAY_PLAY_ON | Aim.MUST_PLAY_ON:
                return _EXTRA_CARD if can_follow else -_EXTRA_CARD if aim is Aim.MUST_PLAY_ON else -1
            case Aim.REVERSES:
                return danger - 1 - 4 / counts[self._neighbour(-self.direction)] ** 2
            case Aim.DEMANDS:
                return -_KEEP_DEMAND
            case Aim.OPENS_RUN | Aim.NOTHING:
                return 0
        assert_never(aim)

    def _stuck(self, follows: int, after: int) -> float:
        """What it is worth that the next player is known to lack these cards."""
        asked: int = follows & self.plan.in_pack
        stuck = (asked & self.lacks[after]).bit_count() / max(asked.bit_count(), 1)
        return _NEXT_STUCK * stuck * (1 + 2 / self.counts[after])

    def _readiness(self, hand: list[Card]) -> float:
        """The share of the cards still to come on which this hand could play."""
        covered = 0
        for card in hand:
            covered |= ALL_BITS if card.bit & self.wild else MATCHING[card.index]
        return (covered & self.unseen).bit_count() / max(self.unseen.bit_count(), 1)

    def _followers(self, follows: int, hand: list[Card]) -> int:
        return sum(1 for card in hand if card.bit & follows)

    def _hit(self, who: Who) -> int:
        """One of the seats that this means: the partner's, if it is among them."""
        if who in (Who.PARTNER, Who.OTHERS, Who.EVERYONE) and self.view.partners:
            return self.view.partners[0]
        if who is Who.AFTER_NEXT:
            return self._neighbour(self.direction, self.next)
        return self._neighbour(-self.direction) if who is Who.PREVIOUS else self.next

    def _neighbour(self, direction: int, of: int | None = None) -> int:
        seat = ((self.view.turn if of is None else of) + direction) % self.view.players
        while seat in self.view.places or seat in self.view.dropped:
            seat = (seat + direction) % self.view.players
        return seat


def _lacks(view: View) -> list[int]:
    """For each seat, the cards that it was last stuck on, unless it has had many new ones since."""
    lacks, drawn_since = [0] * view.players, [0] * view.players
    for event in view.history[-_MEMORY:]:
        if isinstance(event, Drew | Passed) and event.lacked:
            lacks[event.seat] = bits_of(event.lacked) | (
                lacks[event.seat] if drawn_since[event.seat] < 2 else 0
            )
            drawn_since[event.seat] = 0
        if isinstance(event, Exchange):
            lacks = [0] * view.players
        elif (
            (transfer := event.transfer())
            and isinstance(transfer.target, int)
            and not isinstance(event, Dealt | Gave)
        ):
            drawn_since[transfer.target] += transfer.size
    return [cards if drawn < 3 else 0 for cards, drawn in zip(lacks, drawn_since, strict=True)]
