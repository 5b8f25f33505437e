"""Players who are dealt fewer cards."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class HeadStart:
    """How many cards fewer, by a player's name. Where players have none, "seat 0" is the first."""

    fewer: tuple[tuple[str, int], ...] = ()

    def of(self, *names: str) -> int:
        folded = [name.casefold() for name in names]
        return max([cards for name, cards in self.fewer if name.casefold() in folded], default=0)

    def given(self, name: str, cards: int) -> "HeadStart":
        """With that player's changed. 0 takes it away."""
        others = [entry for entry in self.fewer if entry[0].casefold() != name.casefold()]
        return HeadStart(tuple(sorted([*others, (name, cards)] if cards else others)))

    def hand_sizes(self, usual: int, players: int, names: Sequence[str] = ()) -> list[int]:
        """For each seat. Everyone gets at least one card."""
        return [max(usual - self.of(f"seat {seat}", *names[seat : seat + 1]), 1) for seat in range(players)]


NO_HEAD_START = HeadStart()
