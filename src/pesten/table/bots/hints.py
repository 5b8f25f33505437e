"""What the `hard` bot would do in a player's place."""

import asyncio

from pesten.language.advice import advice_text
from pesten.protocol.messages import Advice, Stage
from pesten.table.bots.runner import BotRunner
from pesten.table.bots.search import Chances, NoTime
from pesten.table.refusal import Refusal
from pesten.table.state.log import TableState
from pesten.table.updates.presence import Guest


class Hints:
    """Thinks once for each decision, however often it is asked, and from that seat's view alone."""

    def __init__(self, state: TableState, runner: BotRunner) -> None:
        self._state = state
        self._runner = runner
        self._thinking: tuple[tuple[int, int], asyncio.Future[Chances]] | None = None

    async def advice(self, guest: Guest, step: int) -> Advice:
        match, game = self._state.match, self._state.game
        if not match.settings.hints:
            raise Refusal("table.no-hints")
        seat = match.seat_of(match.holder(guest.key))
        if match.stage is not Stage.PLAYING or game is None or seat != game.turn:
            raise Refusal("move.not-your-turn")
        if step != self._state.step:
            raise Refusal("table.stale")

        view, position = (
            game.view(seat),
            (step, self._state.moves),
        )  # a call can change a hand within one step
        if self._thinking is None or self._thinking[0] != position:
            self._thinking = position, asyncio.ensure_future(self._runner.advise(view, step))
        try:
            move, chance = (await asyncio.shield(self._thinking[1]))[0]
        except NoTime:
            self._thinking = None
            raise
        return Advice(str(move), round(chance, 2), advice_text(guest.words, view, match.names, move, chance))
