"""A place in a recorded match, shown as the moment that a spectator at its table would have had."""

from functools import lru_cache
from itertools import chain

from pesten.client.connection import Moment
from pesten.engine.match import Match
from pesten.engine.scoring import Score
from pesten.language.catalogue import Words
from pesten.protocol.messages import (
    HandInfo,
    MemberInfo,
    Settings,
    Stage,
    Standings,
    TableInfo,
    Waiting,
    You,
)
from pesten.table.state.waiting import teams
from pesten.terminal.replay.positions import Held, Position, positions


class Stepper:
    """Rounds count from 1. Move 0 is the deal. The match must have a round."""

    def __init__(self, match: Match, words: Words) -> None:
        self.words = words
        self.rounds = len(match.played)
        self.round, self.move = 1, 0
        self._match = match
        self._scores = [Score[str]()]  # before each round, and after the last
        for names, game in match.played:
            before, result = self._scores[-1], game.result
            self._scores.append(before.after(names, result) if result else before)
        # A few rounds are kept, for going to and fro at the end of a long one.
        self._positions_in = lru_cache(3)(lambda number: positions(words, *match.played[number - 1]))

    @property
    def _positions(self) -> list[Position]:
        return self._positions_in(self.round)

    @property
    def moves(self) -> int:
        return len(self._positions) - 1

    @property
    def names(self) -> tuple[str, ...]:
        return self._match.played[self.round - 1][0]

    @property
    def position(self) -> Position:
        return self._positions[self.move]

    @property
    def hands(self) -> list[list[Held]]:
        before = self._positions[max(self.move - 1, 0)]
        return [self.position.held(seat, before) for seat in range(len(self.names))]

    @property
    def heading(self) -> str:
        return self.words("cli.round", round=self.round, dealer=self.names[self.position.view.dealer])

    @property
    def unfinished(self) -> bool:
        """The record stops here, in mid-round."""
        return self.move == self.moves and not self.position.view.over

    def go(self, move: int) -> None:
        self.move = max(0, min(move, self.moves))

    def go_to_round(self, number: int) -> None:
        self.round, self.move = number, 0

    def step(self, by: int) -> bool:
        """One move on or back, also into another round. False at either end of the match."""
        if 0 <= self.move + by <= self.moves:
            self.move += by
        elif 1 <= self.round + by <= self.rounds:
            self.go_to_round(self.round + by)
            self.go(0 if by > 0 else self.moves)
        else:
            return False
        return True

    def moment(self) -> Moment:
        position, view = self.position, self.position.view
        told = chain.from_iterable(one.news for one in self._positions[: self.move + 1])
        opening, closing = (self.heading,), (self.words("terminal.replay.unfinished"),) * self.unfinished
        return Moment(
            seq=0,
            table=self._table(),
            you=You(),
            rules=view.rules,
            view=view,
            step=self.move,
            catchable=(),
            story=(*opening, *told, *closing),
            news=opening * (self.move == 0) + position.news + closing,
            events=(),
            hand=HandInfo([]),
            asked=position.asked,
            waiting=Waiting(),
            at=0,
            proposed=None,
            offered=view.rules,
        )

    def _table(self) -> TableInfo:
        view, seats = self.position.view, list(range(len(self.names)))
        score = self._scores[self.round if view.over else self.round - 1]
        members = [
            MemberInfo(
                id=seat,
                name=name,
                bot=None,
                present=True,
                stand_in=False,
                agreed=True,
                ready=True,
                wins=score.wins.get(name, 0),
                points=score.points.get(name, score.missed),
                claim=None,
            )
            for seat, name in enumerate(self.names)
        ]
        return TableInfo(
            code="",
            stage=Stage.BETWEEN if view.over else Stage.PLAYING,
            members=members,
            host=None,
            seats=list(self.names),
            settings=Settings(rounds=self.rounds),
            rules_number=0,
            round=self.round,
            redealt=False,
            result=None,
            winners=[],
            seated=seats,
            standings=Standings(view.rules.score),
            teams=teams(view.rules, seats),
        )
