"""Pesten for reinforcement learning: environments to train in, and the way from a policy to a bot.

It needs the extra `env`, which is imported at first use.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, SupportsIndex

from pesten.bots import Bot
from pesten.engine.moves import Move
from pesten.engine.views.view import View
from pesten.env.actions import Numbering, numbering
from pesten.errors import MissingExtra
from pesten.rulefile import load_rules
from pesten.rules.ruleset import Rules

__all__ = ["action_for", "env", "gym_env", "move_for", "observe"]

_PACKAGES = ("gymnasium", "numpy", "pettingzoo")


def env(
    rules: Rules | str | os.PathLike[str] = "standaard", players: int = 4, render_mode: str | None = None
) -> Any:
    """An AEC environment with action masks, in which an episode is one round.

    `rules` is a preset's name, a rule file's path or a `Rules`. `render_mode` is "ansi" or "human".
    """
    with _extra():
        from pesten.env.environment import PestenEnv
        from pesten.env.ordering import Ordered
    return Ordered(PestenEnv(_loaded(rules), players, render_mode))


def gym_env(
    rules: Rules | str | os.PathLike[str] = "standaard",
    opponents: Sequence[Bot | str] = ("normal", "normal", "normal"),
    render_mode: str | None = None,
) -> Any:
    """A Gymnasium environment with action masks, for one agent in seat 0.

    `opponents` has a bot for each other seat, clockwise: an object, or a name for `pesten.load_bot`.
    """
    with _extra():
        from pesten.env.against_bots import AgainstBots
    return AgainstBots(_loaded(rules), opponents, render_mode)


def observe(view: View, interrupting: bool = False) -> dict[str, Any]:
    """The `observation` and the `action_mask` that an environment gives the agent who has this view.

    With `interrupting`, the mask is that of a chance to throw in or challenge, and not of a turn.
    """
    with _extra():
        from pesten.env.observing import mask_of, vector_of
    _checked(view)
    if view.seat is None:
        raise ValueError("a spectator has no observation: give the view of a seat")
    return {"observation": vector_of(view, view.seat), "action_mask": mask_of(view, interrupting)}


def move_for(view: View, action: SupportsIndex) -> Move | None:
    """The move that an action stands for, legal or not. `wait` gives None, as a bot's `interrupt` wants."""
    return _numbering_for(view).move_for(action)


def action_for(view: View, move: Move | str | None) -> int:
    """The reverse of `move_for`."""
    return _numbering_for(view).action_for(move)


def _numbering_for(view: View) -> Numbering:
    return numbering(_checked(view).rules, view.players, view.turn)


def _checked(view: View) -> View:
    if not isinstance(view, View):
        raise TypeError(f"view must be what a bot is given, or come from Round.view, not be {view!r}")
    return view


def _loaded(rules: Rules | str | os.PathLike[str]) -> Rules:
    return rules if isinstance(rules, Rules) else load_rules(rules)


@contextmanager
def _extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _PACKAGES:
            raise
        raise MissingExtra("lab.error.no-env") from None
