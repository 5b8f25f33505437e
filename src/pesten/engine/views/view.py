"""All that one seat may know of a round, and nothing else."""

from __future__ import annotations

from dataclasses import dataclass, field

from pesten.cards import Card, Rank, Suit
from pesten.engine.events import Ending
from pesten.engine.moves import Move
from pesten.engine.turn.progress import NOBODY, Phase, Progress
from pesten.engine.views.history import History
from pesten.engine.views.knowledge import Knowledge
from pesten.rules.ruleset import Rules


@dataclass(frozen=True, slots=True)
class Penalty:
    """What `seat` must answer or take: `draw` cards, or `skip` turns."""

    seat: int
    draw: int
    skip: int


@dataclass(slots=True, unsafe_hash=True)
class View:
    """One seat's knowledge at one moment. It compares by value, and later moves do not change it.

    A spectator's view has `seat` None and an empty hand.
    """

    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    counts: tuple[int, ...]  # cards in each seat's hand
    stock_size: int
    discard: tuple[Card, ...]  # discard[-1] is on top
    fitting: tuple[Card, ...]  # what may follow by suit, rank or demand; wild cards come on top of that
    named_suit: Suit | None
    named_rank: Rank | None
    dealer: int
    turn: int
    phase: Phase
    clockwise: bool
    penalty: Penalty | None
    skips: tuple[int, ...]  # turns that each seat still has to miss
    owing: tuple[int, ...]  # seats that owe a knock
    knocked: tuple[int, ...]
    drawn: tuple[Card, ...]  # own cards that were just drawn and may be played
    picked: tuple[Card, ...]  # own cards that are set aside to be given away
    places: tuple[int, ...]  # seats that are out, the winner first
    ending: Ending | None
    moves_made: int
    history: History = field(repr=False)
    _progress: Progress = field(repr=False, hash=False)  # public, but only the engine has a use for it
    interruptions: tuple[Move, ...] = ()  # what this seat may do without being asked
    cheats: tuple[Move, ...] = ()  # on turn, beside the legal moves
    dropped: tuple[int, ...] = ()  # seats that are out of the round by the hand limit

    @property
    def players(self) -> int:
        return len(self.counts)

    @property
    def top(self) -> Card | None:
        return self.discard[-1] if self.discard else None

    @property
    def suit(self) -> Suit | None:
        """The suit asked for: the one of which every card fits, if there is just one."""
        fitting = [card.suit for card in self.fitting]
        ranks = Rank.JOKER - self.rules.lowest_rank.at(self.players)
        suits = [suit for suit in Suit if fitting.count(suit) == ranks]
        return suits[0] if len(suits) == 1 else None

    @property
    def receiver(self) -> int | None:
        """Who gets the card that the seat on turn is asked to give."""
        to = self._progress.pending[0].to if self.phase is Phase.GIVE else None
        return to if isinstance(to, int) else None

    @property
    def partners(self) -> tuple[int, ...]:
        return () if self.seat is None else self.rules.team_of(self.seat, self.players)[1:]

    @property
    def doubted(self) -> int | None:
        """The seat whose card can be challenged now."""
        doubt = self._progress.doubt
        return None if doubt is None else doubt.before.progress.player

    @property
    def caller(self) -> int | None:
        """The only seat that may challenge that card, if the rules name one."""
        doubt = self._progress.doubt
        return None if doubt is None or doubt.caller == NOBODY else doubt.caller

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winner(self) -> int | None:
        return self.places[0] if self.over and self.places else None

    def knowledge(self) -> Knowledge:
        """What the history proves about the cards that this seat cannot see."""
        return Knowledge(self)
