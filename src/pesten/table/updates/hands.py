"""What a guest is told about the cards: what is asked for, and what their own hand can do."""

from functools import lru_cache

from pesten.bots import announced
from pesten.cards import Card
from pesten.engine.chance import Shuffler
from pesten.engine.events import Fired, Named, Played
from pesten.engine.moves import DRAW, Move
from pesten.engine.round import Round
from pesten.engine.turn.piles import listed
from pesten.engine.views.asking import new_cards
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


def hand_info(guest: Guest, game: Round, view: View, match: MatchState, held: HandInfo | None) -> HandInfo:
    """`held` is what the guest was last told, if nothing has happened to them since."""
    words, names, legal, size = guest.words, match.names, view.legal_moves, len(view.hand)
    if held is None:
        cards, new = notation(view.hand), notation(new_cards(view))
        lines = happened(guest, game, view, names, guest.clock and match.settings.grace is not None)
    else:
        cards, new, lines = held.cards, held.new, held.happened
    knock_ahead = size == 2 or (size == 1 and view.rules.knock_going_out)
    teaching = match.lesson is not None and view.seat == lesson.LEARNER and match.teaching
    if not (legal or view.interruptions or view.picked or teaching):  # as most hands are
        return HandInfo(cards, new=new, knock_ahead=knock_ahead, happened=lines)
    prices = _prices(game, view)
    return HandInfo(
        cards=cards,
        legal_moves=_written(legal),
        drawn=notation(view.drawn),
        picked=notation(view.picked),
        new=new,
        prompt=prompts.prompt(words, view, names) if legal else "",
        draws=prompts.draws(view) if DRAW in legal else None,
        prices={str(card): price for card, (price, _) in prices.items()},
        knock_ahead=knock_ahead,
        price_reasons={
            str(card): price_text(words, view.rules.card_rules[rule], card)
            for card, (_, rule) in prices.items()
        },
        needs_no_suit=cards if size == 1 and _suit_is_idle(game, view) else [],
        happened=lines,
        lesson=lesson.lesson_step(words, game, names[lesson.TEACHER]) if teaching else None,
        interruptions=_written(view.interruptions),
        cheats=_written(view.cheats),
    )


def _written(moves: tuple[Move, ...]) -> list[str]:
    return [move._notation for move in moves]


def _prices(game: Round, view: View) -> dict[Card, tuple[int, int]]:
    """Of the cards that this seat may lay now, each with the rule that charges it."""
    if view.legal_moves:
        asking = game.asking(own=True)
        if not asking.prices:
            return {}
        cards = [move.card for move in view.legal_moves + view.cheats if move.lays and move.card]
        return {card: (asking.prices[card], asking.pricing[card]) for card in cards if card in asking.prices}
    found: dict[Card, tuple[int, int]] = {}
    if not view.interruptions or not any(rule.price for rule in view.rules.card_rules):
        return found
    for move in {move.card: move for move in view.interruptions}.values():
        if move.card and view.seat is not None:
            for event in game.copy(Shuffler()).apply(view.seat, announced(view, move)):
                if isinstance(event, Fired) and (rule := view.rules.card_rules[event.rule]).price:
                    found[move.card] = rule.price, event.rule
                elif isinstance(event, Played):
                    break
    return found


def _suit_is_idle(game: Round, view: View) -> bool:
    """Whether the suit that the last card names would be of no consequence."""
    naming = [move for move in view.legal_moves if move.card and move.suit]
    if not naming:
        return False
    trial = game.copy(Shuffler())
    events = trial.apply(game.turn, announced(view, naming[0]))
    return trial.over or not any(isinstance(event, Named) for event in events)


def asked_info(words: Words, game: Round) -> Asked:
    asking = game.asking()
    return _asked(words.lang, asking.cards, asking.pack)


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
