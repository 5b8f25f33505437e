"""Every position of a recorded round, worked out once so that going back costs nothing."""

from collections import Counter
from dataclasses import dataclass

from pesten.cards import Card
from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.cards import card_label
from pesten.language.catalogue import Words
from pesten.language.story import Storyteller
from pesten.record import replaying
from pesten.table.updates.hands import asked_info


@dataclass(frozen=True)
class Held:
    card: Card
    new: bool  # it came with this move
    picked: bool  # to be given away


@dataclass(frozen=True)
class Position:
    """After the deal or a move."""

    view: View  # a spectator's
    hands: list[list[Card]]
    picked: list[tuple[Card, ...]]
    asked: str
    news: tuple[str, ...]

    def held(self, seat: int, before: "Position") -> list[Held]:
        old, picked, cards = Counter(before.hands[seat]), Counter(self.picked[seat]), []
        for card in sorted(self.hands[seat]):
            cards.append(Held(card, new=old[card] <= 0, picked=picked[card] > 0))
            old[card] -= 1
            picked[card] -= 1
        return cards


def positions(words: Words, names: tuple[str, ...], game: Round) -> list[Position]:
    teller, found = Storyteller(words, game.rules, names), []
    for made, events, now in replaying.replay(game):
        news = teller.tell(events) or ([_untold(words, names[made[0]], made[1])] if made else [])
        picked = [now.view(seat).picked if now.phase is Phase.GIVE else () for seat in range(now.players)]
        asked = "" if now.over else asked_info(words, now).text
        found.append(Position(now.view(None), now.hands, picked, asked, tuple(news)))
    return found


def _untold(words: Words, name: str, move: Move) -> str:
    """The story skips picked cards and some passes, but a step must say what it was."""
    if move.card is None:
        return words("story.passed", name=name)
    return words("terminal.replay.picked", name=name, card=card_label(words, move.card))
