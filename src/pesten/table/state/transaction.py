"""A change in the making. Nobody sees it until its entry is stored, and a refusal just drops it."""

from pesten.engine.events import Event
from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.engine.turn.dealing import hand_sizes
from pesten.errors import PestenError
from pesten.protocol.messages import Reaction
from pesten.record.replaying import deal
from pesten.rules.ruleset import Rules
from pesten.table.state import shuffling
from pesten.table.state.entries import Deal, Entry
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState, Member
from pesten.table.state.table_rules import TableRules


class Transaction:
    def __init__(self, state: TableState) -> None:
        self.state = state
        self.match = state.match
        self.in_force = state.in_force
        self.proposed = state.proposed
        self.comparison = state.comparison
        self.game = state.game
        self.entry = Entry()
        self.events: list[Event] = []
        self.reaction: Reaction | None = None
        self.deletes = False  # the table
        self.refusal: PestenError | None = None  # for a command that fails although something is stored

    @property
    def rules(self) -> Rules:
        return self.in_force.rules

    @property
    def changes_anything(self) -> bool:
        entry = self.entry
        return bool(entry.moves or entry.deal or entry.rules) or self.match != self.state.match

    def edit(self) -> MatchState:
        if self.entry.match is None:
            self.match = self.entry.match = self.match.copy()
        return self.match

    def edit_member(self, member: Member) -> Member:
        editable = self.edit().member(member.id)
        assert editable is not None
        return editable

    def set_rules(self, rules: TableRules) -> None:
        self.in_force = rules
        self.entry.rules = rules.text

    def propose(self, rules: TableRules) -> None:
        self.proposed = rules
        self.entry.proposed = rules.text

    def deal(self, dealer: int) -> Round:
        match, state = self.match, self.state
        sizes = hand_sizes(self.rules, len(match.seats), match.names)
        self.game, self.events = deal(
            self.rules, len(match.seats), dealer, shuffling.shuffler_at(match), sizes
        )
        self.entry.rules = self.in_force.text
        self.entry.deal = Deal(dealer, state.moves, state.receipts.carried_out())
        self._note_shuffles(self.game, 0)
        return self.game

    def move(self, seat: int, move: Move) -> None:
        assert self.game is not None
        if self.game is self.state.game:
            self.game = self.game.copy(shuffling.shuffler_at(self.match, self.state.decisions))
        shuffled = len(self.game.shuffles)
        events = self.game.apply(seat, move)
        if events or not move.is_call:
            self.events += events
            self.entry.moves.append((seat, str(move)))
            self._note_shuffles(self.game, shuffled)

    def _note_shuffles(self, game: Round, since: int) -> None:
        for cards in game.shuffles[since:]:
            self.entry.shuffles.append(" ".join([str(card) for card in cards]))
