"""How far play has come. All of it is public, so a copy, a view and a redeal each take it whole."""

from __future__ import annotations

from enum import Enum
from typing import Any, Final, NamedTuple

from mypy_extensions import i64

from pesten.cards import Card, Rank, Suit
from pesten.engine.events import Place
from pesten.engine.moves import Move
from pesten.engine.plan import NO_STEPS, Step

NOBODY: Final = -1


class Phase(Enum):
    """What a seat is asked for."""

    PLAY = "play"
    AGAIN = "again"  # another card in the same turn
    DRAWN = "drawn"  # whether to play what was just drawn
    ANSWER = "answer"  # whether to answer a penalty or take it
    SUIT = "suit"
    RANK = "rank"
    PLAYER = "player"
    GIVE = "give"
    CHALLENGE = "challenge"  # whether to let a card stand, before it acts
    OVER = "over"


# On Python 3.11, looking up an enum's member costs as much as a call.
PLAY: Final = Phase.PLAY
AGAIN: Final = Phase.AGAIN
DRAWN: Final = Phase.DRAWN
ANSWER: Final = Phase.ANSWER
OVER: Final = Phase.OVER


class Decision(NamedTuple):
    """One that an effect asks of `seat`, whoever's turn it is. A card that is picked goes `to` there."""

    seat: int
    phase: Phase
    to: int | Place


class Record:
    """Compares and pickles by its fields. A dataclass does too, but compiled it is far slower to make."""

    def fields(self) -> dict[str, Any]:
        state: Any = self.__getstate__()
        return dict(state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and other.fields() == self.fields()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.fields().values())


class Threat(Record):
    """A draw or skip that may be answered."""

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


class Offer(Record):
    """The right to play `left` more cards, which the `again` effect of `step` gave."""

    def __init__(self, step: Step, left: int) -> None:
        self.step: Final = step
        self.left: Final = left


class Position(Record):
    """All that a card changes, as long as it moves no other."""

    def __init__(
        self,
        progress: Progress,
        fitting: i64,
        named_suit: Suit | None,
        named_rank: Rank | None,
        direction: i64,
        skips: list[int],
    ) -> None:
        self.progress: Final = progress
        self.fitting: Final = fitting
        self.named_suit: Final = named_suit
        self.named_rank: Final = named_rank
        self.direction: Final = direction
        self.skips: Final = skips


class Doubt(Record):
    """A play that can still be challenged. `suspect`: nothing in sight shows that it was honest."""

    def __init__(
        self,
        cheating: int,
        move: Move,
        caller: int,
        suspect: bool,
        steps: list[Step],
        offer: Offer | None,
        before: Position,
    ) -> None:
        self.cheating: Final = cheating  # an index into `plan.cheating`
        self.move: Final = move  # as an honest play
        self.caller: Final = caller  # NOBODY for anyone
        self.suspect: Final = suspect
        self.steps: Final = steps
        self.offer: Final = offer  # by which it was played
        self.before: Final = before

    def with_steps(self, steps: list[Step]) -> Doubt:
        return Doubt(self.cheating, self.move, self.caller, self.suspect, steps, self.offer, self.before)


NO_OFFERS: Final[list[Offer]] = []  # shared, so that a playout does not spend its time making empty lists


class Progress(Record):
    """What a field holds is replaced and never changed, so copies share it."""

    def __init__(self) -> None:
        self.player: i64 = 0  # whose turn it is
        self.turn: i64 = 0  # whose decision is awaited, which an effect can make someone else
        self.phase: Phase = PLAY
        self.pending: tuple[Decision, ...] = ()  # of any seats, in the order in which they are asked
        self.decided: tuple[Decision, ...] = ()  # in secret: they take effect when none is pending
        self.given_turn: i64 = NOBODY
        self.drawn: i64 = 0  # how many cards were just drawn and may be played

        self.card: Card | None = None  # the card that is acting
        self.agenda: list[Step] = NO_STEPS  # its effects that are still to come
        self.held: list[Step] = NO_STEPS  # effects that wait for the end of a run
        self.offers: list[Offer] = NO_OFFERS
        self.threat: Threat | None = None
        self.taken: Threat | None = None  # the threat whose remaining effects are on the agenda
        self.chosen: i64 = NOBODY

        self.idle: i64 = 0  # a bit for each seat that could do nothing since a card last moved
        self.emptied: bool = False  # a hand ran out, and its player has not been given a place yet
        self.winning_card: Card | None = None

        # These stay as they are under rules that have no use for them.
        self.doubt: Doubt | None = None
        self.laid: i64 = 0  # cards in this turn
        self.in_set: i64 = 0  # cards of the set that is being laid
        self.lasting: i64 = 0  # cards after the next one for which a demand holds
        self.overfull: bool = False  # a hand has reached the limit, and that has not been dealt with yet

    def ask(self, seat: i64, phase: Phase) -> None:
        self.turn = seat
        self.phase = phase

    def copy(self) -> Progress:
        twin = Progress()
        twin.become(self)
        return twin

    def become(self, other: Progress) -> None:
        """Field by field, since each view and playout does this. A test finds any that is forgotten."""
        self.player, self.turn, self.phase = other.player, other.turn, other.phase
        self.pending, self.decided = other.pending, other.decided
        self.given_turn, self.drawn, self.card = other.given_turn, other.drawn, other.card
        self.agenda, self.held, self.offers = other.agenda, other.held, other.offers
        self.threat, self.taken, self.chosen = other.threat, other.taken, other.chosen
        self.idle, self.emptied, self.winning_card = other.idle, other.emptied, other.winning_card
        self.doubt, self.laid, self.in_set = other.doubt, other.laid, other.in_set
        self.lasting, self.overfull = other.lasting, other.overfull

    def __reduce__(self) -> tuple[Any, ...]:
        return progress_of, (self.fields(),)


def progress_of(fields: dict[str, Any]) -> Progress:
    progress = Progress()
    for name, value in fields.items():
        setattr(progress, name, value)
    return progress
