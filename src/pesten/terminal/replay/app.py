"""A record on the Textual table."""

from dataclasses import replace
from typing import ClassVar

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from pesten.client.connection import Moment
from pesten.language.catalogue import Words
from pesten.terminal.drawing import bars, board, layout, pages
from pesten.terminal.drawing.canvas import Canvas
from pesten.terminal.drawing.open_hands import draw_open_hands
from pesten.terminal.replay.stepper import Stepper
from pesten.terminal.widgets import Drawn, FullScreen, Sheet, letter_keys

_STORY_LINES = 500  # thousands of them take seconds to lay out


def _story_page(words: Words, now: Moment) -> RenderableType:
    earlier = len(now.story) - _STORY_LINES
    if earlier > 0:
        now = replace(now, story=(words("terminal.replay.earlier", count=earlier), *now.story[earlier:]))
    return pages.story(words, now)


_PAGES = {"rules": pages.rules, "story": _story_page}


def run_replay(stepper: Stepper) -> None:
    app = ReplayApp(stepper)
    app.run()
    app.exit_if_crashed()


class ReplayApp(FullScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter,space", "step(1)"),
        Binding("left,backspace", "step(-1)"),
        Binding("home,0", "tenths(0)"),
        Binding("end", "tenths(10)"),
        *(Binding(digit, f"tenths({digit})") for digit in "123456789"),
        Binding("up", "vertical(-1)"),
        Binding("down", "vertical(1)"),
        Binding("pageup,shift+tab", "leaf(-1)", priority=True),
        Binding("pagedown,tab", "leaf(1)", priority=True),
        *(Binding(letter_keys(page), f"page('{page}')") for page in _PAGES),
        Binding("escape", "cancel"),
        Binding(letter_keys("quit"), "quit"),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self.stepper = stepper
        self._now = stepper.moment()
        self._page = ""
        self._hands_page = 0

    def compose(self) -> ComposeResult:
        stepper, words = self.stepper, self.stepper.words
        yield Drawn("title", lambda canvas: bars.draw_title(canvas, words, self._now, list(_PAGES)))
        yield Drawn("seats", lambda canvas: board.draw_seats(canvas, words, self._now))
        with Horizontal(id="middle"):
            yield Drawn("piles", lambda canvas: board.draw_piles(canvas, words, self._now))
            yield Drawn("story", self._draw_story)
        yield Drawn("hands", lambda canvas: draw_open_hands(canvas, stepper, self._hands_page))
        with Horizontal(id="sheets"):
            yield Sheet("page")
        yield Drawn("slider", lambda canvas: bars.draw_slider(canvas, words, stepper.move, stepper.moves))
        yield Drawn("foot", lambda canvas: bars.draw_keys(canvas, self._hint()))

    def on_mount(self) -> None:
        self.screen.add_class("replay")
        self._show()

    def on_resize(self) -> None:
        for foot in self.query("#foot").results(Drawn):  # its hint goes by the height too
            self.call_after_refresh(foot.redraw)

    def _draw_story(self, canvas: Canvas) -> None:
        board.draw_story(canvas, self.stepper.words, self._now.story, len(self._now.news))

    def _hint(self) -> str:
        width, height = layout.SMALLEST_REPLAY
        if self.size.width < width or self.size.height < height:
            return self.stepper.words("terminal.replay.too-small")
        keys = "replay.keys" if self.stepper.rounds > 1 else "replay.keys-one-round"
        return self.stepper.words(f"terminal.{'hint.page' if self._page else keys}")

    def _show(self, page: str = "") -> None:
        self._now, self._page = self.stepper.moment(), page
        content = _PAGES[page](self.stepper.words, self._now) if page else None
        self.query_one(Sheet).show(page, content)
        self.query_one("#sheets").display = bool(page)
        for part in self.query("#seats, #middle, #hands"):
            part.display = not page
        for widget in self.query(Drawn):
            widget.redraw()

    async def on_drawn_clicked(self, click: Drawn.Clicked) -> None:
        await self.run_action(str(click.target))

    def action_step(self, by: int) -> None:
        """On a page, it only goes back to the table."""
        if not self._page:
            self.stepper.step(by)
        self._show()

    def action_decline(self) -> None:
        """A click on the stock."""
        self.action_step(1)

    def action_go(self, move: int) -> None:
        self.stepper.go(move)
        self._show()

    def action_tenths(self, tenths: int) -> None:
        if self._page and tenths in (0, 10):
            sheet = self.query_one(Sheet)
            (sheet.scroll_end if tenths else sheet.scroll_home)(animate=False)
        else:
            self.action_go(self.stepper.moves * tenths // 10)

    def action_vertical(self, by: int) -> None:
        stepper = self.stepper
        if self._page:
            self.query_one(Sheet).scroll_relative(y=by, animate=False)
        elif 1 <= stepper.round + by <= stepper.rounds:
            stepper.go_to_round(stepper.round + by)
            self._show()

    def action_leaf(self, by: int) -> None:
        if self._page:
            self.query_one(Sheet).leaf(by)
        else:
            self._hands_page += by
            self._show()

    def action_page(self, page: str) -> None:
        self._show("" if page == self._page else page)

    def action_cancel(self) -> None:
        self._show()
