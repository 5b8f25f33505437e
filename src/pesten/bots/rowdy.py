"""How the built-in bots throw in, cheat and challenge. Their whims follow from the view alone."""

from dataclasses import dataclass

from pesten.cards import Card, Suit
from pesten.engine.chance import seeded
from pesten.engine.moves import CHALLENGE, DRAW, PASS, Move
from pesten.engine.plan import LAST_CARD, NO_TOP, plan_for
from pesten.engine.playouts.policies import longest_suit
from pesten.engine.views.view import View

_RED = (Suit.HEARTS, Suit.DIAMONDS)
_NEARLY_OUT = 2  # cards


@dataclass(frozen=True)
class Temper:
    """Each is a chance, in hundredths."""

    throws: int
    notices: int  # a cheat that is there to be seen
    suspects: int  # one that only the hand would show
    cheats: int  # in place of drawing


SHARP = Temper(throws=90, notices=75, suspects=25, cheats=15)
DREAMY = Temper(throws=40, notices=35, suspects=10, cheats=5)


def interruption(view: View, temper: Temper) -> Move | None:
    doubt, doubted = view._progress.doubt, view.doubted
    plan = plan_for(view.rules, view.players)
    if (
        CHALLENGE in view.interruptions
        and doubt
        and doubt.suspect
        and doubted is not None
        and doubted not in view.partners
    ):
        chance = temper.notices
        if plan.cheating[doubt.cheating].false.secret:
            # With few cards left, an honest player is likely to have had no choice.
            chance = temper.suspects * (view.counts[doubted] > _NEARLY_OUT or not view.counts[doubted])
        if _happens(view, "challenge", chance):
            return CHALLENGE
    free = plan.placing(view.top.index if view.top else NO_TOP, LAST_CARD * (len(view.hand) == 1)).free
    throws = [move for move in view.interruptions if move.card and move.card.bit & free]
    # A partner who is closer to going out keeps the turn.
    robs_partner = view.turn in view.partners and view.counts[view.turn] < len(view.hand) and not view.penalty
    if throws and not robs_partner and _happens(view, "throw", temper.throws):
        return longest_suit(list(view.hand), throws, len(throws))
    return None


def or_cheat(view: View, honest: Move, temper: Temper) -> Move:
    """A bot that would have to draw may try its luck, with the card that looks most like one that fits.

    A cheat that only its hand would show is worth the risk against someone who is nearly out.
    """
    if not view.cheats:
        return honest
    top, chance = view.top, temper.cheats * (2 if view.penalty else 1)
    if honest is DRAW or honest is PASS:
        alike = [move for move in view.cheats if top and move.card and _same_colour(move.card, top)]
        moves = alike or list(view.cheats)
    else:
        moves, chance = _bluffs(view), 2 * temper.cheats
    if moves and _happens(view, "cheat", chance):
        return longest_suit(list(view.hand), moves, len(moves))
    return honest


def _bluffs(view: View) -> list[Move]:
    rivals = [
        count for seat, count in enumerate(view.counts) if seat != view.seat and seat not in view.partners
    ]
    if not any(0 < count <= _NEARLY_OUT for count in rivals):
        return []
    top, hidden = view.top.index if view.top else NO_TOP, 0
    for cheating in plan_for(view.rules, view.players).cheating:
        if cheating.false.secret and not cheating.need_not_fit:
            hidden |= cheating.false.cards(top, 0)
    return [move for move in view.cheats if move.card and move.card.bit & hidden]


def _same_colour(one: Card, other: Card) -> bool:
    return (one.suit in _RED) == (other.suit in _RED)


def _happens(view: View, what: str, hundredths: int) -> bool:
    """The same for as long as the same card lies on top, so that asking again changes nothing."""
    occasion = view.seat, len(view.discard), str(view.top), " ".join(map(str, view.hand))
    return seeded("whim", what, *occasion).below(100) < hundredths
