"""What everyone at the table sees: the seats, the piles and the story."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

from pesten.client.connection import Moment
from pesten.engine.views.view import View
from pesten.language.badges import badges
from pesten.language.cards import SYMBOLS, suit_name
from pesten.language.catalogue import Words, sentence
from pesten.protocol.messages import Stage
from pesten.terminal import facts
from pesten.terminal.drawing import colours, faces
from pesten.terminal.drawing.canvas import Canvas, shortened

PILES_WIDTH = 43
_NARROWEST_SEAT = 15
_WIDEST_SEAT = 25
_SUIT_OF = {symbol: suit for suit, symbol in SYMBOLS.items()}
_LABEL = re.compile(f"[{''.join(_SUIT_OF)}](10|[2-9A-Z])?")
_RULER = Console(width=200)


def draw_seats(canvas: Canvas, words: Words, now: Moment) -> None:
    """A second row runs backwards, so that the seats form a ring."""
    view = now.view
    if view is None:
        return
    rows = 1 if view.players * _NARROWEST_SEAT <= canvas.width else 2
    across = -(-view.players // rows)
    step = min(_WIDEST_SEAT, (canvas.width + 1) // across)
    gap = 3 if step > 18 else 1
    left, top = (canvas.width - step * across + gap) // 2, (canvas.height - 2 * rows) // 2
    for seat in range(view.players):
        back = seat >= across
        column = 2 * across - 1 - seat if back else seat
        x, y = left + column * step, top + 2 * back
        ground = colours.BUTTON if rows == 2 and (column + back) % 2 else colours.BAR
        _draw_seat(canvas, words, now, view, seat, (x, y, step - gap), ground)
        if column < across - 1:
            canvas.put(x + step - gap + gap // 2, y, "→" if view.clockwise != back else "←", colours.QUIET)


def _draw_seat(
    canvas: Canvas, words: Words, now: Moment, view: View, seat: int, box: tuple[int, int, int], ground: Style
) -> None:
    x, y, width = box
    mine, turn = seat == now.you.seat, seat == view.turn and not view.over
    canvas.fill(x, y, width, 2, ground)
    member = facts.member_at(now, seat)
    score = ""
    if member is not None:
        score = f"{member.points}p" if facts.by_points(now) else f"★{member.wins}" * (member.wins > 0)
    dealer = words("terminal.short-mark.dealer") * (seat == view.dealer)
    tail = " ".join(filter(None, (dealer, score)))
    name = shortened(now.table.seats[seat], width - 2 - (len(tail) + 1 if tail else 0))
    lit = colours.CHOSEN if mine else colours.LIT
    if turn:
        canvas.fill(x, y, width, 1, lit)
    canvas.put(
        x, y, ("▶" if turn else " ") + name, lit if turn else colours.YOURS if mine else colours.STRONG
    )
    canvas.put(x + width - len(tail) - 1, y, tail, lit if turn else colours.QUIET)
    canvas.put(x + width - len(score) - 1, y, score, lit if turn else colours.WON)

    after = canvas.put(x + 1, y + 1, str(view.counts[seat]), colours.STRONG) + 1
    room = x + width - after
    marks = ", ".join(facts.seat_marks(words, now, view, seat))
    if cell_len(marks) > room:
        marks = " ".join(facts.seat_marks(words, now, view, seat, short=True))
    backs = min(view.counts[seat], room - 1 - cell_len(marks))
    if backs == view.counts[seat] or backs > 3:
        after = canvas.put(after, y + 1, "▮" * backs, colours.QUIET) + (backs > 0)
    canvas.put(after, y + 1, shortened(marks, room), colours.STRONG)


def draw_piles(canvas: Canvas, words: Words, now: Moment) -> None:
    view = now.view
    if view is None:
        return
    stock, y = 1 + max(0, canvas.width - PILES_WIDTH) // 2, max(0, (canvas.height - faces.HEIGHT) // 2)
    discard = stock + faces.WIDTH + 1
    if view.stock_size:
        faces.draw_back(canvas, stock, y, str(view.stock_size), "decline")
    else:
        faces.draw_gap(canvas, stock, y, "0", "decline")
    if view.top is None:
        faces.draw_gap(canvas, discard, y, words("terminal.board.empty"))
    else:
        faces.draw_card(
            canvas, words, discard, y, faces.Face(view.top, badges(now.rules, view.players)[view.top])
        )
    if now.table.stage is Stage.PLAYING:
        x = discard + faces.WIDTH + 1
        _draw_demand(canvas, words, now, view, x, y)


def _draw_demand(canvas: Canvas, words: Words, now: Moment, view: View, x: int, top: int) -> None:
    width, y, wanted = canvas.width - x - 1, top + 1, now.asked
    canvas.put(x, top, words("terminal.board.asked"), colours.QUIET)
    if view.suit is not None and wanted.startswith(name := suit_name(words, view.suit)):
        canvas.put(x, y, f" {SYMBOLS[view.suit]} {sentence(name)} ", colours.on_paper(view.suit))
        y, wanted = y + 1, wanted.removeprefix(name).lstrip(", ")
    pending = wrapped(facts.penalty(words, now, view), width - 1)[:3]
    bottom = top + faces.HEIGHT - 1
    lines, room = wrapped(wanted, width), bottom - len(pending) - y
    if len(lines) > room:
        lines[room - 1 :] = [shortened(" ".join(lines[room - 1 :]), width)]
    for row, line in enumerate(lines, y):
        _put_with_cards(canvas, x, row, line, colours.STRONG if y == top + 1 else colours.TEXT)
    mine = view.penalty is not None and view.penalty.seat == now.you.seat
    for row, line in enumerate(pending, bottom - len(pending)):
        canvas.fill(x, row, width, 1, colours.CHOSEN if mine else colours.LIT)
        canvas.put(x + 1, row, line, colours.CHOSEN if mine else colours.LIT)
    canvas.put(x, bottom, f"{'↻' if view.clockwise else '↺'} {facts.direction(words, view)}", colours.QUIET)


def draw_story(canvas: Canvas, words: Words, story: Sequence[str], recent: int) -> None:
    """The last `recent` lines are the bright ones. If they do not all fit, the top row says so."""
    canvas.fill(0, 0, canvas.width - 1, canvas.height, colours.BAR)
    story = story[-canvas.height - 1 :]
    bright = len(story) - recent
    rows = [
        (" " * (part > 0) + line, colours.TEXT if at >= bright else colours.QUIET)
        for at, told in enumerate(story)
        for part, line in enumerate(wrapped(told, canvas.width - 4))
    ]
    if len(rows) > canvas.height > 1 and rows[-canvas.height - 1][1] is colours.TEXT:
        rows[-canvas.height] = words("terminal.board.more-story"), colours.STRONG
    rows = rows[-canvas.height :]
    for y, (line, style) in enumerate(rows, canvas.height - len(rows)):
        _put_with_cards(canvas, 1, y, line, style)
    canvas.targets = {(x, y): "page('story')" for x in range(canvas.width) for y in range(canvas.height)}


def with_cards(text: str) -> Text:
    """Card labels in a sentence become little cards."""
    marked = Text(text)
    for label in _LABEL.finditer(text):
        marked.stylize(colours.on_paper(_SUIT_OF[label[0][0]]), *label.span())
    return marked


def _put_with_cards(canvas: Canvas, x: int, y: int, text: str, style: Style) -> None:
    for piece in with_cards(text).render(_RULER):
        x = canvas.put(x, y, piece.text, piece.style or style)


def wrapped(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in Text(text).wrap(_RULER, max(width, 2))] if text else []
