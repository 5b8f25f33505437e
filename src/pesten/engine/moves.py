"""Moves, calls and their notation."""

from __future__ import annotations

from enum import Enum
from typing import Any, Final

from mypy_extensions import i64

from pesten.cards import CARDS, RANK_BITS, RANKS, SUIT_BITS, SUITS, Card, Rank, Suit
from pesten.errors import MalformedMove
from pesten.rules.ruleset import MAX_PLAYERS


class MoveKind(Enum):
    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"
    SUIT = "suit"
    RANK = "rank"
    PLAYER = "player"
    GIVE = "give"
    KNOCK = "knock"
    FORGET = "forget"
    CATCH = "catch"
    THROW = "throw"  # a card, out of turn
    CHEAT = "cheat"
    CHALLENGE = "challenge"


class Move:
    """Something a seat does. Each exists once: take it from `legal_moves`, or from `Move.parse`.

    `card` is the card played or given, `suit` and `rank` are what is named, and `seat` is the
    player who is chosen or caught. A play that names the card's own suit has `suit` None.
    """

    def __init__(
        self,
        notation: str,
        kind: MoveKind,
        card: Card | None = None,
        suit: Suit | None = None,
        rank: Rank | None = None,
        seat: int | None = None,
    ) -> None:
        self.kind: Final = kind
        self.card: Final = card
        self.suit: Final = suit
        self.rank: Final = rank
        self.seat: Final = seat
        own_suit = 0 if card is None else card.suit_bits
        # The cards that the move asks for, if it names a suit or a rank.
        self.asks: Final[i64] = SUIT_BITS[suit] if suit else RANK_BITS[rank] if rank else own_suit
        self.knocks: Final = notation.endswith("!")
        self.is_call: Final = kind is MoveKind.KNOCK or kind is MoveKind.FORGET or kind is MoveKind.CATCH
        self.interrupts: Final = kind is MoveKind.THROW or kind is MoveKind.CHALLENGE
        self.lays: Final = card is not None and kind is not MoveKind.GIVE
        self._notation: Final = notation

    @staticmethod
    def parse(text: str) -> Move:
        """The move with this notation, in any letter case."""
        move = _BY_NOTATION.get(text.strip().upper())
        if move is None:
            raise MalformedMove("notation.move", text=text)
        return move

    def with_knock(self) -> Move:
        """The same move with a knock sent along, such as `7H!`."""
        return _BY_NOTATION.get(self._notation.upper() + "!", self)

    def without_knock(self) -> Move:
        return _BY_NOTATION[self._notation[:-1].upper()] if self.knocks else self

    def as_kind(self, kind: MoveKind) -> Move:
        """The same card and suit as a `PLAY`, a `THROW` or a `CHEAT`."""
        play = self._notation if self.kind is MoveKind.PLAY else self._notation.partition(":")[2]
        return Move.parse(play if kind is MoveKind.PLAY else f"{kind.value}:{play}")

    def __str__(self) -> str:
        return self._notation

    def __repr__(self) -> str:
        return f"<Move {self._notation}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._notation,)


_BY_NOTATION: Final[dict[str, Move]] = {}


def _unpickle(notation: str) -> Move:
    return Move.parse(notation)


def _define(move: Move) -> Move:
    _BY_NOTATION[str(move).upper()] = move
    if not move.is_call:
        knocking = Move(f"{move}!", move.kind, move.card, move.suit, move.rank, move.seat)
        _BY_NOTATION[str(knocking).upper()] = knocking
    return move


def _define_naming(plain: Move, suit: Suit) -> Move:
    if plain.card is None or suit is not plain.card.suit:
        return _define(Move(f"{plain}:{suit}", plain.kind, plain.card, suit))
    _BY_NOTATION[f"{plain}:{suit}".upper()] = plain
    _BY_NOTATION[f"{plain}:{suit}!".upper()] = plain.with_knock()
    return plain


DRAW: Final = _define(Move("draw", MoveKind.DRAW))
PASS: Final = _define(Move("pass", MoveKind.PASS))
KNOCK: Final = _define(Move("knock", MoveKind.KNOCK))
FORGET: Final = _define(Move("forget", MoveKind.FORGET))
PLAYS: Final = [_define(Move(str(card), MoveKind.PLAY, card)) for card in CARDS]
PLAYS_NAMING: Final = [[_define_naming(play, suit) for suit in SUITS] for play in PLAYS]
THROWS: Final = [_define(Move(f"throw:{card}", MoveKind.THROW, card)) for card in CARDS]
THROWS_NAMING: Final = [[_define_naming(throw, suit) for suit in SUITS] for throw in THROWS]
CHEATS: Final = [_define(Move(f"cheat:{card}", MoveKind.CHEAT, card)) for card in CARDS]
CHEATS_NAMING: Final = [[_define_naming(cheat, suit) for suit in SUITS] for cheat in CHEATS]
CHALLENGE: Final = _define(Move("challenge", MoveKind.CHALLENGE))
GIVES: Final = [_define(Move(f"give:{card}", MoveKind.GIVE, card)) for card in CARDS]
SUIT_CHOICES: Final = {suit: _define(Move(f"suit:{suit}", MoveKind.SUIT, suit=suit)) for suit in SUITS}
RANK_CHOICES: Final = {rank: _define(Move(f"rank:{rank!s}", MoveKind.RANK, rank=rank)) for rank in RANKS}
PLAYER_CHOICES: Final = [_define(Move(f"player:{n}", MoveKind.PLAYER, seat=n)) for n in range(MAX_PLAYERS)]
CATCHES: Final = [_define(Move(f"catch:{n}", MoveKind.CATCH, seat=n)) for n in range(MAX_PLAYERS)]
