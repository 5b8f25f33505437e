"""Everything that changes during a round. The other modules of the engine are functions on it."""

from __future__ import annotations

from enum import Enum
from typing import Final

from mypy_extensions import i64

from pesten.cards import ALL_BITS, Card, Rank, Suit
from pesten.engine.chance import Shuffler
from pesten.engine.events import Ending, fired
from pesten.engine.journal import Journal
from pesten.engine.plan import NO_STEPS, NO_TOP, Plan, Step

NOBODY: Final = -1


class Phase(Enum):
    """What the seat on turn is asked for."""

    PLAY = "play"
    AGAIN = "again"  # another card in the same turn
    DRAWN = "drawn"  # whether to play what was just drawn
    ANSWER = "answer"  # whether to answer a penalty or take it
    SUIT = "suit"
    RANK = "rank"
    PLAYER = "player"
    GIVE = "give"
    OVER = "over"


# On Python 3.11, looking up an enum's member costs as much as a call.
PLAY: Final = Phase.PLAY
AGAIN: Final = Phase.AGAIN
DRAWN: Final = Phase.DRAWN
ANSWER: Final = Phase.ANSWER
OVER: Final = Phase.OVER


class Threat:
    """A draw or skip that may be answered. Never changed once made, so copies of a round share it."""

    def __init__(
        self, step: Step, card: Card, count: int, sender: int, victim: int, chosen: i64, rest: list[Step]
    ) -> None:
        self.step: Final = step
        self.card: Final = card
        self.count: Final = count
        self.sender: Final = sender
        self.victim: Final = victim  # NOBODY while it is on its way to whoever turns out to be next
        self.chosen: Final = chosen
        self.rest: Final = rest  # the effects of the same rule that wait until it is taken

    def sent(self, sender: int, victim: int) -> Threat:
        return Threat(self.step, self.card, self.count, sender, victim, self.chosen, self.rest)


class Offer:
    """The right to play `left` more cards, which the `again` effect of `step` gave."""

    def __init__(self, step: Step, left: int) -> None:
        self.step: Final = step
        self.left: Final = left


# Shared and never changed, so that a playout does not spend its time making empty lists.
NO_OFFERS: Final[list[Offer]] = []
NO_CARDS: Final[list[Card]] = []
_NO_GIFTS: Final[list[tuple[int, int, int]]] = []
_NO_PICKS: Final[list[tuple[int, Card]]] = []
_NO_PLACES: Final[list[int]] = []


class State:
    """Only hands, piles and `skips` are changed in place. The other lists are replaced, and so shared."""

    # Without slots, CPython reads the attributes of an object that has more than thirty a slower way.
    __slots__ = (
        "agenda", "card", "chosen", "dealer", "demand", "direction", "discard", "drawn", "emptied",
        "ending", "fires", "fitting", "gifts", "given_turn", "hands", "held", "idle", "journal", "knocked",
        "largest_hand", "moves_made", "named_rank", "named_suit", "offers", "out", "owing", "phase",
        "picks", "places", "plan", "player", "shuffler", "skips", "stock", "taken", "threat", "top", "turn",
        "winning_card",
    )  # fmt: skip

    def __init__(self, plan: Plan, dealer: i64, shuffler: Shuffler, journal: Journal | None) -> None:
        self.plan: Final = plan
        self.dealer: Final = dealer
        self.shuffler = shuffler
        self.journal = journal  # None in a playout, where nobody reads events

        self.hands: list[list[Card]] = []
        self.stock: list[Card] = []  # drawn from the end
        self.discard: list[Card] = []
        self.top: i64 = NO_TOP
        self.fitting: i64 = ALL_BITS
        self.demand: Step | None = None
        self.named_suit: Suit | None = None
        self.named_rank: Rank | None = None

        self.phase: Phase = PLAY
        self.player: i64 = dealer  # whose turn it is
        self.turn: i64 = dealer  # whose decision is awaited, which an effect can make someone else
        self.direction: i64 = plan.direction
        self.skips: list[int] = [0] * plan.players
        self.given_turn: i64 = NOBODY

        self.card: Card | None = None  # the card that is acting
        self.agenda: list[Step] = NO_STEPS  # its effects that are still to come
        self.held: list[Step] = NO_STEPS  # effects that wait for the end of a run
        self.offers: list[Offer] = NO_OFFERS
        self.threat: Threat | None = None
        self.taken: Threat | None = None  # the threat whose remaining effects are on the agenda
        self.chosen: i64 = NOBODY
        self.drawn: list[Card] = NO_CARDS
        self.gifts: list[tuple[int, int, int]] = _NO_GIFTS  # (giver, receiver, count)
        self.picks: list[tuple[int, Card]] = _NO_PICKS  # (index into gifts, card)

        # Sets of seats, a bit each.
        self.owing: i64 = 0
        self.knocked: i64 = 0
        self.out: i64 = 0
        self.idle: i64 = 0  # could do nothing on their turn since a card last moved

        self.emptied: bool = False  # a hand ran out, and its player has not been given a place yet
        self.places: list[int] = _NO_PLACES
        self.winning_card: Card | None = None
        self.moves_made: i64 = 0
        self.ending: Ending | None = None

        # What a playout counts in place of events.
        self.largest_hand: i64 = plan.hand_size
        self.fires: list[int] | None = None  # by rule; copies add to the same counts

    def copy(self, journal: Journal | None) -> State:
        twin = State(self.plan, self.dealer, self.shuffler.copy(), journal)
        twin.hands = [hand.copy() for hand in self.hands]
        twin.stock = self.stock.copy()
        twin.discard = self.discard.copy()
        twin.top = self.top
        twin.fitting = self.fitting
        twin.demand = self.demand
        twin.named_suit = self.named_suit
        twin.named_rank = self.named_rank
        twin.phase = self.phase
        twin.player = self.player
        twin.turn = self.turn
        twin.direction = self.direction
        twin.skips = self.skips.copy()
        twin.given_turn = self.given_turn
        twin.card = self.card
        twin.agenda = self.agenda
        twin.held = self.held
        twin.offers = self.offers
        twin.threat = self.threat
        twin.taken = self.taken
        twin.chosen = self.chosen
        twin.drawn = self.drawn
        twin.gifts = self.gifts
        twin.picks = self.picks
        twin.owing = self.owing
        twin.knocked = self.knocked
        twin.out = self.out
        twin.idle = self.idle
        twin.emptied = self.emptied
        twin.places = self.places
        twin.winning_card = self.winning_card
        twin.moves_made = self.moves_made
        twin.ending = self.ending
        twin.largest_hand = self.largest_hand
        twin.fires = self.fires
        return twin

    def neighbour(self, seat: i64, direction: i64) -> i64:
        """The nearest seat that is still in the round. Direction 1 is to the left."""
        players = self.plan.players
        seat = (seat + direction) % players
        while self.out and self.out >> seat & 1:
            seat = (seat + direction) % players
        return seat

    def others(self, seat: i64) -> list[int]:
        """The other seats that are still in the round, in order of play."""
        players = self.plan.players
        seats = [(seat + distance * self.direction) % players for distance in range(1, players)]
        return [other for other in seats if not self.out >> other & 1]

    def fire(self, card: Card, rule: int) -> None:
        if self.journal is not None:
            self.journal.tell(fired(self.player, card, rule))
        elif self.fires is not None:
            self.fires[rule] += 1

    def ask(self, seat: i64, phase: Phase) -> None:
        self.turn = seat
        self.phase = phase
