"""The question to the seat on turn, in words."""

from collections.abc import Sequence

from pesten.engine.moves import DRAW
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.catalogue import Words

_WITH_CARDS = (Phase.PLAY, Phase.AGAIN, Phase.DRAWN, Phase.ANSWER)


def draws(view: View) -> int:
    """How many cards `draw` takes now. 0 draws until one fits."""
    return view.penalty.draw if view.penalty else view.rules.draw_count or 0


def prompt(words: Words, view: View, names: Sequence[str]) -> str:
    key = view.phase.value
    if view.penalty:
        key += "-draw" if view.penalty.draw else "-skip"
    if view.phase in _WITH_CARDS and not any(move.card for move in view.legal_moves):
        key += "-must-draw" if DRAW in view.legal_moves and not view.penalty else "-stuck"
    if view.phase is Phase.GIVE and view.receiver is None:
        key = "put-away"
    receiver = "" if view.receiver is None else names[view.receiver]
    return words(f"prompts.{key}", count=draws(view), receiver=receiver)
