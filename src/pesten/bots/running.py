"""What a bot is, and what whoever runs one does for it."""

from collections.abc import Sequence
from typing import Protocol

from pesten.engine.moves import KNOCK, Move
from pesten.engine.round import Round
from pesten.engine.views.view import View
from pesten.errors import PestenError


class Bot(Protocol):
    """Any class with this method. It needs no memory, since the view holds the round's history.

    To throw in or challenge, it also has `interrupt(view)`, which gives one of `view.interruptions` or None.
    """

    def choose(self, view: View) -> Move | str:
        """One of `view.legal_moves` or `view.cheats`, or its notation."""


class BotError(PestenError):
    """A bot that cannot be loaded, or that chose something which is not a legal move."""


def ask(bot: Bot, view: View) -> Move:
    """The bot's move, checked."""
    return _checked(bot, view, bot.choose(view), view.legal_moves + view.cheats)


def ask_to_interrupt(bot: Bot, view: View) -> Move | None:
    interrupt = getattr(bot, "interrupt", None)
    choice = interrupt(view) if interrupt and view.interruptions else None
    return None if choice is None else _checked(bot, view, choice, view.interruptions)


def _checked(bot: Bot, view: View, choice: Move | str, allowed: tuple[Move, ...]) -> Move:
    move = allowed_move(view, choice, allowed)
    if move is None:
        legal = " ".join(map(str, allowed))
        raise BotError("bots.illegal", bot=type(bot).__name__, text=str(choice), legal=legal)
    return move


def allowed_move(view: View, choice: object, allowed: tuple[Move, ...]) -> Move | None:
    """The move that a bot means by its choice, or None if that is not one of these."""
    try:
        move = Move.parse(str(choice)).without_knock()
    except PestenError:
        return None
    return announced(view, move) if move in allowed else None


def announced(view: View, move: Move) -> Move:
    """The move with a knock, if it is the last card and the rules want that announced."""
    last_card = move.lays and len(view.hand) == 1
    return move.with_knock() if last_card and view.rules.knock_going_out else move


def knock_for_all(game: Round) -> None:
    for seat in range(game.players):
        if game.owes_knock(seat):
            game.apply(seat, KNOCK)


def who_may_interrupt(game: Round) -> list[int]:
    """In an order that favours no seat: it begins one further at each move."""
    if not game.can_be_interrupted:
        return []
    first = game.turn + len(game.moves)
    seats = [(first + distance) % game.players for distance in range(game.players)]
    return [seat for seat in seats if game.interruptions(seat)]


def next_move(game: Round, bots: Sequence[Bot]) -> tuple[int, Move]:
    """Of the first bot that interrupts, or else of the one on turn."""
    knock_for_all(game)
    for seat in who_may_interrupt(game):
        if move := ask_to_interrupt(bots[seat], game.view(seat)):
            return seat, move
    return game.turn, ask(bots[game.turn], game.view(game.turn))


def play_round(game: Round, bots: Sequence[Bot]) -> int | None:
    """Lets one bot a seat finish the round, knocking for them, and returns the winner."""
    if len(bots) != game.players:
        raise BotError("bots.count", bots=len(bots), players=game.players)
    while not game.over:
        game.apply(*next_move(game, bots))
    return game.winner
