"""A hint in words."""

from collections.abc import Sequence

from pesten.engine.moves import Move, MoveKind
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.cards import a_rank, card_name, suit_name
from pesten.language.catalogue import Words


def advice_text(words: Words, view: View, names: Sequence[str], move: Move, chance: float) -> str:
    # An estimate from samples is never certain, so it never says 0 or 100.
    percent = min(max(round(100 * chance), 1), 99)
    return words("advice.hint", move=_do(words, view, names, move), percent=percent)


def _do(words: Words, view: View, names: Sequence[str], move: Move) -> str:
    if move.card is not None:
        card, suit = card_name(words, move.card), move.suit or move.card.suit
        if suit and any(other.card is move.card and other.suit for other in view.legal_moves):
            return words("advice.play-naming", card=card, suit=suit_name(words, suit))
        return words("advice.give" if move.kind is MoveKind.GIVE else "advice.play", card=card)
    if move.suit is not None:
        return words("advice.name", asked=suit_name(words, move.suit))
    if move.rank is not None:
        return words("advice.name", asked=a_rank(words, move.rank))
    if move.seat is not None:
        return words("advice.choose", name=names[move.seat])
    return words("advice.take" if view.phase is Phase.ANSWER else f"advice.{move.kind.value}")
