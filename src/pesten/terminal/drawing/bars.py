"""The bars around the table: the title, the question with its buttons, and the foot with the knock."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

from pesten.client.connection import Moment
from pesten.engine.moves import DRAW, PASS
from pesten.language.catalogue import Words
from pesten.language.sheet import name_of
from pesten.rules.ruleset import Knock
from pesten.terminal import facts
from pesten.terminal.cursor import Cursor, Option
from pesten.terminal.drawing import colours
from pesten.terminal.drawing.board import wrapped
from pesten.terminal.drawing.canvas import Canvas, Target, shortened
from pesten.terminal.keyboard import Keyboard

Piece = tuple[str, Style, Target | None]


def draw_title(canvas: Canvas, words: Words, now: Moment, pages: Sequence[str], online: bool = False) -> None:
    canvas.fill(0, 0, canvas.width, 1, colours.BAR)
    menu = [
        (words(f"terminal.key.{name}"), words(f"terminal.menu.{name}"), name) for name in (*pages, "quit")
    ]
    x = left = canvas.width - sum(len(key) + len(label) + 3 for key, label, _ in menu) + 1
    for key, label, name in menu:
        action = f"page('{name}')" if name in pages else name
        x = canvas.put(x, 0, key, colours.STRONG, action)
        x = canvas.put(x, 0, f" {label}  ", colours.QUIET, action)
    x = canvas.put(1, 0, "Pesten  ", colours.STRONG)
    if not now.online:
        canvas.put(x, 0, f" {words('terminal.title.offline')} ", colours.LIT)
        return
    about = now.table.code if online else name_of(words, now.rules)
    seconds = facts.seconds_left(now)
    left_over = "" if seconds is None else words("terminal.title.time-left", count=seconds)
    text = " · ".join(filter(None, (facts.title(words, now), left_over, about, now.table.name)))
    canvas.put(x, 0, shortened(text, left - x - 1), colours.QUIET)


def draw_invitation(canvas: Canvas, keyboard: Keyboard) -> None:
    """The link has a row to itself, so that it can be copied in one piece."""
    label, code = keyboard.words("terminal.lobby.code") + "  ", keyboard.public.table.code
    x = canvas.put((canvas.width - len(label) - 4 * len(code)) // 2, 1, label, colours.QUIET)
    for letter in code:
        x = canvas.put(x, 1, f" {letter} ", colours.LIT) + 1
    canvas.centre(0, keyboard.public.table.name, colours.STRONG)
    canvas.centre(2, keyboard.party.link or "", colours.TEXT)


def prompt_rows(cursor: Cursor, notices: list[str], width: int, reading: bool) -> list[list[Piece]]:
    """While a page is being read, the buttons are left out, since their keys then turn that page."""
    room = width - 2
    rows: list[list[Piece]] = [
        [(f" {line} ", colours.LIT, None)] for notice in notices for line in wrapped(notice, room - 2)
    ]
    rows += [
        [(line + " ", colours.YOURS if cursor.due else colours.QUIET, None)]
        for line in wrapped(cursor.text, room)
    ]
    offered = [] if reading else cursor.buttons
    buttons = [_button(option, at, cursor.points_at(at), room) for at, option in offered]
    if not rows or _width(rows[-1] + buttons) > room:
        rows.append([])
    for button in buttons:
        if _width([*rows[-1], button]) > room:
            rows.append([])
        rows[-1].append(button)
    return rows


def draw_prompt(canvas: Canvas, rows: list[list[Piece]]) -> None:
    for y, row in enumerate(rows, max(0, (canvas.height - len(rows) + 1) // 2)):
        x = (canvas.width - _width(row)) // 2
        for text, style, target in row:
            x = canvas.put(x, y, text, style, target) + 1


def _button(option: Option, at: int, pointed_at: bool, room: int) -> Piece:
    text = shortened(f"{option.key} {option.label}".strip(), room - 2)
    if pointed_at:
        return f"[{text}]", colours.CHOSEN, at
    return f" {text} ", colours.on_paper(option.suit) if option.suit else colours.BUTTON, at


def _width(row: list[Piece]) -> int:
    return sum(cell_len(text) + 1 for text, _, _ in row) - 1


def draw_slider(canvas: Canvas, words: Words, move: int, moves: int) -> None:
    """How far a replayed round has come. A click goes to the move at that place."""
    label, widest = (words("terminal.replay.move", move=shown, moves=moves) for shown in (move, moves))
    canvas.put(1, 0, label, colours.STRONG)
    left = len(widest) + 3
    last = max(canvas.width - left - 2, 1)
    knob = round(last * move / max(moves, 1))
    for cell in range(last + 1):
        sign = "●" if cell == knob else "━" if cell < knob else "─"
        style = colours.STRONG if cell <= knob else colours.QUIET
        canvas.put(left + cell, 0, sign, style, f"go({round(moves * cell / last)})")


def keys_that_work(keyboard: Keyboard, cursor: Cursor) -> str:
    """For the foot, while a hand is in view."""
    now = keyboard.now
    moves = now.view.legal_moves if now.view else ()
    plays = any(move.card for move in moves)
    works = {
        "point": True,
        "play": plays and cursor.pointing,
        "draw": DRAW in moves,
        "pass": PASS in moves,
        "cheat": bool(now.hand.cheats),
        "advice": bool(moves) and now.table.settings.hints,
        "fitting": plays and not now.table.settings.hints,
        "react": keyboard.online and now.me is not None,
    }
    return "  ".join(keyboard.words(f"terminal.hint.{key}") for key, holds in works.items() if holds)


def draw_foot(canvas: Canvas, keyboard: Keyboard, hint: str) -> None:
    """The knock looks the same whether one is owed or not."""
    words, knocker = keyboard.words, keyboard.knocker
    canvas.fill(0, 0, canvas.width, 1, colours.BAR)
    calls = {"catch": words("terminal.menu.catch")} if keyboard.public.rules.knock is Knock.CATCH else {}
    if keyboard.public.rules.allows_cheating:
        calls["challenge"] = words("terminal.menu.challenge")
    if keyboard.public.rules.knocks_by_hand:
        calls["knock"] = words("terminal.menu.armed" if keyboard.armed else "terminal.menu.knock")
        if keyboard.shared and knocker is not None and knocker.now.me is not None:
            calls["knock"] += f" ({shortened(knocker.now.me.name, 10)})"
    if not keyboard.party.players or (keyboard.online and keyboard.now.me is None):
        calls.clear()
    x = canvas.width
    for action, label in reversed(calls.items()):
        text = f"  {words(f'terminal.key.{action}')} {label}  "
        x -= cell_len(text) + 1
        canvas.put(x + 1, 0, text, colours.BUTTON + colours.STRONG, action)
    canvas.put(1, 0, shortened(hint, x - 1), colours.QUIET, "cancel")


def draw_keys(canvas: Canvas, hint: str) -> None:
    """The foot of a replay, where there is nothing to call."""
    canvas.fill(0, 0, canvas.width, 1, colours.BAR)
    canvas.put(1, 0, shortened(hint, canvas.width - 1), colours.QUIET, "cancel")
