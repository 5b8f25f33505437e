"""Plays one table's rounds. The hidden cards stay here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pesten.bots import BUILT_IN
from pesten.bots.running import allowed_move, announced, ask, knock_for_all, who_may_interrupt
from pesten.engine.chance import seeded
from pesten.engine.moves import Move
from pesten.engine.playouts.playout import deal_numbered
from pesten.engine.round import Round
from pesten.engine.views.view import View
from pesten.lab.formatting import position_of
from pesten.lab.tournaments.remote_bot import Failed, Fault, Question, RemoteBot
from pesten.lab.tournaments.schedule import Table
from pesten.rules.ruleset import Rules

STAND_IN = "longest-suit"
COSTLY = ("time", "exit", "output", "memory")
MOST_COSTLY = 3  # forfeits, after which an entry is out
KEPT_CYCLES = 3  # of which the moves are kept, to show some games
_MOST_AT_ONCE = 8  # questions, so that they and their answers fit in a pipe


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
    seats = [_Seat(seat, bot, seeded(*seed, seat, "bots").below(2**30)) for seat, bot in enumerate(remote)]
    while not game.over:
        knock_for_all(game)
        for seat in who_may_interrupt(game):
            if seats[seat].interrupts and (move := seats[seat].interruption(game.view(seat))):
                game.apply(seat, move)
                break
        else:
            game.apply(game.turn, seats[game.turn].move(game.view(game.turn)))
    for each in seats:
        each.catch_up()
    return {seat: each.failure for seat, each in enumerate(seats) if each.failure}


class _Seat:
    """A bot for one round, and the stand-in once it has failed.

    Most moves are forced, and waiting for another process costs more than a simple bot's thinking. So such a
    move is made at once, and the bot is asked for it along with its next real choice. If it then turns out
    to have failed, the stand-in would have made the same moves.
    """

    def __init__(self, seat: int, bot: RemoteBot, seed: int) -> None:
        self._seat, self._bot = seat, bot
        self._unasked: list[Question] = []
        self.failure: Failure | None = None
        try:
            bot.begin(seed)
        except Failed as failed:
            self.failure = Failure(seat, failed.fault)

    @property
    def interrupts(self) -> bool:
        return self._bot.interrupts and not self.failure

    def interruption(self, view: View) -> Move | None:
        self._unasked.append(("interrupt", view))
        return self.catch_up()

    def move(self, view: View) -> Move:
        if not self.failure:
            self._unasked.append(("choose", view))
            if len(view.legal_moves) == 1 and not view.cheats and len(self._unasked) < _MOST_AT_ONCE:
                return announced(view, view.legal_moves[0])
        return self.catch_up() or ask(BUILT_IN[STAND_IN](None), view)

    def catch_up(self) -> Move | None:
        """The answer to the last question, if it has not failed."""
        questions, self._unasked, move = self._unasked, [], None
        answers = self._bot.ask(questions) if questions else []
        for (kind, view), answer in zip(questions, answers, strict=False):
            if not isinstance(answer, Fault):
                allowed = view.interruptions if kind == "interrupt" else view.legal_moves + view.cheats
                move = allowed_move(view, answer, allowed)
                if move or (answer is None and kind == "interrupt"):
                    continue
                printed = self._bot.printed() if view is questions[-1][1] else ""
                answer = Fault("illegal", str(answer)[:100], printed=printed)
            self.failure = Failure(self._seat, answer, view.moves_made + 1, position_of(view))
            return None
        return move
