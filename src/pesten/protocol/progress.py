"""A turn's progress as the nested lists that released clients unpack. A Step goes by its number."""

from collections import Counter
from typing import Any

import msgspec

from pesten.cards import Card, Rank, Suit, bits_of, cards_in, parse_cards
from pesten.engine.events import Place
from pesten.engine.moves import Move
from pesten.engine.plan import Plan, Step
from pesten.engine.turn.progress import (
    Decision,
    Doubt,
    Offer,
    Phase,
    Position,
    Progress,
    Record,
    Threat,
    progress_of,
)

_SEATS = ("player", "given_turn", "chosen", "idle", "emptied")
_LATER = ("laid", "in_set", "lasting", "overfull")


def progress_info(now: Progress) -> list[Any]:
    gifts: dict[Decision, int] = Counter(now.decided + now.pending) if now.decided or now.pending else {}
    return [
        [now.player, now.given_turn, now.chosen, now.idle, now.emptied],
        [now.card and str(now.card), now.winning_card and str(now.winning_card)],
        _plain(later) if (later := _later(now)) else None,
        [step.number for step in now.agenda],
        [step.number for step in now.held],
        [[offer.step.number, offer.left] for offer in now.offers],
        _plain(now.threat) if now.threat else [],
        _plain(now.taken) if now.taken else [],
        now.drawn,
        [_plain([gift.seat, gift.to, count]) for gift, count in gifts.items()],
        [list(gifts).index(gift) for gift in now.decided],
    ]


def progress_from(plan: Plan, info: list[Any], turn: int, phase: Phase) -> Progress:
    seats, cards, later, agenda, held, offers, threat, taken, drawn, gifts, picks = info
    steps = plan.all_steps

    def threat_of(flat: list[Any]) -> Threat:
        step, card, count, sender, victim, chosen, rest = flat
        return Threat(steps[step], Card.parse(card), count, sender, victim, chosen, [steps[n] for n in rest])

    now = progress_of(dict(zip(_SEATS, seats, strict=True)))
    now.ask(turn, phase)
    now.card, now.winning_card = (card and Card.parse(card) for card in cards)
    now.agenda, now.held = ([steps[number] for number in numbers] for numbers in (agenda, held))
    now.offers = [Offer(steps[number], left) for number, left in offers]
    now.threat, now.taken = (threat_of(flat) if flat else None for flat in (threat, taken))
    decisions = tuple(
        Decision(seat, Phase.GIVE, to if isinstance(to, int) else Place(to))
        for seat, to, count in gifts
        for _ in range(count)
    )
    now.drawn, now.decided, now.pending = drawn, decisions[: len(picks)], decisions[len(picks) :]
    if isinstance(later, list):  # a server of the first release has a number here
        *values, doubt = later
        for name, value in zip(_LATER, values, strict=True):
            setattr(now, name, value)
        now.doubt = doubt and _doubt_from(plan, doubt)
    return now


def _later(now: Progress) -> list[Any] | None:
    """What the first release had no place for, and its rules no use."""
    values: list[Any] = [now.laid, now.in_set, now.lasting, now.overfull]
    if (doubt := now.doubt) is None:
        return [*values, None] if any(values) else None
    before, then = doubt.before, doubt.before.progress
    table = [cards_in(before.fitting), before.named_suit, before.named_rank, before.direction, before.skips]
    play = [doubt.cheating, doubt.move, doubt.caller, doubt.suspect, doubt.steps, doubt.offer]
    return [*values, [*play, [progress_info(then), then.turn, then.phase, *table]]]


def _doubt_from(plan: Plan, flat: list[Any]) -> Doubt:
    cheating, move, caller, suspect, steps, offer, (then, turn, phase, fitting, suit, rank, *rest) = flat
    progress = progress_from(plan, then, turn, Phase(phase))
    before = Position(
        progress, bits_of(parse_cards(fitting)), suit and Suit(suit), rank and Rank(rank), *rest
    )
    by_offer = offer and Offer(plan.all_steps[offer[0]], offer[1])
    return Doubt(
        cheating, Move.parse(move), caller, suspect, [plan.all_steps[n] for n in steps], by_offer, before
    )


def _plain(value: object) -> object:
    return msgspec.to_builtins(value, enc_hook=_unpacked)


def _unpacked(value: object) -> object:
    if isinstance(value, Record):
        return list(value.fields().values())
    return value.number if isinstance(value, Step) else str(value)
