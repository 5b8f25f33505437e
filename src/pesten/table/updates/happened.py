"""What has happened to a player with and since their last move, and which card did it."""

from collections.abc import Sequence
from itertools import islice
from typing import Final

from pesten.engine import events
from pesten.engine.events import Cause, Dealt, Drew, Event, Fired, Passed, Played, Reshuffled
from pesten.engine.moves import FORGET
from pesten.engine.round import Round
from pesten.engine.views.view import View
from pesten.language.prices import price_text
from pesten.rules.effects import Answer, Draw, Skip
from pesten.table.updates.events import teller
from pesten.table.updates.presence import Guest

_FARTHEST_BACK: Final = 300  # events, for a player whom the rules never give a turn
_MOST_LINES: Final = 12
_TURN: Final = Cause.TURN
_BY_NO_CARD: Final = (events.Caught, events.ThrewIn, events.Challenged, events.TookBack, events.DroppedOut)


def happened(guest: Guest, game: Round, view: View, names: Sequence[str], clocked: bool) -> list[str]:
    """In the story's own words. With a `clocked` knock, its penalty is no part of the move that follows."""
    recent, words = _since_own_move(game, view, clocked), guest.words
    lines: list[str] = []
    told = -1
    for at in [at for at, event in enumerate(recent) if _befalls(event, view)][-_MOST_LINES:]:
        event, tell = recent[at], teller(guest, view.rules, names, view.seat).tell
        cause = event.cause if isinstance(event, Drew) else None
        if cause is Cause.PRICE:
            rule = next(one for one in reversed(recent[:at]) if isinstance(one, Fired))
            lines += [price_text(words, view.rules.card_rules[rule.rule], rule.card), *tell([event])]
        elif cause is Cause.MISSED_KNOCK:
            lines += [*tell([event]), words("prices.knock")]
        elif cause in (Cause.FALSE_KNOCK, Cause.CHEAT, Cause.WRONG_CALL) or isinstance(event, _BY_NO_CARD):
            lines += tell([event])
        else:
            fired = _cause(view, recent, at)
            lines += tell([*(_card_and_rhymes(recent, fired) if fired > told else ()), event])
            told = max(told, fired)
    return lines[-_MOST_LINES:]


def _since_own_move(game: Round, view: View, clocked: bool) -> list[Event]:
    recent: list[Event] = []
    seat, played = view.seat, False
    for event in reversed(view.history):
        if len(recent) == _FARTHEST_BACK:
            break
        if played:
            if type(event) is Reshuffled:
                continue
            if not _is_fine(event, recent[-1], game, seat, clocked):
                break
        elif type(event) is Played:
            played = event.seat == seat
        elif type(event) is Dealt or _ends_turn(event, seat):
            break
        recent.append(event)
    recent.reverse()
    return recent


def _ends_turn(event: Event, seat: int | None) -> bool:
    if type(event) is Drew:
        return event.seat == seat and event.cause is _TURN
    return type(event) is Passed and event.seat == seat


def _is_fine(event: Event, after: Event, game: Round, seat: int | None, clocked: bool) -> bool:
    """A fine is drawn just before the card that it is for is laid down."""
    if type(event) is Fired:
        return event.seat == seat and type(after) is Drew and after.cause is Cause.PRICE
    if type(event) is not Drew or event.seat != seat:
        return False
    forgot = event.cause is Cause.MISSED_KNOCK and not (clocked and _fined_beforehand(game, seat))
    return forgot or event.cause is Cause.PRICE


def _fined_beforehand(game: Round, seat: int | None) -> bool:
    """Whether the time to knock ran out between the seat's last two moves."""
    own = (
        move
        for mover, move in reversed(game.moves)
        if (move.seat == seat if move.is_call and move.seat is not None else mover == seat)
    )
    next(move for move in own if move.card is not None)
    return any(move is FORGET or (move.is_call and move.seat == seat) for move in islice(own, 1))


def _befalls(event: Event, view: View) -> bool:
    if type(event) is Played or type(event) is Fired:  # the commonest
        return False
    match event:
        case Drew():
            return event.seat == view.seat
        case events.Skipped() | events.Caught() | events.Moved() | events.TookBack() | events.DroppedOut():
            return event.seat == view.seat
        case events.ThrewIn():
            return event.over == view.seat
        case events.Challenged():
            return view.seat in (event.seat, event.by)
        case events.Threatened():
            return event.seat == view.seat == view.turn and view.penalty is not None
        case events.Gave():
            return view.seat in (event.seat, event.to)
        case events.Revealed():
            return view.seat in event.witnesses()
        case events.Told():
            return view.seat in event.seats
    return False


def _cause(view: View, recent: list[Event], at: int) -> int:
    """Where the rule fired that led to this event, or -1. A penalty can wait while other rules fire."""
    event = recent[at]
    skips = isinstance(event, events.Skipped)
    kinds = (Skip, Answer) if skips else (Draw, Answer) if isinstance(event, Drew) else object
    others_skipped = False
    for back in reversed(range(at)):
        earlier = recent[back]
        others_skipped |= isinstance(earlier, events.Skipped) and earlier.seat != view.seat
        if not isinstance(earlier, Fired):
            continue
        effects = [one for one in view.rules.card_rules[earlier.rule].effects if isinstance(one, kinds)]
        if skips and others_skipped and len(effects) == 1 and _skips_one(effects[0]):
            others_skipped = False  # that card was for them
        elif effects:
            return back
    return -1


def _skips_one(effect: object) -> bool:
    return isinstance(effect, Skip) and not effect.who.several


def _card_and_rhymes(recent: list[Event], at: int) -> list[Event]:
    fired = recent[at]
    assert isinstance(fired, Fired)
    rhymes: list[Event] = []
    for event in reversed(recent[: at + 1]):
        if isinstance(event, Fired) and event.card is fired.card:
            rhymes.insert(0, event)
        elif isinstance(event, Played | events.TurnedUp) and event.card is fired.card:
            return [event, *rhymes]
    return rhymes
