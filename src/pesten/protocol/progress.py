"""A turn's progress as the nested lists that released clients unpack. A Step goes by its number."""

from collections import Counter
from typing import Any

import msgspec

from pesten.cards import Card
from pesten.engine.events import Place
from pesten.engine.plan import Plan, Step
from pesten.engine.turn.progress import Decision, Offer, Phase, Progress, Record, Threat, progress_of

_SEATS = ("player", "given_turn", "chosen", "idle", "emptied")


def progress_info(now: Progress) -> list[Any]:
    gifts = Counter(now.decided + now.pending)
    info: list[Any] = msgspec.to_builtins(
        [
            [getattr(now, name) for name in _SEATS],
            (now.card, now.winning_card),
            None,
            *(now.agenda, now.held, now.offers, now.threat or (), now.taken or (), now.drawn),
            [(gift.seat, gift.to, count) for gift, count in gifts.items()],
            [*map(list(gifts).index, now.decided)],
        ],
        enc_hook=_plain,
    )
    return info


def progress_from(plan: Plan, info: list[Any], turn: int, phase: Phase) -> Progress:
    seats, cards, _, agenda, held, offers, threat, taken, drawn, gifts, picks = info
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
    return now


def _plain(value: object) -> object:
    if isinstance(value, Record):
        return list(value.fields().values())
    return value.number if isinstance(value, Step) else str(value)
