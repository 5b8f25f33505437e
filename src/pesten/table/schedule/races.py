"""The time after a card in which anyone may throw in or challenge.

The pause is the same whoever could act. People race on how quickly they reacted and not on their line:
each is served when their own reaction time plus one allowance has passed since the card. So between servers
too, the quickest is the first to reach the log.
"""

from pesten.engine.chance import seeded
from pesten.engine.moves import DRAW, PASS, Move
from pesten.engine.round import Round
from pesten.engine.turn.progress import Phase
from pesten.protocol.messages import Stage
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state.log import TableState
from pesten.table.updates.presence import Presence

ALLOWANCE = 0.4  # seconds of a slow line that cost nothing, and all that a false `waited` can gain
LONGEST_HOLD = 3.0  # of a person's move, since a client takes a longer silence for a dead line
UNCLOCKED = 2.5  # times as long, for whoever must first uncover a hand or hear a line read out
_QUICKEST_BOT = 70  # hundredths of the time
_RECENT = 50  # moves, among which are two that are no call
_RACING = (Phase.PLAY, Phase.AGAIN, Phase.ANSWER, Phase.CHALLENGE)


class Races:
    def __init__(self, state: TableState, presence: Presence, deadlines: Deadlines) -> None:
        self._state = state
        self._presence = presence
        self._deadlines = deadlines
        self.bots_asked_at = -1  # the step

    def closes_at(self) -> float | None:
        """When bots may move on. None where there is no race."""
        return None if self._game() is None else self._at(1)

    def bots_react_at(self) -> float | None:
        state = self._state
        if self.bots_asked_at == state.step or self._game() is None:
            return None
        return self._at((_QUICKEST_BOT + seeded("race", state.step).below(99 - _QUICKEST_BOT)) / 100)

    def stands_at(self) -> float | None:
        """When a card that anyone may challenge acts. Someone without a clock is asked instead."""
        game = self._game()
        if game is None or game.phase is not Phase.CHALLENGE or not _anyone_may_call(game):
            return None
        asked = game.turn in self._people() and not self._deadlines.knocks.clocked(game.turn)
        return None if asked else self._at(1)

    def hold(self, seat: int | None, move: Move, waited: float | None, now: float) -> float:
        """The seconds that this move waits for other people."""
        game, since = self._game(), self._deadlines.waiting_since
        rivals = [
            other for other in self._people() if other != seat and self._deadlines.knocks.clocked(other)
        ]
        if game is None or seat is None or not rivals or not self._state.match.settings.race:
            return 0
        if move in game.interruptions(seat):
            on_the_line = 0 if waited is None else max(now - since - waited, 0)
            return max(ALLOWANCE - on_the_line, 0)
        decides_alone = game.phase is Phase.CHALLENGE and not _anyone_may_call(game)
        if decides_alone or move not in game.legal_moves(seat) + game.cheats(seat):
            return 0
        return max(since + min(self._state.match.settings.race + ALLOWANCE, LONGEST_HOLD) - now, 0)

    def _game(self) -> Round | None:
        """The round, if a card has just come to lie there."""
        game = self._state.game
        if game is None or not game.can_be_interrupted or self._state.match.stage is not Stage.PLAYING:
            return None
        made = [move.without_knock() for _, move in game.moves[-_RECENT:] if not move.is_call]
        old = made[-1:] == [DRAW] or (made[-1:] == [PASS] and not any(move.lays for move in made[-2:]))
        return None if old or game.phase not in _RACING else game

    def _people(self) -> list[int]:
        match = self._state.match
        members = map(match.at, range(len(match.seats)))
        return [seat for seat, one in enumerate(members) if not one.played_by_bot and self._presence.has(one)]

    def _at(self, share: float) -> float:
        people, race = self._people(), self._state.match.settings.race
        if not people or not race:
            return self._deadlines.waiting_since
        times = 1 if all(map(self._deadlines.knocks.clocked, people)) else UNCLOCKED
        return self._deadlines.waiting_since + share * race * times + ALLOWANCE


def _anyone_may_call(game: Round) -> bool:
    return game.view(None).caller is None
