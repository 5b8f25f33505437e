"""Ways of choosing that are quick enough for a playout. Each looks only at the hand on turn."""

from __future__ import annotations

from typing import Final

from pesten.engine.chance import Seeded
from pesten.engine.moves import Move
from pesten.engine.state import State


class Policy:
    """Any legal move, with equal chances. Other policies derive from it."""

    def choose(self, state: State, legal: list[Move], chance: Seeded) -> Move:
        """Only asked when there is more than one legal move."""
        return legal[chance.below(len(legal))]


FAST_POLICIES: Final[dict[str, Policy]] = {"random": Policy()}
