"""What the `hard` bot would do in a player's place."""

import asyncio

from pesten.language.advice import advice_text
from pesten.protocol.messages import Advice, Stage
from pesten.table.log import TableState
from pesten.table.presence import Guest
from pesten.table.refusal import Refusal
from pesten.table.searching import Chances
from pesten.table.thinking import Thinker


class Hints:
    """Thinks once for each decision, however often it is asked, and from that seat's view alone."""

    def __init__(self, state: TableState, thinker: Thinker) -> None:
        self._state = state
        self._thinker = thinker
        self._thought: tuple[tuple[int, int], asyncio.Future[Chances]] | None = None

    async def advice(self, guest: Guest, step: int) -> Advice:
        sitting, game = self._state.sitting, self._state.game
        if not sitting.settings.hints:
            raise Refusal("table.no-hints")
        seat = sitting.seat_of(sitting.holder(guest.key))
        if sitting.stage is not Stage.PLAYING or game is None or seat != game.turn:
            raise Refusal("move.not-your-turn")
        if step != self._state.step:
            raise Refusal("table.stale")

        view, position = (
            game.view(seat),
            (step, self._state.moves),
        )  # a call can change a hand within one step
        if self._thought is None or self._thought[0] != position:
            self._thought = position, asyncio.ensure_future(self._thinker.advise(view, step))
        move, chance = (await asyncio.shield(self._thought[1]))[0]
        return Advice(
            str(move), round(chance, 2), advice_text(guest.words, view, sitting.names, move, chance)
        )
