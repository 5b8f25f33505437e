"""Everyone's hand in a replay: as corners of cards while they fit, then as labels, and then in pages."""

from rich.cells import cell_len
from rich.style import Style

from pesten.language.badges import badges
from pesten.terminal.drawing import colours, faces
from pesten.terminal.drawing.canvas import Canvas, shortened
from pesten.terminal.drawing.hand import NEW, SET_ASIDE
from pesten.terminal.replay.positions import Held
from pesten.terminal.replay.stepper import Stepper

Row = tuple[int, list[Held]]  # a seat, and as many of its cards as go on a line
_LABEL = 4  # columns, one of which is for the mark before it
_CORNER = faces.STRIP + 1
_CORNER_ROWS = 3  # a gap and two rows of card


def draw_open_hands(canvas: Canvas, stepper: Stepper, page: int) -> None:
    """`page` goes round, so it may be any number."""
    left = min(max(map(cell_len, stepper.names)), canvas.width // 6) + 3
    hands, room = stepper.hands, canvas.width - left
    rows = _rows(hands, room // _CORNER)
    if _CORNER_ROWS * len(rows) <= canvas.height:
        _draw_corners(canvas, stepper, rows, left)
        return
    rows = _rows(hands, room // _LABEL)
    if len(rows) > canvas.height:
        fit = max(canvas.height - 1, 1)
        first = min(page % -(-len(rows) // fit) * fit, len(rows) - fit)
        hidden = dict.fromkeys(stepper.names[seat] for seat, _ in rows[:first] + rows[first + fit :])
        more = shortened(stepper.words("terminal.replay.more", names=", ".join(hidden)), canvas.width - 4)
        canvas.put(1, fit, f" {more} ", colours.LIT, "leaf(1)")
        rows = rows[first : first + fit]
    _draw_labels(canvas, stepper, rows, left)


def _rows(hands: list[list[Held]], across: int) -> list[Row]:
    across = max(across, 1)
    return [
        (seat, hand[first : first + across])
        for seat, hand in enumerate(hands)
        for first in range(0, max(len(hand), 1), across)
    ]


def _draw_corners(canvas: Canvas, stepper: Stepper, rows: list[Row], left: int) -> None:
    view = stepper.position.view
    marks = badges(view.rules, view.players)
    for at, (_, cards) in enumerate(rows):
        y = at * _CORNER_ROWS + 1
        _draw_name(canvas, stepper, rows, at, y, left)
        for place, held in enumerate(cards):
            face = faces.Face(held.card, marks[held.card], dull=held.picked, note=_mark(held))
            faces.draw_corner(canvas, stepper.words, left + place * _CORNER, y, faces.STRIP, face)


def _draw_labels(canvas: Canvas, stepper: Stepper, rows: list[Row], left: int) -> None:
    step = 2 if 2 * len(rows) <= canvas.height else 1
    for at, (seat, cards) in enumerate(rows):
        y = at * step + step - 1
        # Rows that touch would read as columns, so every other hand is shaded.
        shade = Style(bgcolor=colours.DULL if step == 1 and seat % 2 else colours.PAPER)
        _draw_name(canvas, stepper, rows, at, y, left)
        for place, held in enumerate(cards):
            label = faces.corner_label(stepper.words, held.card).ljust(_LABEL - 1)
            canvas.put(left + place * _LABEL - 1, y, _mark(held), colours.WON)
            canvas.put(left + place * _LABEL, y, label, colours.on_paper(held.card.suit) + shade)


def _draw_name(canvas: Canvas, stepper: Stepper, rows: list[Row], at: int, y: int, left: int) -> None:
    (seat, cards), view = rows[at], stepper.position.view
    if at == 0 or rows[at - 1][0] != seat:
        turn = seat == view.turn and not view.over
        name = ("▶" if turn else " ") + shortened(stepper.names[seat], left - 3)
        canvas.put(1, y, name, colours.LIT if turn else colours.STRONG)
    if not cards:
        canvas.put(left, y, stepper.words("terminal.replay.no-cards"), colours.QUIET)


def _mark(held: Held) -> str:
    return SET_ASIDE if held.picked else NEW * held.new
