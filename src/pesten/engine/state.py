"""Everything that changes during a round. The other modules of the engine are functions on it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.cards import ALL_BITS, Card, Rank, Suit
from pesten.engine.chance import Shuffler
from pesten.engine.events import Ending, fired
from pesten.engine.journal import Journal
from pesten.engine.plan import NO_TOP, Plan
from pesten.engine.turn.progress import Progress

# Shared and never changed, so that a playout does not spend its time making empty lists.
NO_CARDS: Final[list[Card]] = []
_NO_PLACES: Final[list[int]] = []


class State:
    """Only hands, piles and `skips` are changed in place. The other lists are replaced, and so shared."""

    def __init__(
        self, plan: Plan, dealer: i64, shuffler: Shuffler, journal: Journal | None, progress: Progress
    ) -> None:
        self.plan: Final = plan
        self.dealer: Final = dealer
        self.shuffler = shuffler
        self.journal = journal  # None in a playout, where nobody reads events
        self.progress: Final = progress

        self.hands: list[list[Card]] = []
        self.stock: list[Card] = []  # drawn from the end
        self.drawn: list[Card] = NO_CARDS  # the cards that `progress.drawn` counts, unless that is 0
        self.picks: list[Card] = NO_CARDS  # the card for each of `progress.decided`

        self.cheated = False  # with the card of `progress.doubt`

        self.discard: list[Card] = []
        self.top: i64 = NO_TOP
        self.fitting: i64 = ALL_BITS
        self.named_suit: Suit | None = None
        self.named_rank: Rank | None = None
        self.direction: i64 = plan.direction
        self.skips: list[int] = [0] * plan.players

        # Sets of seats, a bit each.
        self.owing: i64 = 0
        self.knocked: i64 = 0
        self.out: i64 = 0

        self.places: list[int] = _NO_PLACES
        self.dropped: list[int] = _NO_PLACES  # at the hand limit; they are in `out` too
        self.moves_made: i64 = 0
        self.ending: Ending | None = None

        # What a playout counts in place of events.
        self.largest_hand: i64 = plan.hand_size
        self.fires: list[int] | None = None  # by rule; copies add to the same counts

    def copy(self, journal: Journal | None) -> State:
        return self.copy_under(self.plan, journal)

    def copy_under(self, plan: Plan, journal: Journal | None) -> State:
        twin = State(plan, self.dealer, self.shuffler.copy(), journal, self.progress.copy())
        twin.hands = [hand.copy() for hand in self.hands]
        twin.stock, twin.discard, twin.skips = self.stock.copy(), self.discard.copy(), self.skips.copy()
        twin.drawn, twin.picks, twin.cheated, twin.dropped = (
            self.drawn,
            self.picks,
            self.cheated,
            self.dropped,
        )
        twin.top, twin.fitting, twin.direction = self.top, self.fitting, self.direction
        twin.named_suit, twin.named_rank = self.named_suit, self.named_rank
        twin.owing, twin.knocked, twin.out = self.owing, self.knocked, self.out
        twin.places, twin.moves_made, twin.ending = self.places, self.moves_made, self.ending
        twin.largest_hand, twin.fires = self.largest_hand, self.fires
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

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.plan.rules.team_of(seat, self.plan.players)

    def fire(self, card: Card, rule: int) -> None:
        if self.journal is not None:
            self.journal.tell(fired(self.progress.player, card, rule))
        elif self.fires is not None:
            self.fires[rule] += 1
