"""The question to the seat on turn, in words."""

from collections.abc import Sequence
from functools import lru_cache

from pesten.engine.moves import DRAW
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.catalogue import Words

_WITH_CARDS = (Phase.PLAY, Phase.AGAIN, Phase.DRAWN, Phase.ANSWER)


def draws(view: View) -> int:
    """How many cards `draw` takes now. 0 draws until one fits."""
    return view.penalty.draw if view.penalty else view.rules.draw_count or 0


def prompt(words: Words, view: View, names: Sequence[str]) -> str:
    penalty, legal = view.penalty, view.legal_moves
    kind = "" if penalty is None else "-draw" if penalty.draw else "-skip"
    if view.phase in _WITH_CARDS and not any(move.card for move in legal):
        kind += "-must-draw" if DRAW in legal and not penalty else "-stuck"
    to = view.receiver
    return _prompt(words.lang, view.phase, kind, draws(view), None if to is None else names[to])


@lru_cache(maxsize=512)
def _prompt(lang: str, phase: Phase, kind: str, count: int, receiver: str | None) -> str:
    key = "put-away" if phase is Phase.GIVE and receiver is None else phase.value + kind
    return Words(lang)(f"prompts.{key}", count=count, receiver=receiver)
