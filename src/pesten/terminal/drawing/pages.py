"""The sheets of paper that are laid on the table: rules, lobby, result, score, story and help."""

from collections.abc import Callable, Iterable

from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from pesten.cards import Card
from pesten.client.connection import Moment
from pesten.language.cards import card_label
from pesten.language.catalogue import Words, topic
from pesten.language.errors import harmless
from pesten.language.sheet import Line, rule_sheet
from pesten.rulefile import preset
from pesten.terminal import facts
from pesten.terminal.drawing import colours
from pesten.terminal.drawing.board import with_cards
from pesten.terminal.keyboard import Keyboard
from pesten.terminal.typed import command_help

_BOLD = Style(bold=True)
_BADGE = Style(color=colours.PAPER, bgcolor=colours.CLOTH, bold=True)
_MOST_STARS = 10


def rules(words: Words, now: Moment) -> RenderableType:
    sheet = rule_sheet(words, now.offered, preset("standaard"))
    parts: list[RenderableType] = [_text(sheet.title, _BOLD)]
    for section in sheet.sections:
        parts += [Text(), _text(section.heading, colours.HEADING), _rule_lines(section.lines)]
    return Group(*parts)


def proposal(keyboard: Keyboard) -> RenderableType:
    words, now = keyboard.words, keyboard.public
    notes = [_text(note, _BOLD) for note in facts.proposal_notes(words, now)]
    heading = _text(facts.proposal_heading(words, now), colours.HEADING)
    changes = _text(words("terminal.proposal.changes"), colours.HEADING)
    return Group(heading, *notes, Text(), changes, _rule_lines(now.proposed.changes if now.proposed else []))


def _rule_lines(lines: Iterable[Line]) -> Table:
    rows = []
    for line in lines:
        label = " · ".join(filter(None, (line.cards, line.name)))
        text = Text.assemble(_text(label + ": " if label else "", _BOLD), _text(line.text))
        rows.append((Text.assemble((line.badge, _BADGE)) if line.badge else _text("•", colours.ASIDE), text))
    return _columns(rows, gap=1, first=3)


def lobby(keyboard: Keyboard) -> RenderableType:
    words, now = keyboard.words, keyboard.public
    heading = _text(words("terminal.lobby.members", count=len(now.table.members)), colours.HEADING)
    rows = []
    for member in now.table.members:
        marks = _text(", ".join(facts.member_marks(words, now, member)), colours.ASIDE)
        tick = _text("✓" if facts.agrees(now, member) or member.bot else "…", colours.HEADING)
        rows.append((tick, Text(" ").join([_text(member.name, _BOLD), marks])))
    settings = [_text(line, colours.ASIDE) for line in facts.settings(words, now)]
    warnings = [_text(warning, _BOLD) for warning in facts.rule_warnings(words, now)]
    return Group(*warnings, heading, _columns(rows, gap=1), Text(), *settings)


def result(keyboard: Keyboard) -> RenderableType:
    words, now = keyboard.words, keyboard.public
    heading = _text(" ".join(facts.round_outcome(words, now)), colours.HEADING)
    if match := facts.match_outcome(words, now):
        heading = Text(" ").join(filter(None, [_text(f" ★ {match} ", _BADGE), heading]))
    return Group(heading, Text(), _standings(keyboard))


def score(keyboard: Keyboard) -> RenderableType:
    words, now = keyboard.words, keyboard.public
    heading = _text(words("terminal.score.heading"), colours.HEADING)
    about = facts.settings(words, now) if keyboard.online else [facts.match_length(words, now)]
    about += filter(None, (now.table.name, keyboard.party.link))
    if (host := now.member(now.table.host)) is not None and keyboard.online:
        about.append(words("terminal.setting.host", name=host.name))
    if keyboard.personal_link is not None:
        about += [words("terminal.link.yours"), keyboard.personal_link]
    return Group(heading, _standings(keyboard), Text(), *(_text(line, colours.ASIDE) for line in about))


def story(words: Words, now: Moment, secrets: Iterable[str] = ()) -> RenderableType:
    lines = [*now.story, *secrets]
    heading = _text(facts.title(words, now), colours.HEADING)
    return Group(heading, *(with_cards(harmless(line)) for line in lines))


def help_page(keyboard: Keyboard) -> RenderableType:
    words, parts = keyboard.words, list[RenderableType]()
    for group in ("keys", "signs"):
        rows = [
            (_text(sign, _BOLD), _text(text)) for sign, text in topic(words.lang, "terminal")["help"][group]
        ]
        parts += [_text(words(f"terminal.help.{group}-heading"), colours.HEADING), _columns(rows), Text()]
    return Group(*parts, commands(keyboard))


def commands(keyboard: Keyboard) -> RenderableType:
    rows = [(_text(usage, _BOLD), _text(does)) for usage, does in command_help(keyboard.words)]
    return Group(_text(keyboard.words("terminal.help.commands-heading"), colours.HEADING), _columns(rows))


def _standings(keyboard: Keyboard) -> Table:
    words, now, rows = keyboard.words, keyboard.public, []
    for line in facts.standings(now):
        standing = line.standing
        if facts.by_points(now):
            extra = f"+{line.gained}" * (line.gained > 0)
        else:
            extra = "★" * min(standing.score, _MOST_STARS)
        name, total = _text(standing.name, _BOLD), _text(facts.score(words, now, standing))
        rows.append((name, total, _text(extra, colours.HEADING), _hand(keyboard, line.cards)))
    return _columns(rows)


def _hand(keyboard: Keyboard, cards: tuple[Card, ...] | None) -> Text:
    if cards is None:
        return Text()
    labels = [_text(card_label(keyboard.words, card), colours.on_paper(card.suit)) for card in cards]
    return Text(" ").join(labels) if cards else _text(keyboard.words("terminal.score.out"), colours.ASIDE)


def _columns(rows: Iterable[tuple[Text, ...]], gap: int = 2, first: int | None = None) -> Table:
    """Only the last column wraps."""
    grid, rows = Table.grid(padding=(0, gap, 0, 0), expand=True), list(rows)
    for column in range(len(rows[0]) - 1 if rows else 0):
        grid.add_column(no_wrap=True, width=None if column else first)
    grid.add_column(ratio=1, overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def _text(text: str, style: Style | str = "") -> Text:
    """Rich reads markup in a bare string, and never in a `Text`."""
    return Text(harmless(text), style)


PAGES: dict[str, Callable[[Keyboard], RenderableType]] = {
    "rules": lambda keyboard: rules(keyboard.words, keyboard.public),
    "proposal": proposal,
    "result": result,
    "score": score,
    "story": lambda keyboard: story(keyboard.words, keyboard.public, keyboard.secrets),
    "help": help_page,
    "commands": commands,
}
