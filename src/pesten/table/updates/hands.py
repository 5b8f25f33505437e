"""What a guest is told about the cards: what is asked for, and what their own hand can do."""

from collections.abc import Sequence
from functools import lru_cache

from pesten.cards import Card
from pesten.engine.moves import DRAW, MoveKind
from pesten.engine.plan import plan_for
from pesten.engine.round import Round
from pesten.engine.turn.piles import listed
from pesten.engine.views.asking import new_cards
from pesten.engine.views.view import View
from pesten.language import prompts
from pesten.language.cards import one_of, summed_up
from pesten.language.catalogue import Words
from pesten.protocol.messages import Asked, HandInfo
from pesten.protocol.views import notation


def hand_info(words: Words, game: Round, view: View, names: Sequence[str]) -> HandInfo:
    legal, held = view.legal_moves, len(view.hand)
    prices = game.asking().prices if legal else {}
    return HandInfo(
        cards=notation(view.hand),
        legal_moves=list(map(str, legal)),
        drawn=notation(view.drawn),
        picked=notation(view.picked),
        new=notation(new_cards(view)),
        prompt=prompts.prompt(words, view, names) if legal else "",
        draws=prompts.draws(view) if DRAW in legal else None,
        prices={
            str(move.card): prices[move.card]
            for move in legal
            if move.kind is MoveKind.PLAY and move.card in prices
        },
        knock_ahead=held == 2 or (held == 1 and view.rules.knock_going_out),
    )


def asked_info(words: Words, game: Round) -> Asked:
    return _asked(words.lang, game.asking().cards, plan_for(game.rules, game.players).in_pack)


@lru_cache(maxsize=1024)
def _asked(lang: str, cards: tuple[Card, ...], in_pack: int) -> Asked:
    words, pack = Words(lang), listed(in_pack)
    if len(cards) == len(pack):
        return Asked(words("prompts.anything"), anything=True)
    suits, ranks, others = summed_up(cards, pack)
    text = one_of(words, cards, pack) if cards else words("prompts.nothing")
    return Asked(
        text, False, [suit.value for suit in suits], [rank.value for rank in ranks], notation(others)
    )
