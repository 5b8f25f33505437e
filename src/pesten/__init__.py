"""Pesten, the Dutch card game, with your own house rules.

>>> import pesten
>>> game = pesten.Round.deal(pesten.load_rules("standaard"), players=4, seed=1)
>>> events = game.apply(game.turn, game.legal_moves(game.turn)[0])
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pesten.errors import (
    IllegalMove,
    MalformedMove,
    NotationError,
    PestenError,
    RecordError,
    RulesError,
    SetupError,
)

if TYPE_CHECKING:
    from pesten import bots, env, lab
    from pesten.bots import Bot, BotError, load_bot, play_round
    from pesten.cards import Card, Rank, Suit
    from pesten.engine import events
    from pesten.engine.match import Match
    from pesten.engine.moves import Move, MoveKind
    from pesten.engine.round import Round
    from pesten.engine.turn.progress import Phase
    from pesten.engine.views.view import View
    from pesten.record import read_record, write_record
    from pesten.rulefile import export_rules, load_rules, parse_rules
    from pesten.rules.ruleset import Rules

__version__ = "0.1.0"

__all__ = [
    "Bot",
    "BotError",
    "Card",
    "IllegalMove",
    "MalformedMove",
    "Match",
    "Move",
    "MoveKind",
    "NotationError",
    "PestenError",
    "Phase",
    "Rank",
    "RecordError",
    "Round",
    "Rules",
    "RulesError",
    "SetupError",
    "Suit",
    "View",
    "bots",
    "env",
    "events",
    "export_rules",
    "lab",
    "load_bot",
    "load_rules",
    "parse_rules",
    "play_round",
    "read_record",
    "write_record",
]

# Imported on first use, so that `pesten --help` does not wait for the engine.
_HOMES = {
    "bots": ("Bot", "BotError", "load_bot", "play_round"),
    "cards": ("Card", "Rank", "Suit"),
    "engine.match": ("Match",),
    "engine.moves": ("Move", "MoveKind"),
    "engine.round": ("Round",),
    "engine.turn.progress": ("Phase",),
    "engine.views.view": ("View",),
    "record": ("read_record", "write_record"),
    "rulefile": ("export_rules", "load_rules", "parse_rules"),
    "rules.ruleset": ("Rules",),
}

if not TYPE_CHECKING:  # or a type checker would accept every misspelt name

    def __getattr__(name: str) -> Any:
        if name == "events":
            return import_module("pesten.engine.events")
        if name in ("bots", "env", "lab"):
            return import_module(f"pesten.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"pesten.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pesten' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


def _explain(error: PestenError, lang: str | None) -> str:
    from pesten.language.errors import explain

    return explain(error, lang)


PestenError.wording = _explain
