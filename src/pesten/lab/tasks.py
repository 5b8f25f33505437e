"""What a worker does: play some rounds of a series, and count what happened."""

import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from pesten.bots.files import cause_of
from pesten.bots.running import Bot, BotError, ask, ask_to_interrupt, knock_for_all, who_may_interrupt
from pesten.engine.chance import seeded
from pesten.engine.plan import plan_for
from pesten.engine.playouts.playout import FAST_POLICIES, Tally, deal_numbered, tally_rounds
from pesten.engine.round import Round
from pesten.engine.views.view import View
from pesten.lab.entrants import Entrant, set_apart
from pesten.lab.stalls import Asked, naming_stalls
from pesten.language.catalogue import Words
from pesten.rules.ruleset import Rules

_BATCH_BITS = 5  # 32 batches


class BotFailure(BotError):
    """A bot raised or made an illegal move. `values` has the rules, seed, round, move and seat."""

    view: View  # what the bot was shown
    trace: str  # the traceback, or nothing for an illegal move


@dataclass(frozen=True)
class Series:
    """Numbered rounds, each of which depends on its number and on nothing that went before."""

    name: str  # of the rules
    rules: Rules
    entrants: tuple[Entrant, ...]
    seed: int
    first: int
    rounds: int
    lang: str | None = None


@dataclass
class Counts:
    tally: Tally = field(default_factory=Tally)
    cpu_seconds: float = 0
    # A tally has only the sum of a rule's fires. Their spread shows in the sums of batches of rounds.
    batch_rounds: Counter[int] = field(default_factory=Counter)
    batch_fires: Counter[tuple[int, int]] = field(default_factory=Counter)  # by (batch, rule)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            Tally().merge(self.tally).merge(other.tally),
            self.cpu_seconds + other.cpu_seconds,
            self.batch_rounds + other.batch_rounds,
            self.batch_fires + other.batch_fires,
        )


def play(series: Series, start: int, count: int) -> Counts:
    """The task that an executor gets. `start` counts from the first round of the series."""
    if all(entrant.built_in for entrant in series.entrants):
        return _play(series, start, count, None)
    with naming_stalls(Words(series.lang), series.seed) as asked:
        return _play(series, start, count, asked)


def _play(series: Series, start: int, count: int, asked: Asked | None) -> Counts:
    """`asked` is None if all bots are built in."""
    players = len(series.entrants)
    rules = plan_for(series.rules, players).rules  # the cached twin, which later look-ups match at once
    names = [entrant.name for entrant in series.entrants]
    with set_apart(0):  # so that a bot's imports are done, and numpy is there to be seeded
        for entrant in series.entrants:
            entrant.fresh(0)

    counts = Counts()
    began = time.thread_time()
    for batch, offset, rounds in _stretches(start, count, players):
        first = series.first + offset
        if asked is None and all(name in FAST_POLICIES for name in names):
            tally = tally_rounds(rules, names, series.seed, first, rounds)
        else:
            tally = Tally()
            for number in range(first, first + rounds):
                game = deal_numbered(rules, players, series.seed, number)
                tally.add_round(_played(series, game, number, asked))
        counts.tally.merge(tally)
        counts.batch_rounds[batch] += rounds
        counts.batch_fires.update({(batch, rule): times for rule, times in tally.fires.items()})
    counts.cpu_seconds = time.thread_time() - began
    return counts


def _stretches(start: int, count: int, players: int) -> Iterator[tuple[int, int, int]]:
    """Splits rounds into (batch, start, count), in whole circuits of the dealer.

    Stretches go to the batches in turn and grow with the series. So the batches are about equal wherever
    it stops, and a long series is played in long calls.
    """
    end = start + count
    while start < end:
        circuit = start // players
        shift = max(circuit.bit_length() - _BATCH_BITS - 1, 0)
        stretch = circuit >> shift
        stop = min((stretch + 1 << shift) * players, end)
        yield stretch % (1 << _BATCH_BITS), start, stop - start
        start = stop


def _played(series: Series, game: Round, number: int, asked: Asked | None) -> Round:
    chance = seeded(series.seed, number, "bots")
    own_seed, *seeds = [chance.below(2**30) << 30 | chance.below(2**30) for _ in range(game.players + 1)]
    with set_apart(own_seed) if asked else nullcontext():
        bots = [entrant.fresh(seed) for entrant, seed in zip(series.entrants, seeds, strict=True)]
        while not game.over:
            _move(series, game, number, bots, asked)
    return game


def _move(series: Series, game: Round, number: int, bots: Sequence[Bot], asked: Asked | None) -> None:
    def shown(seat: int) -> View:
        view, entrant = game.view(seat), series.entrants[seat]
        if asked:
            asked.now = None if entrant.built_in else (entrant.name, number, view.moves_made + 1)
        return view

    knock_for_all(game)
    seat = game.turn
    try:
        for seat in who_may_interrupt(game):
            if move := ask_to_interrupt(bots[seat], shown(seat)):
                game.apply(seat, move)
                return
        seat = game.turn
        game.apply(seat, ask(bots[seat], shown(seat)))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        inside = [frame for frame in frames if frame.filename != ask.__code__.co_filename]
        refused = isinstance(error, BotError) and not inside
        view = game.view(seat)  # a new one, since the bot may have changed its own
        failure = BotFailure(
            "lab.failure.illegal" if refused else "lab.failure.raised",
            bot=series.entrants[seat].name,
            rules=series.name,
            seed=series.seed,
            round=number,
            move=view.moves_made + 1,
            seat=seat,
            cause=error.values["text"] if isinstance(error, BotError) and refused else cause_of(error),
        )
        failure.view = view
        failure.trace = "".join(traceback.format_list(inside))
        raise failure from error
