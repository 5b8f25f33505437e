"""The entries of a table's log, and the state that they add up to."""

import logging

import msgspec
from msgspec import Struct, field, structs

from pesten.cards import parse_cards
from pesten.engine.chance import Recorded
from pesten.engine.events import Event
from pesten.engine.round import Round
from pesten.engine.turn.dealing import hand_sizes
from pesten.errors import PestenError
from pesten.protocol.messages import Done, Settings
from pesten.record.replaying import deal
from pesten.rulefile import restore_rules
from pesten.rules.ruleset import Rules
from pesten.store import StoreError
from pesten.table.state.match import VERSION, MatchState
from pesten.table.state.receipts import Receipts
from pesten.table.state.versions import for_version_one, upgrade

_STEPS_A_DEAL = 100_000  # more than a round can have moves

logger = logging.getLogger(__name__)


class Deal(Struct):
    """Makes its entry a checkpoint, so it carries along what earlier entries added up to."""

    dealer: int
    moves_before: int
    receipts: list[tuple[str, str, int]]
    at: int | None = None  # Unix time


class Entry(Struct, omit_defaults=True):
    """All that one command or time-out changed. An entry has a deal or moves, never both."""

    receipt: tuple[str, str] | None = None  # the sender's key and the command's id
    rules: str | None = None
    proposed: str | None = None
    match: MatchState | None = field(default=None, name="sitting")
    deal: Deal | None = None
    moves: list[tuple[int, str]] = []
    shuffles: list[str] = []  # those that the deal or the moves caused


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Entry).decode


def encode_entry(entry: Entry) -> bytes:
    return _encode(
        entry if entry.match is None else structs.replace(entry, match=for_version_one(entry.match))
    )


def lacks_history(checkpoint: tuple[int, bytes]) -> bool:
    """Whether the score can only be told from the entries before this one."""
    match = _decoded(*checkpoint).match
    return match is not None and match.version < VERSION and match.score_by_name.rounds > 0


def _decoded(seq: int, data: bytes) -> Entry:
    try:
        return _decode(data)
    except msgspec.DecodeError as error:
        raise StoreError("store.damaged", seq=seq) from error


class TableState:
    """A cache of the log. `game` is None in the lobby, and if the stored round cannot be replayed."""

    def __init__(self) -> None:
        self.seq = 0
        self.match = MatchState(Settings(), version=VERSION)
        self.rules = Rules()
        self.rules_text = self.proposed_text = ""
        self.proposed = self.rules  # last, so only of use while `match.proposal` is there
        self.game: Round | None = None
        self.checkpoint = 1  # the entry of the last deal
        self.dealt_at: float | None = None
        self.decisions = 0  # in this round
        self.moves = 0  # ever, calls included
        self.receipts = Receipts()
        self._last = 0  # the hash of the last entry

    @property
    def step(self) -> int:
        return self.match.deals * _STEPS_A_DEAL + self.decisions

    def ends_with(self, seq: int, data: bytes) -> bool:
        return (seq, hash(data)) == (self.seq, self._last)

    def advance(self, entry: Entry, data: bytes, game: Round | None) -> None:
        """Takes in the next entry, which is stored as `data` and whose deal or moves led to `game`."""
        self.seq += 1
        self._last = hash(data)
        self.game = game
        if entry.rules is not None:
            self.rules, self.rules_text = restore_rules(entry.rules), entry.rules
        if entry.proposed is not None:
            self.proposed, self.proposed_text = restore_rules(entry.proposed), entry.proposed
        if entry.match is not None:
            self.match = entry.match
            if not entry.match.seats:
                self.game = None
        if entry.deal is not None:
            self.checkpoint, self.dealt_at = self.seq, entry.deal.at
            self.decisions = 0
            self.moves = entry.deal.moves_before
            for key, command_id, seq in entry.deal.receipts:
                self.receipts.keep(key, command_id, Done(command_id, seq), self.match)
        for _, move in entry.moves:
            self.moves += 1
            self.decisions += not move.startswith(("knock", "forget", "catch"))
        if entry.receipt is not None:
            key, command_id = entry.receipt
            self.receipts.keep(key, command_id, Done(command_id, self.seq), self.match)

    def replay(self, seq: int, data: bytes, cards: bool = True) -> list[Event]:
        """Without `cards`, the round is left out."""
        entry = _decoded(seq, data)
        if entry.match is not None and entry.match.version < VERSION:
            self._upgrade(entry, entry.match)
        self.seq = seq - 1
        game, events = self._replayed(entry) if cards else (None, [])
        self.advance(entry, data, game)
        return events

    def _upgrade(self, entry: Entry, match: MatchState) -> None:
        unsettled = match.rules_number != self.match.rules_number
        text = entry.rules or (self.proposed_text if unsettled else self.rules_text)
        if upgrade(match, self.match, self.rules, restore_rules(text), entry.deal is not None):
            entry.rules, entry.proposed = None, text
        else:
            entry.rules = text

    def _replayed(self, entry: Entry) -> tuple[Round | None, list[Event]]:
        try:
            shuffler = Recorded([parse_cards(cards) for cards in entry.shuffles])
            if entry.deal is not None:
                assert entry.match is not None
                assert entry.rules is not None
                rules, players = restore_rules(entry.rules), len(entry.match.seats)
                return deal(
                    rules, players, entry.deal.dealer, shuffler, hand_sizes(rules, players, entry.match.names)
                )
            if self.game is None or not entry.moves:
                return self.game, []
            game = self.game.copy(shuffler)
            return game, [event for seat, move in entry.moves for event in game.apply(seat, move)]
        except PestenError as error:
            facts = {"entry": self.seq + 1, "cause": error.reason}
            logger.warning("An entry does not replay, so its round is dropped", extra=facts)
            return None, []
