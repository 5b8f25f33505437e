"""What can be pointed at on the Textual table: the cards of the hand, and after them the buttons."""

from collections import Counter
from dataclasses import dataclass, replace

from pesten.cards import Card, Suit
from pesten.client.connection import Moment
from pesten.engine.moves import GIVES, PLAYS, MoveKind
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.cards import SYMBOLS, card_name, rank_letter, suit_name
from pesten.language.catalogue import Words, sentence
from pesten.terminal.facts import new_cards
from pesten.terminal.questions import Action, Question


@dataclass(frozen=True)
class Option:
    """A card, or else a button. A card with several choices asks for a suit; one with none does not fit."""

    choices: tuple[Action, ...] = ()
    card: Card | None = None
    label: str = ""
    key: str = ""
    suit: Suit | None = None
    action: str = ""
    new: bool = False
    picked: bool = False


class Cursor:
    def __init__(self, words: Words) -> None:
        self.options: list[Option] = []
        self.at = 0
        self.naming: Card | None = None  # the card whose suit picker is open
        self.pointing = True  # not at first in a hand that was just uncovered
        self._first_number = 1
        self._words = words
        self._asked = Question("")
        self._view: View | None = None
        self._new: Counter[Card] = Counter()
        self._step = 0
        self._cards = 0
        self._extras: list[Option] = []

    @property
    def cards(self) -> list[Option]:
        return self.options[: self._cards]

    @property
    def buttons(self) -> list[tuple[int, Option]]:
        return list(enumerate(self.options))[self._cards :]

    @property
    def current(self) -> Option | None:
        return self.options[self.at] if self.options and self.pointing else None

    @property
    def picking(self) -> bool:
        """The answer is one of the buttons, and the hand is only there to look at."""
        choosing = self._view and self._view.phase in (Phase.SUIT, Phase.RANK, Phase.PLAYER)
        return self.naming is not None or not self._cards or bool(choosing and self._asked.due)

    @property
    def text(self) -> str:
        if self.naming is None:
            return self._asked.text
        return self._words("terminal.ask.naming", card=card_name(self._words, self.naming))

    @property
    def due(self) -> bool:
        return self._asked.due

    def offer(
        self, asked: Question, now: Moment, view: View | None, extras: list[Option], shared: bool = False
    ) -> None:
        """`view` is None while no hand may be seen. The cursor only jumps if the question is a new one.

        At a `shared` keyboard, Enter or 1 uncovers a hand, so pressing either again must do nothing.
        """
        uncovered = shared and view is not None
        self.pointing = not uncovered or (self.pointing and self._view is not None)
        self._first_number = 2 if uncovered else 1
        same = asked == self._asked and (now.step == self._step or not asked.due)
        before = self.current
        self._asked, self._view, self._step, self._extras = asked, view, now.step, extras
        self._new = new_cards(now)
        self.naming = self.naming if same else None
        self._lay_out()
        kept = [at for at, one in enumerate(self.options) if before and one.card and one.card is before.card]
        if same:
            self.at = kept[0] if kept and self.at not in kept else min(self.at, max(len(self.options) - 1, 0))
        elif kept and not self.picking and (self.options[kept[0]].choices or not asked.due):
            self.at = kept[0]
        elif self._open() and (asked.due or not self._cards):
            self.at = self._open()[0]
        else:
            self.at = max(0, min(self.at, self._cards - 1))

    def name_suit(self, card: Card | None) -> None:
        """Opens the suit picker at the suit held most, or closes it with None."""
        before, self.naming = self.naming, card
        self._lay_out()
        if card is None:
            self.at = next((at for at, one in enumerate(self.cards) if one.card is before), 0)
        else:
            held = Counter(one.card.suit for one in self.cards if one.card and one.card is not card)
            self.at = max(self.buttons, key=lambda button: held[button[1].suit] if button[1].suit else -1)[0]

    def point(self, at: int) -> None:
        if at in self._reachable():
            self.at, self.pointing = at, True

    def points_at(self, at: int) -> bool:
        return self.pointing and at == self.at

    def step(self, by: int) -> None:
        self._cycle(list(self._reachable()), by)

    def jump(self, by: int) -> None:
        """To the next thing that is allowed."""
        self._cycle(self._open() or list(self._reachable()), by)

    def with_key(self, key: str) -> int | None:
        return next(
            (at for at, option in enumerate(self.options) if key == (option.key or option.label)), None
        )

    def attempt(self, card: Card) -> Action:
        """The move for a card that is not on offer, so that the table can say why not."""
        for move in self._view.interruptions if self._view else ():
            if move.card is card and move.suit is None:
                return Action("", move)
        giving = self._view is not None and self._view.phase is Phase.GIVE
        return Action("", (GIVES if giving else PLAYS)[card.index])

    def _cycle(self, stops: list[int], by: int) -> None:
        if not self.pointing:
            self.pointing = True
        elif stops:
            ahead = [at for at in stops[::by] if (at - self.at) * by > 0]
            self.at = (ahead or stops[::by])[0]

    def _reachable(self) -> range:
        return range(self._cards if self.picking else 0, len(self.options))

    def _open(self) -> list[int]:
        return [at for at in self._reachable() if self.options[at].choices or self.options[at].action]

    def _lay_out(self) -> None:
        self.options = self._hand()
        self._cards = len(self.options)
        self.options += [self._button(choice) for choice in self._choices_with(self.naming)]
        back = Option(label=self._words("terminal.choice.back"), key="Esc", action="cancel")
        self.options += [back] if self.naming else self._extras
        unnumbered = [at for at in self._open() if not self.options[at].key and not self._is_rank(at)]
        for number, at in zip(range(self._first_number, 10), unnumbered, strict=False):
            self.options[at] = replace(self.options[at], key=str(number))

    def _is_rank(self, at: int) -> bool:
        return any(choice.move and choice.move.rank for choice in self.options[at].choices)

    def _choices_with(self, card: Card | None) -> tuple[Action, ...]:
        return tuple(one for one in self._asked.choices if (one.move.card if one.move else None) is card)

    def _hand(self) -> list[Option]:
        if self._view is None:
            return []
        new, picked, options = self._new.copy(), Counter(self._view.picked), []
        for card in sorted(self._view.hand):
            aside = picked[card] > 0
            choices = () if aside or self.naming not in (None, card) else self._choices_with(card)
            options.append(Option(choices, card, new=new[card] > 0, picked=aside))
            new[card] -= 1
            picked[card] -= 1
        return options

    def _button(self, choice: Action) -> Option:
        words, move = self._words, choice.move
        if move is None:
            return Option((choice,), label=choice.label)
        if suit := move.suit or (move.card.suit if move.card else None):
            return Option((choice,), label=f"{SYMBOLS[suit]} {sentence(suit_name(words, suit))}", suit=suit)
        if move.rank is not None:
            return Option((choice,), label=rank_letter(words, move.rank))
        declines = move.kind in (MoveKind.DRAW, MoveKind.PASS)
        return Option(
            (choice,), label=choice.label, key=words(f"terminal.key.{move.kind.value}") if declines else ""
        )
