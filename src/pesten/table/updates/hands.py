"""What a guest is told about the cards: what is asked for, and what their own hand can do."""

from functools import lru_cache

from pesten.bots import announced
from pesten.cards import Card
from pesten.engine.chance import Shuffler
from pesten.engine.events import Named
from pesten.engine.moves import DRAW, MoveKind
from pesten.engine.plan import plan_for
from pesten.engine.round import Round
from pesten.engine.turn.piles import listed
from pesten.engine.views.asking import Asking, new_cards
from pesten.engine.views.view import View
from pesten.language import prompts
from pesten.language.cards import one_of, summed_up
from pesten.language.catalogue import Words
from pesten.language.prices import price_text
from pesten.protocol.messages import Asked, HandInfo
from pesten.protocol.views import notation
from pesten.table import lesson
from pesten.table.state.match import MatchState
from pesten.table.updates.happened import happened
from pesten.table.updates.presence import Guest


def hand_info(guest: Guest, game: Round, view: View, match: MatchState) -> HandInfo:
    words, names, legal, held = guest.words, match.names, view.legal_moves, len(view.hand)
    asking = game.asking() if legal else Asking((), {}, {})
    priced = [move.card for move in legal if move.kind is MoveKind.PLAY and move.card in asking.prices]
    teaching = match.teaching and view.seat == lesson.LEARNER
    return HandInfo(
        cards=notation(view.hand),
        legal_moves=list(map(str, legal)),
        drawn=notation(view.drawn),
        picked=notation(view.picked),
        new=notation(new_cards(view)),
        prompt=prompts.prompt(words, view, names) if legal else "",
        draws=prompts.draws(view) if DRAW in legal else None,
        prices={str(card): asking.prices[card] for card in priced},
        price_reasons={
            str(card): price_text(words, view.rules.card_rules[asking.pricing[card]], card) for card in priced
        },
        knock_ahead=held == 2 or (held == 1 and view.rules.knock_going_out),
        needs_no_suit=notation(view.hand) if held == 1 and _suit_is_idle(game, view) else [],
        happened=happened(guest, game, view, names, guest.clock and match.settings.grace is not None),
        lesson=lesson.lesson_step(words, game, names[lesson.TEACHER]) if teaching else None,
    )


def _suit_is_idle(game: Round, view: View) -> bool:
    """Whether the suit that the last card names would be of no consequence."""
    naming = [move for move in view.legal_moves if move.card and move.suit]
    if not naming:
        return False
    trial = game.copy(Shuffler())
    events = trial.apply(game.turn, announced(view, naming[0]))
    return trial.over or not any(isinstance(event, Named) for event in events)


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
