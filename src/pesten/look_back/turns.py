"""The turns of one seat, each as that seat saw it. Nothing else of a round reaches the analysis."""

from dataclasses import dataclass
from functools import cached_property

from pesten.bots.trials import Trials
from pesten.engine.chance import seeded
from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.record.replaying import replay

MOST_CHOICES = 40  # the last ones, since an early slip has washed out by the end of a long round
MOST_OTHERS = 20  # turns that are only a point of the graph
_MOST_MOVES = 8  # that are compared in one turn


@dataclass(frozen=True)
class Turn:
    position: int  # at which the move was chosen
    view: View
    made: Move | None  # None for a cheat or a challenge, which the playouts cannot put a value on
    judged: bool

    @cached_property
    def moves(self) -> list[Move]:
        """The move that was made, or an honest one in its place, and then its likeliest rivals."""
        moves = [self.made] if self.made else []
        others = [move for move in self.view.legal_moves if move is not self.made]
        while len(moves) < self.width:
            moves.append(self._instinct.first_thought(others))
            others.remove(moves[-1])
        return moves

    @property
    def width(self) -> int:
        return min(len(self.view.legal_moves), _MOST_MOVES) if self.judged else 1

    @cached_property
    def _instinct(self) -> Trials:
        return Trials(self.view, seeded("look back", self.position))


def turns_of(game: Round, seat: int) -> tuple[list[Turn], int]:
    """In the order of play. Also the number of choices that are not judged, because there were too many."""
    made: dict[int, Move | None] = {}
    choices = []
    for position, ((mover, move), (_, _, now)) in enumerate(zip(game.moves, replay(game), strict=False)):
        if mover != seat or now.turn != seat or move.is_call:
            continue
        legal, plain = now.legal_moves(seat), move.without_knock()
        if now.phase is not Phase.CHALLENGE:
            made[position] = plain if plain in legal else None
            if plain in legal and len(legal) > 1:
                choices.append(position)

    judged = set(choices[-MOST_CHOICES:])
    others = [position for position in made if position not in judged]
    kept = judged | {others[step * len(others) // MOST_OTHERS] for step in range(MOST_OTHERS) if others}
    turns = [
        Turn(position, now.view(seat), made[position], position in judged)
        for position, (_, _, now) in enumerate(replay(game))
        if position in kept
    ]
    return turns, len(choices) - len(judged)
