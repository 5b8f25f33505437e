"""The environment itself: one agent a seat, and one round an episode."""

import operator
import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from pesten.bots.running import announced, knock_for_all, who_may_interrupt
from pesten.engine.chance import seeded
from pesten.engine.events import Ending
from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.engine.turn.dealing import check_players
from pesten.engine.views.view import View
from pesten.env.actions import ACTIONS, ROWDY_ACTIONS, WAIT, action_of, move_of
from pesten.env.observing import Layout, Observer
from pesten.errors import IllegalMove, SetupError
from pesten.rules.ruleset import Rules

_MOST_DEALS = 1000


class PestenEnv(AECEnv):  # type: ignore[misc]
    """`actions` names each action, and `parts` gives the slice of each part of an observation."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "pesten_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    actions: tuple[str, ...] = ACTIONS

    def __init__(self, rules: Rules, players: int, render_mode: str | None = None) -> None:
        super().__init__()
        check_players(rules, players)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self.rules = rules
        self.render_mode = render_mode
        if rules.allows_throwing_in or rules.allows_cheating:
            self.actions = ROWDY_ACTIONS
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._layout = Layout(rules, players)
        self.parts = self._layout.parts
        self._chance = seeded(secrets.randbits(64))
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._layout.highest, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed also fixes the episodes after this one. `options` may name the "dealer"."""
        if seed is not None:
            self._chance = seeded(seed, "episodes")
        self.game = self._deal((options or {}).get("dealer"))
        self.agents = self.possible_agents.copy()
        self._observers = [Observer(self._layout, seat, len(self.agents)) for seat in self._seats.values()]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        mask = np.zeros(len(self.actions), np.int8)
        if self._to_ask:
            asked = agent == self.agent_selection
            mask[[*(action_of(view, move) for move in view.interruptions), WAIT] * asked] = 1
        else:
            mask[[action_of(view, move) for move in view.legal_moves + view.cheats]] = 1
        return {"observation": self._observers[self._seats[agent]].vector(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Raises `IllegalMove`, and changes nothing, for an action that the mask rules out."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        view = self.view(agent)
        if self._to_ask and action == WAIT:
            self._to_ask.pop(0)
            self._select()
            return
        move = (
            None if action is None or action >= len(self.actions) else move_of(view, operator.index(action))
        )
        if move is None or move.interrupts != bool(self._to_ask):
            raise IllegalMove("lab.error.no-action", action=str(action))
        self.game.apply(self._seats[agent], announced(view, move))
        self._go_on()

    def view(self, agent: str) -> View:
        """What a bot in this agent's seat would be given."""
        return self.game.view(self._seats[agent])

    def action_for(self, move: Move | str | None) -> int:
        """The number of a move by the selected agent, such as one that a bot chose. None is `wait`."""
        if move is None:
            return WAIT
        return action_of(self.view(self.agent_selection), Move.parse(str(move)))

    def render(self) -> str | None:
        """The table with all hands open, in notation."""
        if self.render_mode is None:
            return None
        game = self.game
        lines = [f"top {game.view(None).top or '-'}, stock {len(game.stock)}"]
        for seat, hand in enumerate(game.hands):
            marker = ">" if seat == game.turn and not game.over else " "
            lines.append(" ".join([marker, self.possible_agents[seat], *map(str, sorted(hand))]))
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print("\n".join(lines), end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of whatever renders."""

    def _deal(self, dealer: int | None) -> Round:
        players = len(self.possible_agents)
        # A first card that acts can end a round before anyone moves, and an episode needs a move.
        for _ in range(_MOST_DEALS):
            seed = self._chance.below(2**30) << 30 | self._chance.below(2**30)
            dealing = self._chance.below(players) if dealer is None else operator.index(dealer)
            game = Round.deal(self.rules, players, dealing, seed)
            if not game.over:
                return game
        raise SetupError("lab.error.no-moves")

    def _select(self) -> None:
        """Whoever may interrupt is asked first, one after the other."""
        self.agent_selection: str = self.possible_agents[self._to_ask[0] if self._to_ask else self.game.turn]

    def _go_on(self) -> None:
        game = self.game
        knock_for_all(game)
        self._to_ask = who_may_interrupt(game)
        self._select()
        if (result := game.result) is not None:
            cut_off, won = result.ending is Ending.TOO_LONG, len(result.winners)
            for agent, seat in self._seats.items():
                self.truncations[agent], self.terminations[agent] = cut_off, not cut_off
                if result.winner is not None:
                    self.rewards[agent] = 1.0 if seat in result.winners else -won / (game.players - won)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
