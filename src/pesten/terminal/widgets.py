"""What the Textual screens are made of: the app, a widget that is drawn on, and a sheet that scrolls."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from pesten.language.catalogue import LANGUAGES, Words
from pesten.terminal.drawing import layout
from pesten.terminal.drawing.canvas import Canvas, Target


def letter_keys(*names: str) -> str:
    """The letters of every language work, whichever is on the screen."""
    letters = {Words(lang)(f"terminal.key.{name}") for lang in LANGUAGES for name in names}
    return ",".join(sorted(letters | {letter.lower() for letter in letters}))


class FullScreen(App[None]):
    TITLE = "Pesten"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = layout.CSS
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (layout.WIDE, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "low"), (layout.TALL, "tall")]  # noqa: RUF012

    def __init__(self) -> None:
        # Textual answers NO_COLOR with greys, unless it is told to use the terminal's own colours.
        super().__init__(ansi_color="NO_COLOR" in os.environ)

    def exit_if_crashed(self) -> None:
        if self.return_code:  # Textual has printed the traceback
            raise SystemExit(self.return_code)


class Drawn(Widget):
    @dataclass
    class Clicked(Message):
        target: Target

    @dataclass
    class Hovered(Message):
        target: Target

    def __init__(self, name: str, draw: Callable[[Canvas], None]) -> None:
        super().__init__(id=name)
        self._draw = draw
        self._canvas: Canvas | None = None
        self._hovered: Target | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size, self.rich_style)
            self._draw(self._canvas)
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        return Strip(canvas.segments(y), canvas.width) if y < canvas.height else Strip.blank(canvas.width)

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click would land on whatever has slid under the pointer.
        target = self.canvas.targets.get((event.x, event.y))
        if target is not None and event.chain == 1 and event.button <= 1:
            self.post_message(self.Clicked(target))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        before, self._hovered = self._hovered, self.canvas.targets.get((event.x, event.y))
        if self._hovered is not None and self._hovered != before:
            self.post_message(self.Hovered(self._hovered))


class Sheet(VerticalScroll, can_focus=False):
    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self._text = Static(markup=False)
        self._subject = ""

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, subject: str, content: RenderableType | None) -> None:
        """Keeps its place while the subject stays the same. The story opens at its end."""
        self.display = content is not None
        if content is not None:
            self._text.update(content)
        if subject != self._subject:
            (self.scroll_end if subject == "story" else self.scroll_home)(animate=False)
        self._subject = subject

    def leaf(self, by: int) -> None:
        self.scroll_relative(y=by * (self.size.height - 1), animate=False)
