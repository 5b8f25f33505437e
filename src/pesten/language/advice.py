"""A hint in words."""

from collections import Counter
from collections.abc import Sequence

from pesten.engine.events import Drew, Skipped, Threatened, WentOut
from pesten.engine.moves import Move, MoveKind
from pesten.engine.round import Round
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.cards import a_rank, card_name, suit_name
from pesten.language.catalogue import Words


def advice_text(words: Words, view: View, names: Sequence[str], move: Move, chance: float) -> str:
    # An estimate from samples is never certain, so it never says 0 or 100.
    percent = min(max(round(100 * chance), 1), 99)
    parts = [
        words("advice.hint", move=move_text(words, view, names, move)),
        _why(words, view, names, move),
        words("advice.chance", percent=percent),
    ]
    return " ".join(filter(None, parts))


def move_text(words: Words, view: View, names: Sequence[str], move: Move) -> str:
    """One of the view's legal moves, as an order: "play Jack of Clubs and ask for hearts"."""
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
    if view.phase is Phase.CHALLENGE:
        return words("advice.stand")
    return words("advice.take" if view.phase is Phase.ANSWER else f"advice.{move.kind.value}")


def _why(words: Words, view: View, names: Sequence[str], move: Move) -> str | None:
    """Something simple that is true of the move. The search itself has no reasons, so there may be none."""
    cards = {other.card for other in view.legal_moves if other.card}
    if move.suit is None and move.card is None:
        stuck = (
            not cards and view.phase is not Phase.CHALLENGE and move.kind in (MoveKind.DRAW, MoveKind.PASS)
        )
        return words("advice.why.no-answer" if view.penalty else "advice.why.nothing-fits") if stuck else None
    if move.kind is MoveKind.GIVE:
        return None
    if outcome := _outcome(words, view, names, move):
        return outcome
    naming = move.suit is not None or any(one.card is move.card and one.suit for one in view.legal_moves)
    if not naming and len(cards) == 1:
        return words("advice.why.only")
    suit = move.suit or (move.card.suit if move.card else None)
    left = Counter(view.hand) - Counter([move.card] if move.card else [])
    held = Counter(card.suit for card in left.elements() if card.suit)
    if suit and held[suit] > max([0, *(count for other, count in held.items() if other is not suit)]):
        return words("advice.why.most", suit=suit_name(words, suit))
    return None


def _outcome(words: Words, view: View, names: Sequence[str], move: Move) -> str | None:
    """What the move does at once, whichever cards the others hold."""
    assert view.seat is not None
    game = Round.from_view(view, seed=0)
    done = game.apply(view.seat, move.with_knock() if len(view.hand) == 1 and move.card else move)
    if any(isinstance(event, Drew) and event.seat == view.seat for event in done):
        return None
    if any(isinstance(event, WentOut) and event.seat == view.seat for event in done):
        return words("advice.why.out")
    if view.penalty:
        return words("advice.why.answer")
    for event in done:
        if isinstance(event, Drew | Threatened | Skipped) and event.seat != view.seat:
            count = event.count if isinstance(event, Drew) else getattr(event, "draw", 0)
            kind = "threat" if isinstance(event, Threatened) else "draws" if count else "skips"
            return words(f"advice.why.{kind}", name=names[event.seat], count=count)
    after = game.view(view.seat)
    if after.phase is Phase.AGAIN and any(one.card in view.hand for one in after.legal_moves):
        return words("advice.why.again")
    return None
