"""The state that the entries of a table's log add up to."""

import logging
from typing import Final

from pesten.cards import parse_cards
from pesten.engine.chance import Recorded
from pesten.engine.events import Event
from pesten.engine.round import Round
from pesten.engine.turn.dealing import hand_sizes
from pesten.engine.views.shortening import deal_before, latest, size_of
from pesten.errors import PestenError
from pesten.protocol.messages import Settings
from pesten.record.replaying import deal
from pesten.rules.ruleset import Rules
from pesten.table.state.entries import Entry, decode_entry
from pesten.table.state.match import VERSION, MatchState
from pesten.table.state.receipts import Receipts
from pesten.table.state.table_rules import NO_RULES, Comparison, TableRules, table_rules
from pesten.table.state.versions import upgrade

_STEPS_A_DEAL: Final = 100_000  # more than a round can have moves
# By `size_of`. They bound what a move and a rejoin cost, whatever the rules. A usual round comes to 150.
LONGEST_HISTORY: Final = 1500
_LONGEST_MOVE: Final = 200

logger = logging.getLogger(__name__)


class TableState:
    """A cache of the log. `game` is None in the lobby, and if the stored round cannot be replayed."""

    def __init__(self, whole_history: bool = False) -> None:
        self.seq = 0
        self.match = MatchState(Settings(), version=VERSION)
        self.in_force: TableRules = NO_RULES
        self.proposed: TableRules = NO_RULES  # last, so only of use while `match.proposal` is there
        self.comparison: Comparison | None = None  # of those two, where it was worked out ahead
        self.game: Round | None = None
        self.checkpoint = 1  # the entry of the last deal
        self.dealt_at: float | None = None
        self.step = 0
        self.decisions = 0  # in this round
        self.moves = 0  # ever, calls included
        self.receipts = Receipts()
        self.forgotten = 0  # events at the beginning of this round
        self.told_anew_at = 1  # the entry of the last deal, or of a move that was too long to tell
        self.damaged_at = 0  # the last entry that was, if any
        self._whole_history = whole_history
        self._history_size = 0
        self._last = 0  # the hash of the last entry

    @property
    def rules(self) -> Rules:
        return self.in_force.rules

    @property
    def has_long_moves(self) -> bool:
        """Whether a move of this round was too long to tell."""
        return self.checkpoint != self.told_anew_at

    @property
    def is_heavy(self) -> bool:
        """Whether its last move, or telling its history, takes many times what is usual."""
        return self.has_long_moves or self._history_size > LONGEST_HISTORY // 3

    def ends_with(self, seq: int, data: bytes) -> bool:
        return (seq, hash(data)) == (self.seq, self._last)

    def advance(self, entry: Entry, data: bytes, game: Round | None, events: list[Event]) -> None:
        """Takes in the next entry, which is stored as `data` and whose deal or moves led to `game`."""
        self.seq += 1
        self._last = hash(data)
        self.game = game
        if entry.rules is not None:
            self.in_force = table_rules(entry.rules)
        if entry.proposed is not None:
            self.proposed = table_rules(entry.proposed)
        if entry.match is not None:
            self.match = entry.match
            if not entry.match.seats:
                self.game = None
        if entry.deal is not None:
            self.checkpoint = self.told_anew_at = self.seq
            self.dealt_at, self.moves = entry.deal.at, entry.deal.moves_before
            self.decisions = self.forgotten = self._history_size = 0
        for _, move in entry.moves:
            self.moves += 1
            self.decisions += not move.startswith(("knock", "forget", "catch"))
        self.step = self.match.deals * _STEPS_A_DEAL + self.decisions
        if entry.receipt is not None:
            self.receipts.keep(entry.receipt[0], entry.receipt[1], self.seq, self.match)
        if self.game is not None and not self._whole_history:
            self._bound_history(self.game, sum([size_of(event) for event in events]))

    def replay(self, seq: int, data: bytes, cards: bool = True) -> list[Event]:
        """Without `cards`, the round is left out. A damaged or missing entry costs its round."""
        if self.seq and seq != self.seq + 1:
            self._drop_round(self.seq + 1, "missing")
        self.seq = seq - 1
        entry = self._readable(seq, data)
        game, events = self._replayed(entry) if cards else (None, [])
        for key, command_id, done_at in entry.deal.receipts if entry.deal is not None else ():
            self.receipts.keep(key, command_id, done_at, entry.match or self.match)
        self.advance(entry, data, game, events)
        return events

    def _bound_history(self, game: Round, added: int) -> None:
        self._history_size += added
        if added > _LONGEST_MOVE:
            self.told_anew_at = self.seq
        elif self._history_size <= LONGEST_HISTORY:
            return
        events = game.events[game.players if self.forgotten else 0 :]
        kept = latest(events, _LONGEST_MOVE // 4 if added > _LONGEST_MOVE else LONGEST_HISTORY // 2)
        self.forgotten += len(events) - len(kept)
        self._history_size = sum([size_of(event) for event in kept])
        self.game = game._with_history(deal_before(kept, [len(hand) for hand in game.hands]) + kept)

    def _readable(self, seq: int, data: bytes) -> Entry:
        entry = decode_entry(data)
        if entry is None:
            self._drop_round(seq, "unreadable")
            return Entry()
        try:
            for text in (entry.rules, entry.proposed):
                if text is not None:
                    table_rules(text)
            if entry.match is not None and entry.match.version < VERSION:
                self._upgrade(entry, entry.match)
        except PestenError as error:
            self._drop_round(seq, error.reason)
            if (
                entry.deal is None
                or entry.match is None
                or entry.match.rules_number != self.match.rules_number
            ):
                return Entry()
            entry.rules = entry.proposed = None  # a deal only repeats the rules that are in force
            entry.shuffles = []
        return entry

    def _upgrade(self, entry: Entry, match: MatchState) -> None:
        unsettled = match.rules_number != self.match.rules_number
        text = entry.rules or (self.proposed if unsettled else self.in_force).text
        if upgrade(match, self.match, self.rules, table_rules(text).rules, entry.deal is not None):
            entry.rules, entry.proposed = None, text
        else:
            entry.rules = text

    def _replayed(self, entry: Entry) -> tuple[Round | None, list[Event]]:
        try:
            shuffler = Recorded([parse_cards(cards) for cards in entry.shuffles])
            if entry.deal is not None and entry.match is not None and entry.rules is not None:
                rules, players = table_rules(entry.rules).rules, len(entry.match.seats)
                return deal(
                    rules, players, entry.deal.dealer, shuffler, hand_sizes(rules, players, entry.match.names)
                )
            if self.game is None or not entry.moves:
                return self.game, []
            game = self.game.copy(shuffler)
            return game, [event for seat, move in entry.moves for event in game.apply(seat, move)]
        except PestenError as error:
            self._drop_round(self.seq + 1, error.reason)
            return None, []

    def _drop_round(self, seq: int, cause: str) -> None:
        if self.damaged_at != seq:
            logger.warning(
                "An entry does not replay, so its round is dropped", extra={"entry": seq, "cause": cause}
            )
        self.game, self.damaged_at = None, seq
