"""PettingZoo's check that calls come in the right order."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]


class Ordered(OrderEnforcingWrapper):  # type: ignore[misc]
    """What each step uses is passed straight on: by `__getattr__` that takes longer than the step."""

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        super().agent_iter(max_iter)  # which refuses before a reset
        return self._agents_in_turn(max_iter)

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def action_space(self, agent: str) -> Any:
        return self.env.action_spaces[agent]

    def step(self, action: int | None) -> None:
        if self._has_reset and self.env.agents:
            self._has_updated = True
            self.env.step(action)
        else:
            super().step(action)

    def _agents_in_turn(self, most: int) -> Iterator[str]:
        env = self.env
        while env.agents and most > 0:
            assert self._has_updated, "need to call step() or reset() in a loop over `agent_iter`"
            self._has_updated = False
            most -= 1
            yield env.agent_selection

    def __str__(self) -> str:
        return str(self.env)
