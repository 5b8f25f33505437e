"""The hand: fanned out while it fits, then in rows of corners, and then in pages of those."""

from rich.cells import cell_len

from pesten.engine.views.view import View
from pesten.language.badges import badges, card_help
from pesten.language.cards import card_name
from pesten.language.catalogue import Words
from pesten.terminal.cursor import Cursor, Option
from pesten.terminal.drawing import colours, faces
from pesten.terminal.drawing.canvas import Canvas, shortened
from pesten.terminal.drawing.faces import Face
from pesten.terminal.keyboard import Keyboard, on_turn

NEW = "•"
SET_ASIDE = "→"
ROWS = faces.HEIGHT + 2
_CORNER_ROWS = 3  # a tab and two rows of card


def draw_hand(canvas: Canvas, keyboard: Keyboard, cursor: Cursor) -> None:
    words, now, cards = keyboard.words, keyboard.now, cursor.cards
    if now.view is None:
        return
    if not cards:
        _draw_hidden(canvas, keyboard)
        return
    marks = badges(now.rules, now.view.players)
    dims = on_turn(now) and (not cursor.picking or cursor.naming is not None)
    shown = [
        (
            option,
            Face(
                option.card,
                marks[option.card],
                dull=option.picked or (dims and not option.choices),
                pointed_at=cursor.points_at(at),
                note=SET_ASIDE if option.picked else NEW * option.new,
                target=at,
            ),
        )
        for at, option in enumerate(cards)
        if option.card is not None
    ]
    step = min(faces.WIDTH + 1, (canvas.width - 2 - faces.WIDTH) // max(len(cards) - 1, 1))
    if step >= faces.STRIP:
        _fan(canvas, keyboard, shown, step)
    else:
        _stack(canvas, keyboard, shown, min(cursor.at, len(cards) - 1))

    if cursor.current:
        line = _caption(words, now.view, cursor.current, canvas.width - 2)
        canvas.centre(min(canvas.height - 1, ROWS), line, colours.QUIET)


def _caption(words: Words, view: View, option: Option, room: int) -> str:
    """What a card does matters most, so the rhyme and then the card's name make way for that."""
    if option.card is None:
        return ""
    about = [card_name(words, option.card)]
    about += [words("terminal.hand.new")] * option.new + [words("terminal.hand.picked")] * option.picked
    for rhyme in (True, False):
        does = card_help(words, view.rules, view.players, option.card, rhyme)
        line = " · ".join(filter(None, [*about, does]))
        if cell_len(line) <= room:
            return line
    return shortened(does or line, room)


def _fan(canvas: Canvas, keyboard: Keyboard, shown: list[tuple[Option, Face]], step: int) -> None:
    left = (canvas.width - faces.WIDTH - step * (len(shown) - 1)) // 2
    for at, (option, face) in enumerate(shown):
        x, y = left + at * step, 0 if option.choices else 1
        faces.draw_card(canvas, keyboard.words, x, y, face, faces.WIDTH if at == len(shown) - 1 else step)
        if option.choices:
            canvas.put(x + 1, y, f" {option.key or '▲'} ", colours.CHOSEN, at)


def _stack(canvas: Canvas, keyboard: Keyboard, shown: list[tuple[Option, Face]], pointed_at: int) -> None:
    words, room = keyboard.words, canvas.width - 2
    most = max(room // faces.STRIP, 1)
    rows = max(1, min((canvas.height - 2) // _CORNER_ROWS, -(-len(shown) // most)))
    across = min(most, -(-len(shown) // rows))
    step = min(faces.STRIP + 2, room // across)
    first = pointed_at - pointed_at % (rows * across)
    page, left = shown[first : first + rows * across], (canvas.width - step * across) // 2
    for place, (option, face) in enumerate(page):
        x, y = left + place % across * step, place // across * _CORNER_ROWS
        faces.draw_corner(canvas, words, x, y + 1, step, face)
        if option.choices:
            canvas.put(x + 1, y, f" {option.key or '▲'} ", colours.CHOSEN, face.target)
    y, after = rows * _CORNER_ROWS, len(shown) - first - len(page)
    if first:
        canvas.put(
            left, y, f" ◀ {words('terminal.hand.more', count=first)} ", colours.BUTTON, f"point({first - 1})"
        )
    if after:
        label = f" {words('terminal.hand.more', count=after)} ▶ "
        canvas.put(left + step * across - len(label), y, label, colours.BUTTON, f"point({first + len(page)})")


def _draw_hidden(canvas: Canvas, keyboard: Keyboard) -> None:
    """The curtain between two people's turns. A spectator has no hand to hide."""
    if not keyboard.shared or keyboard.holder is not None:
        return
    step, backs, target = 6, 7, 0 if keyboard.awaited else None
    left = (canvas.width - faces.WIDTH - step * (backs - 1)) // 2
    for back in range(backs):
        faces.draw_back(canvas, left + back * step, 1, target=target)
    canvas.centre(1 + faces.HEIGHT // 2, f"  {keyboard.words('terminal.hand.hidden')}  ", colours.LIT)
