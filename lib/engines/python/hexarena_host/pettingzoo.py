"""The agents for OurHexGame, the PettingZoo environment of a course at San Jose State University.
Its board and its swap are ours, and player_1 is Black."""

from __future__ import annotations

import operator
import re
import sys
from pathlib import Path
from typing import Any

from .course_root import enter_own_folder, sources_beside
from .loading import defined_in, find_class, import_file, positional_parameters, provide
from .pettingzoo_framework import LIBRARIES, PLAYERS, OurHexGame
from .seat import Seat, Turn, cell_answer


class PettingZooSeat(Seat):
    def __init__(self, agent_class: Any) -> None:
        self.agent_class = agent_class
        self.name = agent_class.__name__

    def sit(self, colour: str, size: int) -> None:
        """Some constructors also take the player, with one of the two as their default."""
        self.env = OurHexGame(size)
        player = PLAYERS[colour == "white"]
        parameters = positional_parameters(self.agent_class)
        named = [one for one in parameters if isinstance(one.default, str)]
        seat = {one.name: player for one in named if one.default in PLAYERS}
        self.agent = self.agent_class(*([self.env] if parameters else []), **seat)

    def show(self, turn: Turn) -> None:
        """Sets the whole position, since the agent may have played on in its environment."""
        env = self.env
        env.reset()
        for row, column, is_black in turn.stones():
            env.place_piece(row, column, 1 if is_black else 2)
        env.is_pie_rule_usable = turn.can_swap or not turn.moves
        env.is_pie_rule_used = "swap" in turn.moves
        if turn.colour == "white":
            env.agent_selection = env.agent_selector.next()

    def move(self, turn: Turn) -> str:
        self.show(turn)
        returned = self.agent.select_action(*self.env.last())
        try:
            action = operator.index(returned)
        except TypeError:
            return f"the action {returned!r}"
        size = len(turn.rows)
        return "swap" if action == size**2 else cell_answer(divmod(action, size))


def load(file: Path, entry: str) -> Seat:
    provide(LIBRARIES)
    # An entrant's copy opens a window, and in older ones the swap does not reflect the stone.
    provide({"ourhexenv": {"OurHexGame": OurHexGame}}, in_any_package=True, replacing=True)
    # Groups name their files from the course's root, in which each has such a folder.
    names = map(Path, re.findall(r"\bagent_group\d+", sources_beside(file)))
    enter_own_folder(file, {name: file.parent for name in names if not name.exists()})
    sys.path.append(str(Path.cwd()))
    module = import_file(file, file.parent)
    agents = [one.__name__ for one in defined_in(module) if hasattr(one, "select_action")]
    usual = [name for name in agents if re.fullmatch(r"G\d+Agent", name)]
    entry = entry or (usual[0] if len(usual) == 1 else "")
    return PettingZooSeat(find_class(module, entry, "select_action", "Agent"))
