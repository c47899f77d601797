"""The course's environment, and the little of PettingZoo and Gymnasium that its agents touch."""

from __future__ import annotations

import copy
import importlib
import random
from typing import Any, Iterator

from .seat import joins_sides

numpy: Any = importlib.import_module("numpy")

PLAYERS = ("player_1", "player_2")


class Discrete:
    shape = ()

    def __init__(self, n: int) -> None:
        self.n = n

    def sample(self, mask: Any = None) -> int:
        return random.choice([one for one in range(self.n) if mask is None or mask[one]])

    def contains(self, action: int) -> bool:
        return 0 <= action < self.n


class Box:
    def __init__(self, low: Any, high: Any, shape: Any = None, dtype: Any = float) -> None:
        self.low, self.high, self.shape, self.dtype = low, high, shape, dtype


class SpaceDict(dict):  # type: ignore[type-arg]
    spaces = property(lambda self: self)


class AgentSelector:
    def __init__(self, agent_order: list[str]) -> None:
        self.agent_order = agent_order
        self.turns = 0

    def next(self) -> str:
        self.turns += 1
        return self.agent_order[(self.turns - 1) % len(self.agent_order)]


class OurHexGame:
    """Player 1 moves first and joins top and bottom. The last action is a swap that reflects the
    first stone. Agents may play games of their own in it. Nothing is ever drawn."""

    def __init__(
        self, board_size: int = 11, sparse_flag: bool = True, render_mode: str | None = None
    ) -> None:
        spaces = importlib.import_module("gymnasium.spaces")
        cells = board_size**2
        self.board_size = board_size
        self.sparse_flag = sparse_flag
        self.render_mode = render_mode
        rewards = (1, -1, 0) if sparse_flag else (cells // 2, -cells // 2, -1)
        self.reward_mapping = dict(zip(("WIN", "LOSE", "MOVE"), rewards))
        self.possible_agents = list(PLAYERS)
        self.all_actions = list(range(cells + 1))
        self.action_spaces = {player: spaces.Discrete(cells + 1) for player in PLAYERS}
        board = spaces.Box(0, 2, (board_size, board_size), int)
        parts = {"observation": board, "pie_rule_used": spaces.Discrete(2)}
        self.observation_spaces = {player: spaces.Dict(parts) for player in PLAYERS}
        self.reset()

    infos = property(lambda self: {player: self.generate_info(player) for player in PLAYERS})
    unwrapped = property(lambda self: self)

    def __copy__(self) -> OurHexGame:
        return copy.deepcopy(self)

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self.board = numpy.zeros((self.board_size, self.board_size), int)
        self.agents = list(PLAYERS)
        self.agent_selector = AgentSelector(list(PLAYERS))
        self.agent_selection = self.agent_selector.next()
        self.is_first = True
        self.is_pie_rule_usable = True
        self.is_pie_rule_used = False
        self.rewards = dict.fromkeys(PLAYERS, 0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.dones = dict.fromkeys(PLAYERS, False)

    def observe(self, agent: str) -> dict[str, Any]:
        return {"observation": self.board.copy(), "pie_rule_used": int(self.is_pie_rule_used)}

    def generate_info(self, agent: str) -> dict[str, Any]:
        """`direction` is 0 for player 1, as in the course's code and unlike its description."""
        may_swap = agent == "player_2" and self.is_pie_rule_usable and self.board.any()
        mask = numpy.append(self.board.ravel() == 0, may_swap).astype(numpy.int8)
        return {"direction": PLAYERS.index(agent), "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Any, int, bool, bool, dict[str, Any]]:
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.generate_info(agent),
        )

    def agent_iter(self) -> Iterator[str]:
        while self.agents:
            yield self.agent_selection

    def place_piece(self, row: int, col: int, marker: int) -> None:
        self.board[row, col] = marker

    def check_winner(self, player: int) -> bool:
        rows = self.board.tolist()
        return joins_sides(len(rows), lambda row, col: bool(rows[row][col] == player), player == 2)

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self.agents.remove(agent)
        elif action in self.all_actions and self.generate_info(agent)["action_mask"][int(action)]:
            self._play(agent, int(action))
        else:
            raise ValueError(f"the action {action} is not legal")
        self.agent_selection = self.agent_selector.next()

    def _play(self, agent: str, action: int) -> None:
        marker = PLAYERS.index(agent) + 1
        if action == self.board_size**2:
            self.board = 2 * self.board.T.copy()
            self.is_pie_rule_used = True
        else:
            self.board.flat[action] = marker
        self.is_pie_rule_usable = self.is_pie_rule_usable and marker == 1
        has_won = self.check_winner(marker)
        for player in PLAYERS:
            outcome = "MOVE" if not has_won else "WIN" if player == agent else "LOSE"
            self.rewards[player] = self.reward_mapping[outcome]
            self._cumulative_rewards[player] += self.rewards[player]
            self.terminations[player] = has_won

    def render(self) -> None:
        """A tournament has no window."""

    close = render


# Most agents import these only because the course's examples do.
LIBRARIES: dict[str, dict[str, Any]] = {
    "gymnasium.spaces": {"Box": Box, "Dict": SpaceDict, "Discrete": Discrete},
    "pettingzoo": {"AECEnv": object},
    "pettingzoo.utils": {"AECEnv": object, "agent_selector": AgentSelector},
    "pettingzoo.utils.env": {"AECEnv": object},
    "pygame": {},
}
