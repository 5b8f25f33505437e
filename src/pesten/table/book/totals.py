"""Each player's totals over all matches. They go by name, so they wait for whoever leaves and comes back."""

from collections.abc import Sequence

from pesten.engine.events import Cause, Drew, Event, Fired, Played
from pesten.protocol.history import Total

MOST_PLAYERS = 100  # beyond these, whoever has played least makes room


def total_of(totals: list[Total], name: str, bot: bool) -> Total:
    for total in totals:
        if (total.name.casefold(), total.bot) == (name.casefold(), bot):
            return total
    totals.append(Total(name, bot))
    return totals[-1]


def count_round(seats: Sequence[Total], winners: Sequence[int], events: Sequence[Event]) -> None:
    for seat, total in enumerate(seats):
        won = seat in winners
        total.rounds += 1
        total.rounds_won += won
        total.streak = total.streak + 1 if won else 0
        total.longest_streak = max(total.longest_streak, total.streak)

    begun, by = False, None  # a first card that acts is nobody's doing
    for event in events:
        if type(event) is Played:
            begun = True
        elif type(event) is Fired and begun:
            by = event.seat
        elif type(event) is Drew and event.cause is Cause.MISSED_KNOCK:
            seats[event.seat].knocks_forgotten += 1
        elif type(event) is Drew and event.cause is Cause.EFFECT and by is not None and by != event.seat:
            pestered, victim = seats[by].pestered, seats[event.seat].name
            pestered[victim] = pestered.get(victim, 0) + event.count


def make_room(totals: list[Total]) -> None:
    while len(totals) > MOST_PLAYERS:
        gone = totals.pop(min(range(len(totals)), key=lambda at: totals[at].rounds))
        for total in totals:
            total.pestered.pop(gone.name, None)


def best_first(totals: list[Total]) -> list[Total]:
    return sorted(totals, key=lambda total: (-total.matches_won, -total.rounds_won, total.rounds))
