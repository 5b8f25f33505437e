"""What line-by-line play prints."""

import os
import re
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable

from pesten.cards import CARDS, Card
from pesten.client.connection import Moment
from pesten.engine.views.view import View
from pesten.language.cards import card_label, card_name
from pesten.language.catalogue import Words, topic
from pesten.language.errors import harmless
from pesten.language.sheet import sheet_text
from pesten.protocol.messages import Stage
from pesten.rulefile import preset
from pesten.rules.ruleset import Knock
from pesten.terminal import facts
from pesten.terminal.keyboard import Keyboard, on_turn
from pesten.terminal.questions import Question, must_agree
from pesten.terminal.typed import command_help


class Spoken:
    """Spells out the cards in a line, since a screen reader makes little of "♣B"."""

    def __init__(self, words: Words) -> None:
        self._names = {card_label(words, card): card_name(words, card) for card in CARDS if card.suit}
        self._labels = re.compile("|".join(self._names))

    def __call__(self, line: str) -> str:
        text = harmless(self._labels.sub(lambda label: self._names[label[0]], line))
        if sys.stdout.isatty():  # a terminal would break the line in the middle of a word
            return textwrap.fill(text, _width(), break_long_words=False, break_on_hyphens=False)
        return text


class Printer:
    def __init__(self, keyboard: Keyboard) -> None:
        self.unheard = False  # whatever read the output has gone
        self._keyboard = keyboard
        self._words = keyboard.words
        self._spoken = Spoken(keyboard.words)
        self._prompting = False
        self._hand_in_view = False
        self._said: dict[str, object] = {}

    def say(self, *lines: str) -> None:
        for line in filter(None, lines):
            self.end_line()
            self._write(self._spoken(line) + "\n")

    def welcome(self) -> None:
        words, keyboard = self._words, self._keyboard
        self.say(words("terminal.plain.welcome"))
        self._explain_knocking()
        if keyboard.online:
            self.say(
                words("terminal.plain.invite", code=keyboard.public.table.code, link=keyboard.party.link)
            )

    def tell(self, moments: list[Moment]) -> None:
        words, keyboard = self._words, self._keyboard
        if self._hand_in_view and keyboard.holder is None:
            self._hand_in_view = False
            self._skip(shutil.get_terminal_size().lines)
        for moment in moments:
            self._tell(moment)
        if self._changed("remarks", remarks := facts.remarks(words, keyboard.now, keyboard.shared)):
            self.say(*remarks)
        self._explain_knocking()

    def _explain_knocking(self) -> None:
        words, rules = self._words, self._keyboard.public.rules
        if self._changed("knocking", (rules.knock, rules.knock_going_out)) and rules.knocks_by_hand:
            self.say(words("terminal.plain.knocking"))
            self.say(words("terminal.plain.going-out") if rules.knock_going_out else "")
            self.say(words("terminal.plain.catching") if rules.knock is Knock.CATCH else "")

    def _tell(self, moment: Moment) -> None:
        words, table = self._words, moment.table
        if self._said.setdefault("online", True) != moment.online:
            self._said["online"] = moment.online
            self.say(words("terminal.plain.online" if moment.online else "terminal.ask.offline"))
        if self._changed("name", table.name) and table.name:
            self.say(words("terminal.plain.called", name=table.name))
        # The lobby says it with the other settings, but at a slow table most visits begin in mid-match.
        if (
            self._changed("slow", table.settings.slow)
            and table.settings.slow
            and table.stage is not Stage.LOBBY
        ):
            self.say(words("terminal.setting.slow"))
        begins = self._changed("stage", (table.stage, table.round))
        if begins and table.stage in (Stage.LOBBY, Stage.PLAYING):
            self._skip()
            self.say(facts.title(words, moment))
        self.say(*moment.announced, *moment.news, facts.reaction(words, moment))
        if table.stage is Stage.LOBBY:
            self._lobby(moment)
        elif begins and table.stage is not Stage.PLAYING:
            self._skip()
            self.score(moment)
            self.say(facts.match_outcome(words, moment))
        if self._changed("proposal", moment.proposed and table.rules_number) and moment.proposed:
            self._skip()
            self.say(facts.proposal_heading(words, moment), words("terminal.proposal.changes"))
            for line in moment.proposed.changes:
                self.say(f"- {line.cards}: {line.text}" if line.cards else f"- {line.text}")
            self.say(*facts.proposal_notes(words, moment))

    def _lobby(self, now: Moment) -> None:
        words = self._words
        members = [noted(member.name, facts.member_marks(words, now, member)) for member in now.table.members]
        if self._changed("members", members) and members:
            self.say(words("terminal.plain.members", members="; ".join(members)))
        if self._changed("settings", settings := facts.settings(words, now)):
            self.say(*settings)
        if not now.proposed and self._changed("warnings", warnings := facts.rule_warnings(words, now)):
            self.say(*warnings)

    def ask(self, asked: Question) -> None:
        keyboard, now = self._keyboard, self._keyboard.now
        if not asked.due:
            if now.online and (
                keyboard.online or any(move.startswith("throw") for move in now.hand.interruptions)
            ):
                self.say(asked.text)
            return
        self._skip()
        if must_agree(keyboard) and self._changed("rules", now.table.rules_number):
            self.rules()
        if on_turn(now) and now.view is not None:
            self._hand_in_view = keyboard.shared
            self._position(now, now.view)
        if (seconds := facts.seconds_left(now)) is not None:
            self.say(self._words("terminal.plain.time-left", count=seconds))
        self.say(asked.text, *(f"  {n}. {choice.label}" for n, choice in enumerate(asked.choices, 1)))
        self.prompt(asked)

    def prompt(self, asked: Question) -> None:
        if not self._prompting:
            self._write(self._words("terminal.plain.prompt", count=len(asked.choices)) + " ")
            self._prompting = True

    def heard(self, echo: bool) -> None:
        """A terminal has moved to the next line by itself, and a pipe has not."""
        if echo:
            self.end_line()
        self._prompting = False

    def end_line(self) -> None:
        if self._prompting:
            self._prompting = False
            self._write("\n")

    def _position(self, now: Moment, view: View) -> None:
        words, step = self._words, 1 if view.clockwise else -1
        others = []
        for seat in ((view.turn + step * ahead) % view.players for ahead in range(1, view.players)):
            held = words("terminal.plain.holds", name=now.table.seats[seat], count=view.counts[seat])
            others.append(noted(held, facts.seat_marks(words, now, view, seat)))
        self.say(
            words("terminal.plain.others", direction=facts.direction(words, view), others=", ".join(others))
        )
        top = card_name(words, view.top) if view.top else words("terminal.board.empty")
        self.say(words("terminal.plain.piles", top=top, wanted=now.asked, count=view.stock_size))
        self.say(facts.penalty(words, now, view), *self._keyboard.secrets)
        self.say(words("terminal.plain.hand", count=len(view.hand), cards=self._listed(view.hand)))
        for key, cards in (("new", facts.new_cards(now)), ("picked", Counter(view.picked))):
            if cards:
                self.say(words(f"terminal.plain.{key}", cards=self._listed(cards.elements())))

    def score(self, now: Moment | None = None) -> None:
        words, now = self._words, now or self._keyboard.public
        self.say(words("terminal.score.heading") + ":")
        for line in facts.standings(now):
            left = [words("terminal.plain.left", cards=self._listed(line.cards))] if line.cards else []
            gained = [f"+{line.gained}"] if line.gained and facts.by_points(now) else []
            self.say(
                noted(f"  {line.standing.name}: {facts.score(words, now, line.standing)}", gained + left)
            )

    def rules(self) -> None:
        self.say(
            *sheet_text(
                self._words, self._keyboard.public.offered, preset("standaard"), _width()
            ).splitlines()
        )

    def help(self, commands: bool) -> None:
        if commands:
            self.say(*(f"{usage}: {does}" for usage, does in command_help(self._words)))
        else:
            self.say(*topic(self._words.lang, "terminal")["plain"]["help"].splitlines())

    def _listed(self, cards: Iterable[Card]) -> str:
        return ", ".join(card_name(self._words, card) for card in sorted(cards))

    def _changed(self, subject: str, value: object) -> bool:
        before, self._said[subject] = self._said.get(subject), value
        return before != value

    def _skip(self, lines: int = 1) -> None:
        self.end_line()
        self._write("\n" * lines)

    def _write(self, text: str) -> None:
        encoding = sys.stdout.encoding or "utf-8"
        try:
            sys.stdout.write(text.encode(encoding, "replace").decode(encoding))
            sys.stdout.flush()
        except BrokenPipeError:
            self.unheard = True
            # Whatever is printed after this, down to the flush at exit, would fail in the same way.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, sys.stdout.fileno())
            os.close(nowhere)


def _width() -> int:
    return max(20, shutil.get_terminal_size().columns - 1)


def noted(text: str, notes: list[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text
