"""Playing cards. Number cards are canal houses with a window for each pip, and the ace is a mill."""

from dataclasses import dataclass

from rich.style import Style

from pesten.cards import Card, Rank
from pesten.language.cards import SYMBOLS, rank_letter
from pesten.language.catalogue import Words
from pesten.terminal.drawing import colours
from pesten.terminal.drawing.canvas import Canvas, Target

WIDTH = 11
HEIGHT = 7
STRIP = 4  # the left columns, which show rank, suit and badge however far the next card covers this one

_THIN = "╭─╮│╰╯"
_THICK = "┏━┓┃┗┛"
# A "#" is a window with the suit's symbol, and a "=" is wall.
_PICTURES = {
    Rank.TWO: ("     ", "     ", " ▄█▄ ", "=#=#=", "====="),
    Rank.THREE: ("     ", "  ▄  ", "▄=#=▄", "=#=#=", "====="),
    Rank.FOUR: ("     ", " ▄█▄ ", "=#=#=", "=#=#=", "====="),
    Rank.FIVE: ("  ▄  ", "▄=#=▄", "=#=#=", "=#=#=", "====="),
    Rank.SIX: (" ▄█▄ ", "=#=#=", "=#=#=", "=#=#=", "====="),
    Rank.SEVEN: ("  ▄  ", "▄=#=▄", "=#=#=", "=#=#=", "=#=#="),
    Rank.EIGHT: (" ▄█▄ ", "=#=#=", "=#=#=", "=#=#=", "=#=#="),
    Rank.NINE: ("▄=#=▄", "=#=#=", "=#=#=", "=#=#=", "=#=#="),
    Rank.TEN: ("▄#=#▄", "=#=#=", "=#=#=", "=#=#=", "=#=#="),
    Rank.JACK: ("     ", "▄███ ", "(•‿•)", "▄=#=▄", " █ █ "),
    Rank.QUEEN: (" ▴▲▴ ", "(•‿•)", " ▄█▄ ", "▄=#=▄", "====="),
    Rank.KING: ("▲▲▲▲▲", "(•‿•)", "▄\\_/▄", "==#==", "====="),
    Rank.ACE: ("╲   ╱", " ╲ ╱ ", "  ╳  ", " ╱█╲ ", "╱=#=╲"),
    Rank.JOKER: ("o o o", " \\|/ ", "(^‿^)", "▄=#=▄", "▀▄▀▄▀"),
}


@dataclass(frozen=True)
class Face:
    card: Card
    badge: str
    dull: bool = False
    pointed_at: bool = False
    note: str = ""  # a mark such as "new", of one cell
    target: Target | None = None


def draw_card(canvas: Canvas, words: Words, x: int, y: int, face: Face, showing: int = WIDTH) -> None:
    """`showing` is how many columns will stay uncovered."""
    card, paper = face.card, _paper(face)
    _frame(canvas, x, y, _edge(face), _THICK if face.pointed_at else _THIN, face.target)
    canvas.put(x + 1, y + 1, _letter(words, card), paper, face.target)
    canvas.put(x + 1, y + 2, _symbol(card), paper, face.target)
    canvas.put(
        x + 1, y + 4, face.badge, Style(color=colours.PAPER, bgcolor=colours.CLOTH, bold=True), face.target
    )
    canvas.put(x + 1, y + 5, face.note, paper + Style(color=colours.INK), face.target)
    if showing >= STRIP + 3:
        left = x + STRIP + (showing >= WIDTH - 1)
        wall = Style(color=colours.SUITS[card.suit], bgcolor=paper.bgcolor, reverse=True)
        for row, line in enumerate(_PICTURES[card.rank], y + 1):
            for column, sign in enumerate(line, left):
                shown = {"#": _symbol(card), "=": " "}.get(sign)
                canvas.put(
                    column, row, shown or sign, wall if shown else paper + Style(bold=False), face.target
                )


def draw_corner(canvas: Canvas, words: Words, x: int, y: int, width: int, face: Face) -> None:
    """Two rows of a card, for a hand that is too large to fan out."""
    paper, side = _paper(face), "┃" if face.pointed_at else "│"
    label = corner_label(words, face.card)
    canvas.put(x, y, side, _edge(face), face.target)
    canvas.put(
        x,
        y + 1,
        face.note or side,
        _edge(face) + Style(color=colours.INK if face.note else None),
        face.target,
    )
    canvas.put(x + 1, y, label.ljust(width - 1), colours.CHOSEN if face.pointed_at else paper, face.target)
    canvas.put(x + 1, y + 1, face.badge.ljust(width - 1), paper + Style(color=colours.SOFT), face.target)


def corner_label(words: Words, card: Card) -> str:
    """At most three columns, also for a joker."""
    return _symbol(card) + _letter(words, card)


def draw_back(canvas: Canvas, x: int, y: int, label: str = "", target: Target | None = None) -> None:
    tile = Style(color=colours.MIST, bgcolor=colours.DELFT)
    _frame(canvas, x, y, tile + colours.TEXT, _THIN, target)
    for row in range(1, HEIGHT - 1):
        canvas.put(x + 2, y + row, "◇ ◆ ◇ ◆" if row % 2 else "◆ ◇ ◆ ◇", tile, target)
    if label:
        canvas.put(x + 2, y + HEIGHT // 2, label.center(WIDTH - 4), tile + colours.STRONG, target)


def draw_gap(canvas: Canvas, x: int, y: int, label: str, target: Target | None = None) -> None:
    """Where a pile would be."""
    _frame(canvas, x, y, colours.QUIET, "╭┄╮┆╰╯", target)
    canvas.put(x + 1, y + HEIGHT // 2, label.center(WIDTH - 2), colours.QUIET, target)


def _frame(canvas: Canvas, x: int, y: int, style: Style, signs: str, target: Target | None) -> None:
    top_left, across, top_right, side, bottom_left, bottom_right = list(signs)
    inner = WIDTH - 2
    canvas.put(x, y, top_left + across * inner + top_right, style, target)
    for row in range(y + 1, y + HEIGHT - 1):
        canvas.put(x, row, side + " " * inner + side, style, target)
    canvas.put(x, y + HEIGHT - 1, bottom_left + across * inner + bottom_right, style, target)


def _paper(face: Face) -> Style:
    return colours.on_paper(face.card.suit) + Style(bgcolor=colours.DULL if face.dull else colours.PAPER)


def _edge(face: Face) -> Style:
    return Style(color=colours.ORANGE if face.pointed_at else colours.EDGE, bgcolor=_paper(face).bgcolor)


def _letter(words: Words, card: Card) -> str:
    return rank_letter(words, card.rank)[:2] if card.suit else "Jo"


def _symbol(card: Card) -> str:
    return SYMBOLS[card.suit] if card.suit else "★"
