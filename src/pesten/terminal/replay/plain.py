"""A record line by line: told in one go, or a move for each Enter."""

import re
import sys

from pesten.language.cards import card_label
from pesten.language.errors import harmless
from pesten.terminal import facts
from pesten.terminal.printer import Spoken, noted
from pesten.terminal.replay.stepper import Stepper
from pesten.terminal.typed import meaning


class PlainReplay:
    """With `spoken`, cards are written in words."""

    def __init__(self, stepper: Stepper, spoken: bool) -> None:
        self._stepper = stepper
        self._words = stepper.words
        self._spoken = spoken
        self._written = Spoken(stepper.words) if spoken else harmless
        self._typed = bool(sys.stdin and sys.stdin.isatty())

    def tell(self) -> None:
        self._tell_move()
        self._tell_rest()

    def step(self) -> None:
        """At the end of input, the rest is told without waiting."""
        if self._typed or self._spoken:
            self._say(self._words("terminal.replay.help"))
        self._show()
        try:
            while line := sys.stdin and sys.stdin.buffer.readline():
                if not self._obey(line.decode("utf-8", "replace").strip("\ufeff/ \t\r\n")):
                    return
        except KeyboardInterrupt:
            print()
            return
        self._tell_rest()

    def _obey(self, line: str) -> bool:
        """False to leave."""
        stepper = self._stepper
        word, _, number = line.partition(" ")
        match meaning(word, "replay-word") or meaning(word):
            case "quit":
                return False
            case "back":
                if not stepper.step(-1):
                    self._say(self._words("terminal.replay.first"))
                    return True
            case "start":
                stepper.go(0)
            case "end":
                stepper.go(stepper.moves)
            case "move":
                if (move := self._number(word, number, 0, stepper.moves)) is None:
                    return True
                stepper.go(move)
            case "round":
                if (chosen := self._number(word, number, 1, stepper.rounds)) is None:
                    return True
                stepper.go_to_round(chosen)
            case "table":
                pass
            # A script may send anything for Enter, as `yes` does. From a person it is a slip.
            case other if other == "help" or (line and self._typed):
                self._say(self._words("terminal.replay.help"))
                return True
            case _:
                if not self._go_on():
                    return False
        self._show()
        return True

    def _number(self, word: str, text: str, first: int, last: int) -> int | None:
        if re.fullmatch("[0-9]{1,9}", text.strip()) and first <= int(text) <= last:
            return int(text)
        self._say(self._words("terminal.replay.which", word=word, first=first, last=last))
        return None

    def _go_on(self) -> bool:
        if self._stepper.move == self._stepper.moves:
            print()
        return self._stepper.step(1)

    def _tell_rest(self) -> None:
        while self._go_on():
            self._tell_move()

    def _tell_move(self) -> None:
        if self._stepper.move == 0:
            self._say(self._stepper.heading)
            self._hands()
        self._say(*self._stepper.position.news, indent=2)

    def _show(self) -> None:
        self._tell_move()
        if self._stepper.move:
            self._hands()
        self._say(*self._table(), indent=4)

    def _hands(self) -> None:
        names, width = self._stepper.names, max(map(len, self._stepper.names))
        for name, hand in zip(names, self._stepper.position.hands, strict=True):
            cards = [card_label(self._words, card) for card in sorted(hand)]
            if self._spoken:
                self._say(f"{name}: {', '.join(cards) or self._words('terminal.replay.no-cards')}.", indent=4)
            else:
                self._say(f"{name:<{width}}  {' '.join(cards)}", indent=4)

    def _table(self) -> list[str]:
        words, stepper = self._words, self._stepper
        now, view = stepper.moment(), stepper.position.view
        top = card_label(words, view.top) if view.top else words("terminal.board.empty")
        piles = "terminal.replay.piles" if view.over else "terminal.plain.piles"
        lines = [words(piles, top=top, wanted=now.asked, count=view.stock_size)]
        if not view.over:
            marks = {name: facts.seat_marks(words, now, view, at) for at, name in enumerate(stepper.names)}
            lines += ["; ".join(noted(name, notes) for name, notes in marks.items() if notes)]
            lines += [facts.penalty(words, now, view)]
            direction = facts.direction(words, view)
            lines += [words("terminal.replay.turn", name=stepper.names[view.turn], direction=direction)]
        place = {"round": stepper.round, "rounds": stepper.rounds, "move": stepper.move}
        lines += [words("terminal.replay.where", **place, moves=stepper.moves)]
        lines += [words("terminal.replay.unfinished")] * stepper.unfinished
        at_end = (stepper.round, stepper.move) == (stepper.rounds, stepper.moves)
        return lines + [words("terminal.replay.last")] * (at_end and self._typed)

    def _say(self, *lines: str, indent: int = 0) -> None:
        for line in filter(None, lines):
            print(self._written(" " * indent + line), flush=True)
