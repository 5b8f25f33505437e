"""Plays one table's rounds. The hidden cards stay here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pesten.bots import BUILT_IN
from pesten.bots.running import Bot, BotError, ask, ask_to_interrupt, knock_for_all, who_may_interrupt
from pesten.engine.chance import seeded
from pesten.engine.moves import Move
from pesten.engine.playouts.playout import deal_numbered
from pesten.engine.round import Round
from pesten.lab.formatting import position_of
from pesten.lab.tournaments.remote_bot import Failed, Fault, RemoteBot
from pesten.lab.tournaments.schedule import Table
from pesten.rules.ruleset import Rules

STAND_IN = "longest-suit"
COSTLY = ("time", "exit", "output", "memory")
MOST_COSTLY = 3  # forfeits, after which an entry is out
KEPT_CYCLES = 3  # of which the moves are kept, to show some games


@dataclass(frozen=True, slots=True)
class Failure:
    """`move` is 0, and there is no `position`, if the bot could not be made."""

    seat: int
    fault: Fault
    move: int = 0
    position: dict[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Played:
    deal: int
    seats: tuple[str, ...]
    winners: tuple[int, ...]  # without any that forfeited
    failures: tuple[Failure, ...]
    moves: str | None


def play_table(table: Table, rules: Rules, seed: int, bots: Mapping[str, list[RemoteBot]]) -> list[Played]:
    """`bots` has a process for each seat that a name has."""
    rounds: list[Played] = []
    costly: Counter[str] = Counter()
    for seats in table.seatings:
        seated = [bots[name][seats[:seat].count(name)] for seat, name in enumerate(seats)]
        game = deal_numbered(rules, len(seats), seed, table.deal)
        failures = _play(game, seated, (seed, table.deal))
        winners = tuple(seat for seat in game.winners if seat not in failures)
        kept = failures or table.cycle < KEPT_CYCLES
        moves = ",".join(f"{seat} {move}" for seat, move in game.moves) if kept else None
        rounds.append(Played(table.deal, seats, winners, tuple(failures.values()), moves))
        costly.update(seats[seat] for seat, failure in failures.items() if failure.fault.reason in COSTLY)
        if max(costly.values(), default=0) >= MOST_COSTLY:
            break  # that entry is out, so this table will not count
    return rounds


def replayed(played: Played, rules: Rules, seed: int) -> Round:
    game = deal_numbered(rules, len(played.seats), seed, played.deal)
    for made in filter(None, (played.moves or "").split(",")):
        seat, move = made.split()
        game.apply(int(seat), move)
    return game


def _play(game: Round, remote: Sequence[RemoteBot], seed: tuple[int, int]) -> dict[int, Failure]:
    failures: dict[int, Failure] = {}
    stand_in: Bot = BUILT_IN[STAND_IN](None)
    for seat, bot in enumerate(remote):
        try:
            bot.begin(seeded(*seed, seat, "bots").below(2**30))
        except Failed as failed:
            failures[seat] = Failure(seat, failed.fault)

    def answer(seat: int, interrupting: bool) -> Move | None:
        question = ask_to_interrupt if interrupting else ask
        if interrupting and (seat in failures or not remote[seat].interrupts):
            return None
        view = game.view(seat)
        if seat not in failures:
            try:
                return question(remote[seat], view)
            except Failed as failed:
                fault = failed.fault
            except BotError as error:
                fault = Fault("illegal", error.values["text"][:100], printed=remote[seat].printed())
            failures[seat] = Failure(seat, fault, view.moves_made + 1, position_of(view))
        return question(stand_in, view)

    while not game.over:
        knock_for_all(game)
        for seat, interrupting in [*[(seat, True) for seat in who_may_interrupt(game)], (game.turn, False)]:
            if move := answer(seat, interrupting):
                game.apply(seat, move)
                break
    return failures
