"""What a bot is, and what whoever runs one does for it."""

from collections.abc import Sequence
from typing import Protocol

from pesten.engine.moves import KNOCK, Move, MoveKind
from pesten.engine.round import Round
from pesten.engine.views.view import View
from pesten.errors import PestenError


class Bot(Protocol):
    """Any class with this method. It needs no memory, since the view holds the round's history."""

    def choose(self, view: View) -> Move | str:
        """One of `view.legal_moves`, or its notation."""


class BotError(PestenError):
    """A bot that cannot be loaded, or that chose something which is not a legal move."""


def ask(bot: Bot, view: View) -> Move:
    """The bot's move, checked."""
    choice = bot.choose(view)
    try:
        move = Move.parse(str(choice)).without_knock()
    except PestenError:
        move = None
    if move is None or move not in view.legal_moves:
        legal = " ".join(map(str, view.legal_moves))
        raise BotError("bots.illegal", bot=type(bot).__name__, text=str(choice), legal=legal)
    return announced(view, move)


def announced(view: View, move: Move) -> Move:
    """The move with a knock, if it is the last card and the rules want that announced."""
    last_card = move.kind is MoveKind.PLAY and len(view.hand) == 1
    return move.with_knock() if last_card and view.rules.knock_going_out else move


def knock_for_all(game: Round) -> None:
    for seat in range(game.players):
        if game.owes_knock(seat):
            game.apply(seat, KNOCK)


def play_round(game: Round, bots: Sequence[Bot]) -> int | None:
    """Lets one bot a seat finish the round, knocking for them, and returns the winner."""
    if len(bots) != game.players:
        raise BotError("bots.count", bots=len(bots), players=game.players)
    while not game.over:
        knock_for_all(game)
        game.apply(game.turn, ask(bots[game.turn], game.view(game.turn)))
    return game.winner
