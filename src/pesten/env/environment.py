"""The environment itself: one agent a seat, and one round an episode."""

import operator
import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from pesten.bots.running import knock_for_all, who_may_interrupt
from pesten.engine.chance import seeded
from pesten.engine.events import Ending
from pesten.engine.moves import Move
from pesten.engine.round import Round
from pesten.engine.turn.dealing import check_players
from pesten.engine.views.vectors import Vectors
from pesten.engine.views.view import View
from pesten.env.actions import WAIT, no_such_action, numbering
from pesten.env.observing import layout_for
from pesten.env.spaces import Actions
from pesten.errors import SetupError
from pesten.rules.ruleset import Rules

MOST_DEALS = 1000
_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)


class PestenEnv(AECEnv):  # type: ignore[misc]
    """`actions` names each action, and `parts` gives the slice of each part of an observation."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "pesten_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    agent_selection: str

    def __init__(self, rules: Rules, players: int, render_mode: str | None = None) -> None:
        super().__init__()
        check_players(rules, players)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self.rules = rules
        self.render_mode = render_mode
        self._numberings = [numbering(rules, players, turn) for turn in range(players)]
        self.actions = self._numberings[0].names
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        layout = layout_for(rules, players)
        self.parts = dict(layout.parts)
        self._chance = seeded(secrets.randbits(64))
        self.action_spaces = {agent: Actions(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, layout.highest, dtype=np.float32),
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
        self._vectors = Vectors(self.game)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, game = self._seats[agent], self.game
        mask = bytearray(len(self.actions))
        if agent == self.agent_selection:
            numbers = self._numbering.numbers
            if self._to_ask:
                allowed = game.interruptions(seat)
                mask[WAIT] = 1
            else:
                allowed = game.legal_moves(seat)
                if len(mask) > WAIT:
                    allowed += game.cheats(seat)
            for move in allowed:
                mask[numbers[move]] = 1
        return {
            "observation": np.frombuffer(self._vectors.of(seat), _FLOAT32),
            "action_mask": np.frombuffer(mask, _INT8),
        }

    def step(self, action: int | None) -> None:
        """Raises `IllegalMove`, and changes nothing, for an action that the mask rules out."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat, move = self._seats[agent], self._numbering.move_for(action)
        if (move is None or move.interrupts) != bool(self._to_ask):
            raise no_such_action(action)
        if move is None:
            del self._to_ask[0]
            self.agent_selection = self.possible_agents[self._to_ask[0] if self._to_ask else self.game.turn]
            return
        if self.rules.knock_going_out and move.lays and len(self.game.hands[seat]) == 1:
            move = move.with_knock()
        self.game.apply(seat, move)
        self._go_on()

    @property
    def interrupting(self) -> bool:
        """Whether the selected agent is asked if it wants to interrupt, and not for a move of its turn."""
        return bool(self._to_ask)

    def view(self, agent: str) -> View:
        """What a bot in this agent's seat would be given."""
        return self.game.view(self._seats[agent])

    def action_for(self, move: Move | str | None) -> int:
        """The number of a move by the selected agent, such as one that a bot chose. None is `wait`."""
        return self._numbering.action_for(move)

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
        for _ in range(MOST_DEALS):
            seed = self._chance.below(2**30) << 30 | self._chance.below(2**30)
            dealing = self._chance.below(players) if dealer is None else operator.index(dealer)
            game = Round.deal(self.rules, players, dealing, seed)
            if not game.over:
                return game
        raise SetupError("lab.error.no-moves")

    def _go_on(self) -> None:
        """Selects the next agent. Whoever may interrupt is asked first, one after the other."""
        game = self.game
        state = game._state  # a look at it spares most steps the three calls below
        if state.owing:
            knock_for_all(game)
        self._to_ask = who_may_interrupt(game) if state.plan.is_rowdy else []
        turn = state.progress.turn
        self._numbering = self._numberings[turn]
        self.agent_selection = self.possible_agents[self._to_ask[0] if self._to_ask else turn]
        if state.ending is not None:
            self._end(cut_off=state.ending is Ending.TOO_LONG)
        if self.render_mode == "human":
            self.render()

    def _end(self, cut_off: bool) -> None:
        winners = self.game.winners
        for agent, seat in self._seats.items():
            self.truncations[agent], self.terminations[agent] = cut_off, not cut_off
            if winners:
                self.rewards[agent] = (
                    1.0 if seat in winners else -len(winners) / (len(self._seats) - len(winners))
                )
        self._accumulate_rewards()
