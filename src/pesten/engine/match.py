"""A match: rounds one after another, and the score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from pesten.engine.chance import Shuffler, seeded
from pesten.engine.round import Round
from pesten.engine.scoring import Score
from pesten.engine.turn import dealing
from pesten.errors import SetupError
from pesten.rules.ruleset import Rules
from pesten.rules.text import is_printable

LONGEST_NAME = 24


class Match:
    """Deals each round to the right dealer and keeps the score.

    `rounds` is the agreed number, or None to play until the rules' limit or until you stop. `rules`,
    `players` and `rounds` may be changed between rounds: add one to `rounds` to decide a tie.
    """

    def __init__(
        self,
        rules: Rules,
        players: Sequence[str],
        rounds: int | None = None,
        dealer: int = 0,
        seed: int | None = None,
    ) -> None:
        check_names(players)
        dealing.check_players(rules, len(players))
        dealing.check_seat(dealer, len(players))
        if rounds is not None:
            dealing.check_whole("the number of rounds", rounds)
            if rounds < 1:
                raise SetupError("setup.rounds", rounds=rounds)
        self.rules = rules
        self.players = list(players)
        self.rounds = rounds
        self.played: list[tuple[tuple[str, ...], Round]] = []  # each round with the names at its seats
        self._seed = seed
        self._earlier = Score(dealer=players[dealer])

    def deal(self) -> Round:
        """Starts the next round. Play it to its end with `Round.apply`."""
        if self.over:
            raise SetupError("setup.match-over")
        shuffler = Shuffler() if self._seed is None else seeded(self._seed, len(self.played))
        sizes = dealing.hand_sizes(self.rules, len(self.players), self.players)
        game = Round(dealing.deal(self.rules, len(self.players), self.dealer, shuffler, sizes))
        self.add(game)
        return game

    def add(self, game: Round) -> None:
        """Takes a round that was dealt elsewhere as the next one."""
        check_names(self.players)
        if game.players != len(self.players):
            raise SetupError("setup.other-players", seats=game.players, players=len(self.players))
        if self.played and not self.played[-1][1].over:
            raise SetupError("setup.round-not-over")
        self._earlier = replace(self.score, dealer=self.players[game.dealer])
        self.played.append((tuple(self.players), game))

    @property
    def dealer(self) -> int:
        """The seat that deals the next round."""
        return self.score.dealer_among(self.players)

    @property
    def score(self) -> Score[str]:
        result = self.played[-1][1].result if self.played else None
        return self._earlier if result is None else self._earlier.after(self.played[-1][0], result)

    @property
    def over(self) -> bool:
        return self.score.decided(self.rules, self.rounds, self.players)

    @property
    def winners(self) -> list[str]:
        """Who of `players` wins if the match stops now. A tie is a shared win."""
        return self.score.leaders(self.rules, self.players)


def check_names(names: Sequence[str]) -> None:
    if isinstance(names, (str, int)) or not all(isinstance(name, str) for name in names):
        raise TypeError(f'players must be a list of names, such as ["Oma", "Sem"], not {names!r}')
    taken: set[str] = set()
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME or name != name.strip() or not is_printable(name):
            raise SetupError("setup.bad-name", text=name, most=LONGEST_NAME)
        if name.casefold() in taken:
            raise SetupError("setup.name-taken", text=name)
        taken.add(name.casefold())


def unique_name(name: str, taken: set[str]) -> str:
    """`taken` is in lower case."""
    numbered = (f"{name[: LONGEST_NAME - len(str(number)) - 1].rstrip()} {number}" for number in count(2))
    return name if name.casefold() not in taken else next(n for n in numbered if n.casefold() not in taken)
