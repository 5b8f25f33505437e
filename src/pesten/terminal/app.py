"""The Textual table. It shows what it is sent and sends what is chosen, and knows no rules."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from pesten.client.connection import Moment, Party
from pesten.engine.moves import DRAW, PASS, MoveKind
from pesten.errors import PestenError
from pesten.language.catalogue import Words
from pesten.protocol.messages import Stage
from pesten.terminal import facts
from pesten.terminal.cursor import Cursor, Option
from pesten.terminal.drawing import bars, board, hand, layout, pages
from pesten.terminal.drawing.canvas import Canvas
from pesten.terminal.keyboard import Keyboard, playing
from pesten.terminal.questions import Action, answer, must_agree, question
from pesten.terminal.typed import asks_for_help, interruption, meaning, numbered_teases, parse_command
from pesten.terminal.widgets import Drawn, FullScreen, Sheet, letter_keys

_NOTICE_SECONDS = 6
_LONGEST_LINE = 1000


async def run_table(party: Party, words: Words) -> None:
    """Returns when the player leaves. If the table is gone, raises that once the screen is restored."""
    app = TableApp(party, words)
    await app.run_async()
    if app.failure is not None:
        raise app.failure
    app.exit_if_crashed()


class TableApp(FullScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("up", "vertical(-1)"),
        Binding("down", "vertical(1)"),
        Binding("pageup", "leaf(-1)"),
        Binding("pagedown", "leaf(1)"),
        Binding("tab", "jump(1)", priority=True),
        Binding("shift+tab", "jump(-1)", priority=True),
        Binding("enter,space", "choose"),
        Binding("escape", "cancel"),
        Binding(letter_keys("draw", "pass"), "decline"),
        Binding(letter_keys("knock") + ",exclamation_mark", "knock"),
        Binding(letter_keys("catch"), "catch"),
        *(Binding(letter_keys(action), action) for action in ("challenge", "throw", "cheat")),
        Binding(letter_keys("advice"), "advice"),
        Binding(letter_keys("rules"), "page('rules')"),
        Binding(letter_keys("score"), "page('score')"),
        Binding(letter_keys("story"), "page('story')"),
        Binding("question_mark,h,H,f1", "page('help')"),
        # With priority, or keys that arrive along with these would act on the table before the line opens.
        Binding("slash", "type", priority=True),
        Binding(letter_keys("react"), "react", priority=True),
        Binding(letter_keys("quit"), "quit"),
        Binding("ctrl+c", "quit", priority=True),
        *(Binding(digit, f"number('{digit}')") for digit in "123456789"),
    ]

    def __init__(self, party: Party, words: Words) -> None:
        super().__init__()
        self.keyboard = Keyboard(party, words)
        self.cursor = Cursor(words)
        self.failure: PestenError | None = None
        self.notice = ""
        self.announced: list[str] = []
        self.page: str | None = None
        self._words = words
        self._seen = self.keyboard.now
        self._recent = 1
        self._choosing = False
        self._rows: list[list[bars.Piece]] = []

    def compose(self) -> ComposeResult:
        keyboard = self.keyboard
        yield Drawn("title", self._draw_title)
        yield Drawn("invitation", lambda canvas: bars.draw_invitation(canvas, keyboard))
        yield Drawn("seats", lambda canvas: board.draw_seats(canvas, self._words, keyboard.now))
        with Horizontal(id="middle"):
            yield Drawn("piles", lambda canvas: board.draw_piles(canvas, self._words, keyboard.now))
            yield Drawn("story", self._draw_story)
        with Horizontal(id="sheets"):
            yield Sheet("lobby")
            yield Sheet("page")
        yield Drawn("prompt", lambda canvas: bars.draw_prompt(canvas, self._rows))
        yield Drawn("hand", lambda canvas: hand.draw_hand(canvas, keyboard, self.cursor))
        yield Input(select_on_focus=False, max_length=_LONGEST_LINE, disabled=True)
        yield Drawn("foot", lambda canvas: bars.draw_foot(canvas, keyboard, self._hint()))

    def _draw_title(self, canvas: Canvas) -> None:
        keyboard = self.keyboard
        bars.draw_title(canvas, self._words, keyboard.public, ("rules", "score", "help"), keyboard.online)

    def _draw_story(self, canvas: Canvas) -> None:
        told, secrets = self.keyboard.public.story, self.keyboard.secrets
        board.draw_story(canvas, self._words, [*told, *secrets], self._recent + len(secrets))

    def on_mount(self) -> None:
        self._arrived(self.keyboard.catch_up())
        self.run_worker(self._follow())
        self.set_interval(1, self._count_down)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._redraw)

    def _count_down(self) -> None:
        if self._seen.waiting.seconds is not None:
            for title in self.query("#title").results(Drawn):
                title.redraw()

    def _announce(self, line: str) -> None:
        def fade() -> None:
            self.announced = [other for other in self.announced if other is not line]
            self._redraw()

        self.announced.append(line)
        self.set_timer(2 * _NOTICE_SECONDS, fade)

    async def _follow(self) -> None:
        try:
            while True:
                self._arrived(await self.keyboard.wait())
        except PestenError as error:
            self.failure = error
            self.exit()

    def _arrived(self, moments: list[Moment]) -> None:
        if not self.screen_stack or not self.query(Input):  # the screen is being taken down
            return
        keyboard, now = self.keyboard, self.keyboard.now
        self._recent = sum(len(moment.news) for moment in moments) or self._recent
        # A notice can name a card, which the next person at the keyboard must not see.
        if now.table.stage is not self._seen.table.stage or now.you != self._seen.you:
            self.notice = ""
        if now.proposed and now.table.rules_number != self._seen.table.rules_number:
            self.announced = []  # the end of an earlier proposal would seem to be about this one
        self._seen = now
        leave = Option(label=self._words("terminal.choice.leave"), action="quit")
        in_view = now.view if playing(now) and keyboard.holder else None
        extras = [leave] * keyboard.on_final_score
        for moment in moments:
            for line in moment.announced:
                self._announce(line)
        self.cursor.offer(question(keyboard), now, in_view, extras, keyboard.shared)
        self._arrange()
        self._redraw()
        if said := "  ".join(filter(None, (facts.reaction(self._words, moment) for moment in moments))):
            self._notify_player(said)
        if self.page is None:
            self.call_after_refresh(keyboard.shown, now)

    def _arrange(self) -> None:
        keyboard, stage = self.keyboard, self._seen.table.stage
        in_lobby = stage is Stage.LOBBY and self.page is None and not keyboard.on_final_score
        to_agree = stage is Stage.LOBBY or bool(must_agree(keyboard))
        usual = "rules" if to_agree else "" if stage is Stage.PLAYING else "result"
        page = self.page or (
            "result" if keyboard.on_final_score else "proposal" if self._seen.proposed else usual
        )
        self.query_one("#page", Sheet).show(page, pages.PAGES[page](keyboard) if page else None)
        self.query_one("#lobby", Sheet).show("lobby", pages.lobby(keyboard) if in_lobby else None)
        self.screen.set_class(page == "result", "ended")
        self.query_one("#invitation").display = in_lobby and keyboard.online
        self.query_one("#sheets").display = bool(page)
        self.query_one("#middle").display = page in ("", "result")
        self.query_one("#seats").display = not page
        self.query_one("#hand").display = not page and (keyboard.shared or playing(self._seen))

    def _redraw(self) -> None:
        notices = [
            self.notice,
            *self.announced[-3:],
            *facts.remarks(self._words, self._seen, self.keyboard.shared),
        ]
        self._rows = bars.prompt_rows(self.cursor, notices, self.size.width, reading=self.page is not None)
        self.query("#prompt").set_styles(
            height=max(len(self._rows), 4 if self.size.height >= layout.TALL else 2)
        )
        for widget in self.query(Drawn):
            widget.redraw()

    def _hint(self) -> str:
        if self.screen.has_class("typing"):
            return self._words("terminal.hint.typing")
        if self.page is not None:
            return self._words("terminal.hint.page")
        if self._seen.table.stage is Stage.LOBBY:
            return self._words("terminal.hint.lobby")
        if self.cursor.picking:
            return self._words("terminal.hint.buttons")
        return bars.keys_that_work(self.keyboard, self.cursor)

    def _send(self, errand: Callable[[], Awaitable[str]]) -> None:
        """In the background, since an answer can take as long as the connection is down."""

        async def run() -> None:
            try:
                notice = await errand()
            except PestenError as error:
                notice = error.explain(self._words.lang)
            self._arrived(self.keyboard.catch_up())
            self._notify_player(notice)

        self.run_worker(run())

    def _notify_player(self, notice: str) -> None:
        def fade() -> None:
            if self.notice is notice:
                self._notify_player("")

        self.notice = notice
        self._redraw()
        if notice:
            self.set_timer(_NOTICE_SECONDS, fade)

    def _answer(self, choice: Action) -> None:
        seen = self._seen

        async def errand() -> str:
            try:
                return await answer(self.keyboard, choice, seen)
            finally:
                self._choosing = False

        if not self._choosing and seen.online:
            self._choosing = True
            self._send(errand)

    async def _take(self, at: int | None) -> None:
        if at is None or at >= len(self.cursor.options) or self.page is not None:
            return
        option = self.cursor.options[at]
        if self.cursor.naming and option.card:  # another card is a change of mind
            self.action_cancel()
            option = self.cursor.options[at]
        self.cursor.point(at)
        if option.action:
            await self.run_action(option.action)
        elif len(option.choices) > 1:
            self.cursor.name_suit(option.card)
            self._notify_player("")
        elif option.choices:
            self._answer(option.choices[0])
        elif option.card:
            self._answer(self.cursor.attempt(option.card))

    async def on_drawn_clicked(self, click: Drawn.Clicked) -> None:
        await (self._take(click.target) if isinstance(click.target, int) else self.run_action(click.target))

    def on_drawn_hovered(self, hover: Drawn.Hovered) -> None:
        if isinstance(hover.target, int):
            self.action_point(hover.target)

    def action_point(self, at: int) -> None:
        self.cursor.point(at)
        self._redraw()

    def action_step(self, by: int) -> None:
        self.cursor.step(by)
        self._redraw()

    def action_jump(self, by: int) -> None:
        self.cursor.jump(by)
        self._redraw()

    def action_vertical(self, by: int) -> None:
        if self.query_one("#sheets").display:
            self.query_one("#page").scroll_relative(y=by, animate=False)
        else:
            self.action_jump(by)

    def action_leaf(self, by: int) -> None:
        for sheet in self.query(Sheet):
            sheet.leaf(by)

    async def action_choose(self) -> None:
        if self.page is not None:
            self.action_cancel()
        elif self.cursor.pointing:
            await self._take(self.cursor.at)

    async def action_number(self, digit: str) -> None:
        await self._take(self.cursor.with_key(digit))

    def action_decline(self) -> None:
        """Draws or passes: a player is never offered both."""
        view = self._seen.view
        if view is not None and self.cursor.cards and self.page is None:
            self._answer(Action("", PASS if PASS in view.legal_moves else DRAW))

    def action_knock(self) -> None:
        self._send(self.keyboard.knock)

    def action_catch(self) -> None:
        self._send(self.keyboard.catch)

    def action_challenge(self) -> None:
        self._send(lambda: self.keyboard.interrupt(MoveKind.CHALLENGE))

    def action_throw(self) -> None:
        self._send(lambda: self.keyboard.interrupt(MoveKind.THROW))

    def action_cheat(self) -> None:
        self._send(self.keyboard.toggle_cheating)

    def action_advice(self) -> None:
        self._send(self.keyboard.advice)

    def action_page(self, page: str | None) -> None:
        self.page = None if page == self.page else page
        self._arrived(self.keyboard.catch_up())

    def action_cancel(self) -> None:
        if self.screen.has_class("typing"):
            self._set_typing(False)
        elif self.page is not None:
            self.action_page(None)
        elif self.cursor.naming:
            self.cursor.name_suit(None)
        self._notify_player("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("type", "react") or not self.screen.has_class("typing")

    def action_type(self) -> None:
        self._set_typing(True)

    def on_paste(self, paste: events.Paste) -> None:
        if paste.text.strip().startswith("/"):
            self._set_typing(True, paste.text.strip().splitlines()[0][:_LONGEST_LINE])

    def action_react(self) -> None:
        self._set_typing(True, f"/{self._words('terminal.command.react').split()[0]} ")
        self._notify_player(numbered_teases(self._words))

    def _set_typing(self, typing: bool, start: str = "/") -> None:
        line = self.query_one(Input)
        self.screen.set_class(typing, "typing")
        line.disabled, line.value, line.cursor_position = not typing, start, len(start)
        self.screen.set_focus(line if typing else None)
        self._redraw()

    async def on_input_submitted(self, typed: Input.Submitted) -> None:
        self._set_typing(False)
        word = meaning(typed.value.strip().removeprefix("/"))
        if call := interruption(typed.value):
            self._send(lambda: self.keyboard.interrupt(*call))
        elif asks_for_help(typed.value):
            self.action_page("commands")
        elif word in ("rules", "score"):
            self.action_page(word)
        elif word in ("knock", "catch", "cheat", "advice", "quit"):
            await self.run_action(word)
        else:
            self.page = None
            self._send(lambda: self.keyboard.send(parse_command(self._words, typed.value, self._seen)))
