"""A round as it stood after each move. Position 0 is the deal, and a knock counts as a move."""

from collections import Counter
from collections.abc import Callable
from itertools import islice

from msgspec import Struct

from pesten.engine.events import Event
from pesten.engine.moves import Move, MoveKind
from pesten.engine.round import Round
from pesten.language.cards import card_label
from pesten.language.catalogue import Words
from pesten.language.story import Storyteller
from pesten.look_back.rounds import Finished
from pesten.protocol.messages import Asked, RoundInfo
from pesten.protocol.views import notation, round_info
from pesten.record.replaying import replay

STRETCH = 100  # positions in one answer


class Position(Struct):
    round: RoundInfo
    hands: list[list[str]]
    fresh: list[list[str]]  # what this move brought into each hand
    playable: list[str]  # by the seat on turn
    asked: Asked | None
    mover: int | None
    story: list[str]


def positions(
    words: Words, finished: Finished, you: int | None, first: int, asked: Callable[[Words, Round], Asked]
) -> list[Position]:
    """A stretch from `first` on, told to seat `you`. `asked` is how a table says what helps."""
    teller = Storyteller(words, finished.game.rules, finished.names, you)
    found = []
    for number, (made, events, now) in enumerate(
        islice(replay(finished.game), first, first + STRETCH), first
    ):
        story = teller.tell(events)
        if made is not None:
            story += _untold(words, finished.names[made[0]], made[0] == you, made[1], bool(story))
        found.append(
            Position(
                round_info(now.view(None), number, ()),
                list(map(notation, now.hands)),
                _fresh(now, events if made else []),
                notation({move.card: None for move in now.legal_moves(now.turn) if move.card}),
                None if now.over else asked(words, now),
                None if made is None else made[0],
                story,
            )
        )
    return found


def _untold(words: Words, name: str, you: bool, move: Move, told: bool) -> list[str]:
    """What the story at a table keeps to itself."""
    if move.kind is MoveKind.CHEAT:
        return [words("look-back.story.cheat")]
    if told:
        return []
    if move.card is not None:
        return [words("look-back.story.picked", name=name, you=you, card=card_label(words, move.card))]
    return [words("story.passed", name=name, you=you)]


def _fresh(now: Round, events: list[Event]) -> list[list[str]]:
    came = [transfer for event in events if (transfer := event.transfer())]
    return [
        notation(
            (
                Counter(card for transfer in came if transfer.target == seat for card in transfer.cards or ())
                & Counter(hand)
            ).elements()
        )
        for seat, hand in enumerate(now.hands)
    ]
