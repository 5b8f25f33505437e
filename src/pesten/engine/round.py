"""One round of Pesten, from the deal until someone is out."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from pesten.cards import Card, parse_cards
from pesten.engine.chance import Shuffler, seeded, shuffler_for
from pesten.engine.events import Event
from pesten.engine.journal import Journal
from pesten.engine.moves import Move
from pesten.engine.scoring import Result, result_of
from pesten.engine.state import State
from pesten.engine.turn import dealing, flow, knocking, legality, refusals, rowdy
from pesten.engine.turn.progress import OVER, Phase
from pesten.engine.views import redealing, viewing
from pesten.engine.views.asking import Asking, asking
from pesten.engine.views.view import View
from pesten.errors import IllegalMove
from pesten.rules.ruleset import Rules


class Round:
    """The true state of a round, hidden cards included. Give players and bots a `view` instead.

    Seats count from 0, clockwise. Without a `seed`, shuffles come from the operating system.
    """

    def __init__(self, state: State) -> None:
        assert state.journal is not None
        self._state = state
        self._journal: Journal = state.journal
        self._legal: list[Move] | None = None

    @staticmethod
    def deal(rules: Rules, players: int, dealer: int = 0, seed: int | None = None) -> Round:
        """Shuffles and deals. Raises `SetupError` if the rules cannot serve this many players."""
        return Round(dealing.deal(rules, players, dealer, shuffler_for(seed)))

    @staticmethod
    def from_position(
        rules: Rules,
        hands: Sequence[str | Iterable[Card | str]],
        discard: str | Iterable[Card | str],
        stock: str | Iterable[Card | str] = "",
        turn: int = 0,
        seed: int | None = None,
    ) -> Round:
        """Starts at the beginning of a turn, with nothing pending or owed. Unnamed cards are out of play.

        The discard is listed with its top card last, and the stock with its top card first.
        """
        if isinstance(hands, str):
            raise TypeError('hands must be a list with a hand for each seat, such as ["2H 9S", "KC"]')
        held = [parse_cards(hand) for hand in hands]
        return Round(
            dealing.arrange(rules, held, parse_cards(discard), parse_cards(stock), turn, shuffler_for(seed))
        )

    @staticmethod
    def from_view(view: View, seed: int | None = None) -> Round:
        """A round that gives this same view, with the unseen cards dealt at random.

        The deal fits all that the history proves: see `View.knowledge`.
        """
        if not isinstance(view, View):
            raise TypeError(f"view must come from Round.view, not be {view!r}")
        chance = seeded(secrets.randbits(128) if seed is None else seed)
        return Round(redealing.state_fitting(view, redealing.Unseen(view), chance))

    def legal_moves(self, seat: int) -> list[Move]:
        """That seat's choices now: empty for a seat that is not on turn, and never the calls."""
        turn: int = self._state.progress.turn
        if seat != turn:
            dealing.check_seat(seat, self.players)
            return []
        if self._legal is None:
            self._legal = legality.legal_moves(self._state)
        return self._legal.copy()

    def interruptions(self, seat: int) -> list[Move]:
        """What that seat may do without being asked: throw a card in, or challenge the last one."""
        dealing.check_seat(seat, self.players)
        return rowdy.interruptions(self._state, seat)

    def cheats(self, seat: int) -> list[Move]:
        """The cards that the seat on turn may play against the rules, at the risk of a challenge."""
        dealing.check_seat(seat, self.players)
        return rowdy.cheats(self._state) if seat == self.turn else []

    def apply(self, seat: int, move: Move | Card | str) -> list[Event]:
        """Makes a move or a call, and returns what happened, hidden cards included.

        Raises `IllegalMove` and changes nothing if the seat may not do this now.
        """
        state, journal = self._state, self._journal
        turn: int = state.progress.turn  # a plain int compares with a number of any size
        if seat == turn:
            seat = turn  # 1.0 and True are equal to 1, but must not end up in a record
        else:
            dealing.check_whole("a seat", seat)
            if not 0 <= seat < self.players:
                raise IllegalMove("setup.no-such-seat", seat=seat, last=self.players - 1)
        made = move if isinstance(move, Move) else _move_for(move)
        told = len(journal.events)
        if made.is_call:
            refusals.check_call(state, seat, made)
            knocking.call(state, seat, made)
            if len(journal.events) == told:
                return []
            flow.after_penalty(state)
        else:
            plain = made.without_knock() if made.knocks else made
            if seat == turn and plain in (self._legal or legality.legal_moves(state)):
                flow.make(state, plain, made.knocks)
            elif plain in rowdy.interruptions(state, seat):
                flow.interrupt(state, seat, plain, made.knocks)
            elif seat == turn and plain in rowdy.cheats(state):
                flow.make(state, plain, made.knocks)
            else:
                raise refusals.refusal(state, seat, plain)
        self._legal = None
        journal.moves.append((seat, made))
        return journal.events[told:]

    def owes_knock(self, seat: int) -> bool:
        state = self._state
        players: int = state.plan.players
        if not 0 <= seat < players:
            raise dealing.no_such_seat(seat, players)
        return state.owing != 0 and knocking.owes(state, seat)

    def view(self, seat: int | None) -> View:
        """What that seat may know, or what a spectator may if `seat` is None."""
        if seat is not None:
            dealing.check_seat(seat, self.players)
        return viewing.view_of(self._state, seat)

    def asking(self, own: bool = False) -> Asking:
        """The cards that help the seat on turn, and those that have a price. `own` is for its eyes only."""
        return asking(self._state, own)

    def copy(self, shuffler: Shuffler | None = None) -> Round:
        """An independent round that goes on in the same way, or with shuffles from `shuffler`."""
        state = self._state.copy(self._journal.copy())
        if shuffler is not None:
            state.shuffler = shuffler
        return Round(state)

    def _with_history(self, events: list[Event]) -> Round:
        """A copy that remembers these events in place of its own."""
        journal = Journal(self.players, events)
        journal.moves, journal.shuffles = self.moves, self.shuffles
        return Round(self._state.copy(journal))

    @property
    def rules(self) -> Rules:
        return self._state.plan.rules

    @property
    def players(self) -> int:
        return self._state.plan.players

    @property
    def dealer(self) -> int:
        return self._state.dealer

    @property
    def hands(self) -> list[list[Card]]:
        return [hand.copy() for hand in self._state.hands]

    @property
    def stock(self) -> list[Card]:
        """`stock[0]` is drawn next."""
        return self._state.stock[::-1]

    @property
    def discard(self) -> list[Card]:
        """`discard[-1]` is on top."""
        return self._state.discard.copy()

    @property
    def turn(self) -> int:
        """The seat whose decision is awaited."""
        return self._state.progress.turn

    @property
    def phase(self) -> Phase:
        """What the seat on turn is asked for."""
        return self._state.progress.phase

    @property
    def over(self) -> bool:
        return self._state.progress.phase is OVER

    @property
    def winner(self) -> int | None:
        """None until the round is over, and after a round that nobody could finish."""
        return self._state.places[0] if self.over and self._state.places else None

    @property
    def can_be_interrupted(self) -> bool:
        """As far as everyone can tell: the rules allow throwing in, or a card can be challenged."""
        return bool(self._state.plan.throwing) or self._state.progress.doubt is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner, and then any partners."""
        winner = self.winner
        return () if winner is None else self._state.team_of(winner)

    @property
    def result(self) -> Result | None:
        ending = self._state.ending
        return None if ending is None else result_of(self._state, ending)

    @property
    def events(self) -> list[Event]:
        """All that has happened since the deal began, hidden cards included."""
        return self._journal.events.copy()

    @property
    def moves(self) -> list[tuple[int, Move]]:
        """Each (seat, move) so far, with the calls that changed something."""
        return self._journal.moves.copy()

    @property
    def shuffles(self) -> list[tuple[Card, ...]]:
        """The result of each shuffle so far, top card first."""
        return self._journal.shuffles.copy()

    def __copy__(self) -> Round:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Round:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # Compiled classes do not pickle by themselves, so go by way of a view and the cards that it hides.
        state, journal = self._state, self._journal
        hidden = (state.hands, state.stock, state.drawn, state.picks, state.shuffler, state.cheated)
        return _unpickle, (self.view(None), hidden, journal.events, journal.moves, journal.shuffles)


def _move_for(given: object) -> Move:
    if not isinstance(given, (str, Card)):
        raise TypeError(f"a move must be a Move, a Card or its notation, not {given!r}")
    return Move.parse(str(given))


def _unpickle(view: View, hidden: Any, events: Any, moves: Any, shuffles: Any) -> Round:
    journal = Journal(view.players, events)
    journal.moves, journal.shuffles = moves, shuffles
    state = redealing.state_fitting(view, redealing.Unseen(view), seeded(0))
    state.journal = journal
    state.hands, state.stock, state.drawn, state.picks, state.shuffler, state.cheated = hidden
    return Round(state)
