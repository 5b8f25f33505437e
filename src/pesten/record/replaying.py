"""Playing a round again from its shuffles and moves."""

from collections.abc import Iterator, Sequence

from pesten.cards import Card
from pesten.engine.chance import Recorded, Shuffler
from pesten.engine.events import Dealt, Event
from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.engine.turn import dealing
from pesten.errors import SetupError
from pesten.rules.ruleset import Rules


def deal(
    rules: Rules, players: int, dealer: int, shuffler: Shuffler, sizes: list[int] | None = None
) -> tuple[Round, list[Event]]:
    """A new round, and the events of its deal with nothing hidden."""
    game = Round(dealing.deal(rules, players, dealer, shuffler, sizes))
    return game, game.events


def sizes_dealt(game: Round) -> list[int]:
    return [event.count for event in game.events[: game.players] if isinstance(event, Dealt)]


def recorded(shuffles: Sequence[Sequence[Card]]) -> Recorded:
    return Recorded([list(cards) for cards in shuffles])


def replay(game: Round) -> Iterator[tuple[tuple[int, Move] | None, list[Event], Round]]:
    """The deal and then each (seat, move), with its events and the round as it stood afterwards."""
    if not game.shuffles or len(game.shuffles[0]) != len(game.rules.cards(game.players)):
        raise SetupError("record.not-dealt")
    again, events = deal(game.rules, game.players, game.dealer, recorded(game.shuffles), sizes_dealt(game))
    yield None, events, again
    for seat, move in game.moves:
        yield (seat, move), again.apply(seat, move), again
