"""A round of Pesten as a PettingZoo environment. It needs the extra `env`."""

import os
from typing import Any

from pesten.errors import MissingExtra
from pesten.rulefile import load_rules
from pesten.rules.ruleset import Rules

__all__ = ["env"]

_PACKAGES = ("gymnasium", "numpy", "pettingzoo")


def env(
    rules: Rules | str | os.PathLike[str] = "standaard", players: int = 4, render_mode: str | None = None
) -> Any:
    """An AEC environment with action masks, in which an episode is one round.

    `rules` is a preset's name, a rule file's path or a `Rules`. `render_mode` is "ansi" or "human".
    """
    try:
        from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

        from pesten.env.environment import PestenEnv
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _PACKAGES:
            raise
        raise MissingExtra("lab.error.no-env") from None
    loaded = rules if isinstance(rules, Rules) else load_rules(rules)
    return OrderEnforcingWrapper(PestenEnv(loaded, players, render_mode))
