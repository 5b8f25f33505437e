"""The guided round: a fixed deal of the standard game, the teacher's moves, and a sentence for each step."""

from typing import NamedTuple

from pesten.cards import Card, parse_cards
from pesten.engine.chance import Shuffler
from pesten.engine.moves import KNOCK, Move
from pesten.engine.round import Round
from pesten.language.catalogue import Words
from pesten.protocol.messages import LessonStep, Settings

LEARNER, TEACHER = 0, 1  # seats
_PACE = 4.0  # seconds, in which a sentence can be read

_HANDS = parse_cards("9H 4S QD 2S 8S 7S 6S AD"), parse_cards("4H 4C QC 2D 10S 6H 5D 10D")
_STOCK = parse_cards("5H 3D JH 9D KD 3C")  # the first is turned up


class _Step(NamedTuple):
    sentence: str
    move: str | None  # without one, the learner chooses, and the steps after it hold for any choice


_STEPS = (
    _Step("suit", "9H"),
    _Step("goal", "4H"),
    _Step("rank", "4S"),
    _Step("matched", "4C"),
    _Step("draw", "draw"),
    _Step("drawn", "QC"),
    _Step("your-own", None),
    _Step("watch-out", "2D"),
    _Step("two", "2S"),
    _Step("two-played", "10S"),
    _Step("eight", "8S"),
    _Step("seven", "7S"),
    _Step("one-more", "6S"),
    _Step("seven-played", "6H"),
    _Step("jack", "JH:D"),
    _Step("jack-played", "5D"),
    _Step("choose", None),
    _Step("nearly", "10D"),
    _Step("second-last", None),
    _Step("knocked", "KD"),
    _Step("last", None),
)


class FixedDeal(Shuffler):
    def shuffle(self, cards: list[Card]) -> None:
        dealt = [card for one_each in zip(*_HANDS, strict=True) for card in one_each] + _STOCK
        cards[:] = dealt + [card for card in cards if card not in dealt]


def settings(teacher: int) -> Settings:
    """Without a clock, the knock can wait until it is understood."""
    return Settings(rounds=1, grace=None, pace=_PACE, locked=True, oldest=teacher)


def scripted_move(game: Round) -> Move | None:
    """Of the seat on turn."""
    move = _step(game).move
    return None if move is None else Move.parse(move)


def due(game: Round) -> Move | None:
    """What the learner has to do next, if there is no choice."""
    if game.owes_knock(LEARNER):
        return KNOCK
    return scripted_move(game) if game.turn == LEARNER else None


def lesson_step(words: Words, game: Round, teacher: str) -> LessonStep:
    move = due(game)
    sentence = "knock" if move is KNOCK else _step(game).sentence
    return LessonStep(words(f"lesson.{sentence}", name=teacher), None if move is None else str(move))


def _step(game: Round) -> _Step:
    return _STEPS[game.view(None).moves_made]
