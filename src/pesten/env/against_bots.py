"""One agent at a table of bots, as a Gymnasium environment."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from pesten.bots import Bot, ask, ask_to_interrupt, load_bot
from pesten.env.actions import no_such_action
from pesten.env.environment import MOST_DEALS, PestenEnv
from pesten.errors import SetupError
from pesten.rules.ruleset import Rules

Vector = NDArray[np.float32]

_AGENT = "player_0"
_FORFEIT = -1.0  # no round that is played out gives less


class AgainstBots(gymnasium.Env[Vector, SupportsIndex]):
    """`actions` names each action, and `parts` gives the slice of each part of an observation."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules, opponents: Sequence[Bot | str], render_mode: str | None = None) -> None:
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            raise TypeError(f"opponents must be a list with a bot for each other seat, not {opponents!r}")
        for given in opponents:
            if not isinstance(given, str) and (isinstance(given, type) or not hasattr(given, "choose")):
                raise TypeError(
                    f"an opponent must be a bot's name or an object with choose(view), not {given!r}"
                )
        self._table = PestenEnv(rules, len(opponents) + 1, render_mode)
        self._opponents = list(opponents)
        self._seat_bots()
        self._mask = np.zeros(len(self._table.actions), np.int8)  # empty while no round is being played
        self.render_mode = render_mode
        self.actions, self.parts = self._table.actions, self._table.parts
        self.action_space = self._table.action_spaces[_AGENT]
        self.observation_space = self._table.observation_spaces[_AGENT]["observation"]
        self.spec = EnvSpec(
            "Pesten-v0",
            f"{__name__}:{type(self).__name__}",
            nondeterministic=not all(isinstance(given, str) for given in opponents),
            kwargs={"rules": rules, "opponents": self._opponents, "render_mode": render_mode},
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """A seed also fixes later episodes and the named bots. `options` may name the "dealer"."""
        super().reset(seed=seed)
        self._mask = np.zeros_like(self._mask)
        if seed is not None:
            self._seat_bots()
        # An episode needs a decision, so a round that the bots finish among themselves does not count.
        for attempt in range(MOST_DEALS):
            self._table.reset(None if attempt else seed, options)
            self._let_bots_play()
            if not self._table.game.over:
                return self._observe()
        raise SetupError("lab.error.no-moves")

    def step(self, action: SupportsIndex) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out forfeits the round."""
        table, mask = self._table, self._mask
        if not mask.any():
            raise gymnasium.error.ResetNeeded("no round is being played: call reset() first")
        if not hasattr(action, "__index__"):
            raise TypeError(f"an action must be a whole number, not {action!r}")
        if not 0 <= (number := operator.index(action)) < len(mask):
            raise no_such_action(action)
        self._mask = np.zeros_like(mask)  # which it stays if a bot fails
        if not mask[number]:
            info = {"action_mask": self._mask.copy(), "illegal_action": True}
            return table.observe(_AGENT)["observation"], _FORFEIT, True, False, info
        table.step(number)
        self._let_bots_play()
        vector, info = self._observe()
        return vector, table.rewards[_AGENT], table.terminations[_AGENT], table.truncations[_AGENT], info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, under the name that sb3-contrib looks for."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return self._table.render()

    def _seat_bots(self) -> None:
        self._bots = {
            agent: load_bot(given, int(self.np_random.integers(2**62))) if isinstance(given, str) else given
            for agent, given in zip(self._table.possible_agents[1:], self._opponents, strict=True)
        }

    def _let_bots_play(self) -> None:
        table = self._table
        while (agent := table.agent_selection) != _AGENT and not table.game.over:
            question = ask_to_interrupt if table.interrupting else ask
            table.step(table.action_for(question(self._bots[agent], table.view(agent))))

    def _observe(self) -> tuple[Vector, dict[str, Any]]:
        seen = self._table.observe(_AGENT)
        self._mask = seen["action_mask"]
        return seen["observation"], {"action_mask": seen["action_mask"].copy()}
