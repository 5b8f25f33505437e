"""The finished rounds of a record. One that is under way gets no further than this module."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from pesten.engine.match import Match
from pesten.engine.round import Round
from pesten.errors import BadRequest
from pesten.record import read_record, write_record


class Finished(NamedTuple):
    names: tuple[str, ...]
    game: Round

    def record(self) -> str:
        """Of this round alone."""
        match = Match(self.game.rules, self.names, dealer=self.game.dealer)
        match.add(self.game)
        return write_record(match)

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.names):
            raise BadRequest("setup.no-such-seat", seat=seat, last=len(self.names) - 1)


class RoundSummary(Struct):
    players: tuple[str, ...]
    winners: tuple[int, ...]
    moves: int


def finished_rounds(record: str | bytes) -> tuple[list[Finished], bool]:
    """Never none. Also whether one more was under way."""
    played = read_record(record).played
    finished = [Finished(names, game) for names, game in played if game.over]
    if not finished:
        raise BadRequest("look-back.refused.none-finished")
    return finished, len(finished) < len(played)


@lru_cache(maxsize=4)  # a page asks about the same round many times over
def only_round(record: str) -> Finished:
    rounds, _ = finished_rounds(record)
    if len(rounds) > 1:
        raise BadRequest("look-back.refused.one-round")
    return rounds[0]


def summary(finished: Finished) -> RoundSummary:
    return RoundSummary(finished.names, finished.game.winners, len(finished.game.moves))
