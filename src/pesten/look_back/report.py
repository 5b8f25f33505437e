"""An analysis as a page shows it: the points of a graph in whole percents, and the mistakes in words."""

from functools import lru_cache

from msgspec import Struct

from pesten.language.advice import move_text
from pesten.language.catalogue import Words
from pesten.look_back.analysis import Analysis, Mistake, Progress
from pesten.look_back.rounds import only_round
from pesten.look_back.turns import Turn, turns_of

SLICE = 0.4  # seconds, and then the batch that is under way


class Point(Struct):
    position: int
    chance: int
    margin: int


class CostlyMove(Struct):
    position: int
    made: str
    better: str
    made_card: str | None
    better_card: str | None
    chance: int
    better_chance: int


class Report(Struct):
    points: list[Point]
    mistakes: list[CostlyMove]
    choices: int  # that are judged
    skipped: int  # earlier choices, which are not
    share: float
    progress: Progress | None  # to send back for more, or None when it is done


def report(words: Words, record: str, seat: int, progress: Progress, seconds: float = SLICE) -> Report:
    names, game = only_round(record)
    turns, skipped = _turns(record, seat)
    analysis = Analysis(turns, progress)
    analysis.work(seconds)
    points = [
        Point(turn.position, _percent(chance), round(100 * margin))
        for turn, chance, margin in analysis.estimates()
    ]
    if analysis.done:
        points.append(Point(len(game.moves), 100 * (seat in game.winners), 0))
    return Report(
        points,
        [_in_words(words, names, mistake) for mistake in analysis.mistakes()],
        sum(turn.judged for turn in turns),
        skipped,
        round(analysis.share, 2),
        None if analysis.done else analysis.progress,
    )


@lru_cache(maxsize=4)
def _turns(record: str, seat: int) -> tuple[list[Turn], int]:
    finished = only_round(record)
    finished.check_seat(seat)
    return turns_of(finished.game, seat)


def _in_words(words: Words, names: tuple[str, ...], mistake: Mistake) -> CostlyMove:
    (turn, chance, _), better, cost = mistake
    made = turn.moves[0]
    return CostlyMove(
        turn.position,
        move_text(words, turn.view, names, made),
        move_text(words, turn.view, names, better),
        str(made.card) if made.card else None,
        str(better.card) if better.card else None,
        _percent(chance),
        _percent(chance + cost),
    )


def _percent(chance: float) -> int:
    return round(100 * chance)
