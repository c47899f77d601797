"""The University of Manchester's Python classes. Its board is ours, and Red moves first."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import Any

from .course_root import enter_manchester_root, text_of
from .loading import find_class, import_file, provide
from .manchester_framework import MODULES
from .position import cell_named
from .seat import Seat, Turn, Unfit, cell_answer


class ManchesterSeat(Seat):
    """Takes every class from `src`, which is the entrant's own if it has one."""

    def __init__(self, agent_class: Any) -> None:
        self.agent_class = agent_class
        self.name = agent_class.__name__
        self.board_class = import_module("src.Board").Board
        self.move_class = import_module("src.Move").Move
        colours = import_module("src.Colour").Colour
        self.colours = {"black": colours.RED, "white": colours.BLUE}

    def sit(self, colour: str, size: int) -> None:
        self.agent = self.agent_class(self.colours[colour])

    def change_sides(self, colour: str) -> None:
        self.agent.colour = self.colours[colour]

    def move(self, turn: Turn) -> str:
        board = self.board_class(len(turn.rows))
        for row, column, is_black in turn.stones():
            board.set_tile_colour(row, column, self.colours["black" if is_black else "white"])
        last = self.move_class(*(cell_named(turn.moves[-1]) or (-1, -1))) if turn.moves else None
        move = self.agent.make_move(len(turn.moves) + 1, board, last)
        if not (hasattr(move, "x") and hasattr(move, "y")):
            return repr(move)
        if (move.x, move.y) != (-1, -1):
            return cell_answer((move.x, move.y))
        self.change_sides("black")
        return "swap"


def enter_by_command_file(file: Path) -> tuple[Path, str]:
    """Returns the file and the class in a line such as `agents.Group7.MyAgent MyAgent`."""
    words = text_of(file).split()
    if len(words) != 2 or not all(words[0].split(".")):
        raise Unfit('has a cmd.txt that does not read like "agents.Group7.File Class"')
    module = Path(words[0].replace(".", "/") + ".py")
    enter_manchester_root(file, [module])
    if not module.is_file():
        raise Unfit(f"has no module {words[0]}, which its cmd.txt names")
    return module.absolute(), words[1]


def load(file: Path, entry: str) -> Seat:
    if file.name == "cmd.txt":
        file, named_class = enter_by_command_file(file)
        entry = entry or named_class
    else:
        file = enter_manchester_root(file)
    provide(MODULES)
    module = import_file(file, Path.cwd())
    return ManchesterSeat(find_class(module, entry, "make_move", "AgentBase"))
