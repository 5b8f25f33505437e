"""From a record to its match, checking every line."""

import re
from pathlib import Path
from typing import NamedTuple

from pesten.cards import parse_cards
from pesten.engine.chance import Recorded, Shuffler
from pesten.engine.match import Match, check_names
from pesten.engine.round import Round
from pesten.errors import PestenError, RecordError, RulesError, SetupError
from pesten.record.replaying import deal
from pesten.record.writing import VERSION, outcome
from pesten.rulefile import restore_rules
from pesten.rulefile.source import decode
from pesten.rules.ruleset import Rules

_LARGEST = 64 * 1024 * 1024
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16")  # a redirect in Windows PowerShell writes the last
_WORDS = {"rules", "|", "player", "round", "dealer", "hands", "shuffle", "winner", "unfinished", "end"}


def read_record_file(path: Path) -> Match:
    try:
        try:
            with path.open("rb") as file:
                data = file.read(_LARGEST + 1)
        except (FileNotFoundError, NotADirectoryError):
            raise RecordError("record.missing") from None
        except IsADirectoryError:
            raise RecordError("record.folder") from None
        except OSError as error:
            raise RecordError("record.unreadable", cause=error.strerror) from None
        if len(data) > _LARGEST:
            raise RecordError("record.too-large")
        return read_record(data)
    except RecordError as error:
        error.file = str(path)
        raise


def read_record(text: str | bytes) -> Match:
    """Replays a record. Raises `RecordError`, with a line number, if it is damaged or a move is illegal."""
    reader = _Reader(_decode(text))
    try:
        return reader.match()
    except RecordError as error:
        raise error.at(reader.number) from None
    except PestenError as error:
        raise RecordError("record.refused", cause=error).at(reader.number) from None


def _decode(text: str | bytes) -> str:
    if isinstance(text, str):
        return text.removeprefix("\ufeff")
    try:
        return decode(text, _ENCODINGS)
    except UnicodeDecodeError as error:
        raise RecordError("record.not-text").at(error.object[: error.start].count(b"\n") + 1) from None
    except UnicodeError:
        raise RecordError("record.not-text").at(1) from None


class _Line(NamedTuple):
    number: int
    word: str
    rest: str


class _Reader:
    def __init__(self, text: str) -> None:
        self._lines: list[_Line] = []
        for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            word, rest = [*line.split(None, 1), "", ""][:2]
            if word and not word.startswith("#"):
                self._lines.append(_Line(number, word.lower(), rest.strip()))
        self._lines.reverse()
        self.number = 1  # of the line that a fault is blamed on

    def match(self) -> Match:
        self._header()
        match = Match(self._rules(), self._players())
        while True:
            if self._next_is("rules"):
                match.rules = self._rules()
            if self._next_is("player"):
                match.players = self._players()
            if not self._next_is("round"):
                break
            self._round(match)
        self._expect("end")
        if self._lines:
            raise RecordError("record.after-end").at(self._lines[-1].number)
        return match

    def _header(self) -> None:
        found = self._next_is("pesten") and re.fullmatch(r"record\s+([1-9][0-9]{0,5})", self._take("pesten"))
        if not found:
            raise RecordError("record.not-a-record")
        if int(found[1]) > VERSION:
            raise RecordError("record.newer", version=found[1], known=VERSION)

    def _rules(self) -> Rules:
        self._expect("rules")
        numbers, lines = [self.number], []
        while self._next_is("|"):
            lines.append(self._take("|"))
            numbers.append(self.number)
        try:
            return restore_rules("\n".join(lines) + "\n")
        except RulesError as error:
            self.number = numbers[min(error.line or 0, len(lines))]
            error.line = None
            raise

    def _players(self) -> list[str]:
        names: list[str] = []
        while not names or self._next_is("player"):
            seat, name = [*self._take("player").split(None, 1), "", ""][:2]
            if seat != str(len(names)):
                raise RecordError("record.expected", expected=f"player {len(names)}", text=f"player {seat}")
            names.append(name)
            check_names(names[:11])
        return names

    def _round(self, match: Match) -> None:
        self._expect(f"round {len(match.played) + 1}")
        if match.played and not match.played[-1][1].over:
            raise SetupError("setup.round-not-over")
        dealer = self._seat(self._take("dealer"))
        if match.played and list(match.played[-1][0]) == match.players and dealer != match.dealer:
            raise RecordError("record.expected", expected=f"dealer {match.dealer}", text=f"dealer {dealer}")

        sizes = self._hands(match) if match.rules.head_start.fewer else None
        shuffler = Recorded([])
        game: Round | None = None
        seat, move = dealer, ""
        while True:
            blamed, numbers = self.number, self._shuffles(shuffler)
            last = self.number
            try:
                self.number = blamed
                if game is None:
                    game, _ = deal(match.rules, len(match.players), dealer, shuffler, sizes)
                else:
                    game.apply(seat, move)
            except SetupError as error:
                if error.reason == "setup.shuffle-differs":
                    self.number = numbers[shuffler.used]
                elif error.reason == "setup.shuffle-missing" and self._next_is_garbled():
                    self._take("shuffle")
                raise
            if shuffler.used < len(numbers):
                raise RecordError("record.needless-shuffle").at(numbers[shuffler.used])
            self.number = last
            if not (self._lines and self._lines[-1].word.isdigit()):
                break
            word = self._lines[-1].word
            move = self._take(word)
            seat = self._seat(word)
        if not game.over and self._next_is_garbled():
            line = self._lines[-1]
            raise RecordError("record.no-move", text=f"{line.word} {line.rest}".strip()).at(line.number)
        self._expect(outcome(game))
        match.add(game.copy(Shuffler()))  # an unfinished round can be played on

    def _hands(self, match: Match) -> list[int]:
        """Not from the names, since a record can give a player another than the table knew."""
        text, usual = self._take("hands"), match.rules.hand_size.at(len(match.players))
        sizes = [int(size) if re.fullmatch("[0-9]{1,3}", size) else 0 for size in text.split()]
        if len(sizes) != len(match.players) or not all(0 < size <= usual for size in sizes):
            raise RecordError("record.hands", text=text, players=len(match.players), most=usual)
        return sizes

    def _shuffles(self, shuffler: Recorded) -> list[int]:
        """Hands the shuffler the shuffles that follow, and returns their line numbers."""
        shuffler.results, shuffler.used, numbers = [], 0, []
        while self._next_is("shuffle"):
            shuffler.results.append(parse_cards(self._take("shuffle")))
            numbers.append(self.number)
        return numbers

    def _seat(self, text: str) -> int:
        if not re.fullmatch("[0-9]", text):
            raise RecordError("record.no-seat", text=text)
        return int(text)

    def _next_is(self, word: str) -> bool:
        return bool(self._lines) and self._lines[-1].word == word

    def _next_is_garbled(self) -> bool:
        """Then that line is at fault, and not the one before it for what fails to follow."""
        return bool(self._lines) and not self._lines[-1].word.isdigit() and self._lines[-1].word not in _WORDS

    def _take(self, word: str, expected: str | None = None) -> str:
        if not self._lines:
            raise RecordError("record.cut-off", expected=expected or word)
        line = self._lines.pop()
        self.number = line.number
        if line.word != word:
            found = f"{line.word} {line.rest}".strip()
            raise RecordError("record.expected", expected=expected or word, text=found)
        return line.rest

    def _expect(self, expected: str) -> None:
        word, _, rest = expected.partition(" ")
        found = self._take(word, expected)
        if found.lower() != rest:
            raise RecordError("record.expected", expected=expected, text=f"{word} {found}".strip())
