"""What Manchester's agents import from `src`, for entrants who have not handed that in."""

from __future__ import annotations

import enum
import logging
from dataclasses import dataclass
from typing import Any

from .seat import joins_sides


class Colour(enum.Enum):
    """Agents also call these methods through the class, with None for an empty tile."""

    RED = 0
    BLUE = 1

    def opposite(self) -> Colour | None:
        return None if self is None else Colour(1 - self.value)

    def get_char(self) -> str:
        return "0" if self is None else self.name[0]

    @staticmethod
    def from_char(letter: str) -> Colour | None:
        return {"R": Colour.RED, "B": Colour.BLUE}.get(letter.upper())


@dataclass(frozen=True)
class Move:
    _x: int = -1
    _y: int = -1

    x = property(lambda self: self._x)
    y = property(lambda self: self._y)

    def is_swap(self) -> bool:
        return (self._x, self._y) == (-1, -1)


@dataclass
class Tile:
    NEIGHBOUR_COUNT = 6
    I_DISPLACEMENTS = [-1, -1, 0, 1, 1, 0]
    J_DISPLACEMENTS = [0, 1, 1, 0, -1, -1]

    x: int
    y: int
    colour: Colour | None = None
    _visited: bool = False

    _x = property(lambda self: self.x)
    _y = property(lambda self: self.y)
    _colour = property(
        lambda self: self.colour, lambda self, colour: setattr(self, "colour", colour)
    )

    def visit(self) -> None:
        self._visited = True

    def clear_visit(self) -> None:
        self._visited = False

    def is_visited(self) -> bool:
        return self._visited


class Board:
    def __init__(self, board_size: int = 11) -> None:
        self._size = board_size
        self._tiles = [[Tile(x, y) for y in range(board_size)] for x in range(board_size)]
        self._winner: Colour | None = None

    size = property(lambda self: self._size)
    tiles = property(lambda self: self._tiles)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and str(self) == str(other)

    def __str__(self) -> str:
        return self.print_board()

    def set_tile_colour(self, x: int, y: int, colour: Colour | None) -> None:
        self._tiles[x][y].colour = colour

    def has_ended(self, colour: Colour) -> bool:
        has_won = joins_sides(
            self._size, lambda x, y: self._tiles[x][y].colour is colour, colour is Colour.BLUE
        )
        self._winner = colour if has_won else None
        return has_won

    def get_winner(self) -> Colour | None:
        return self._winner

    def clear_tiles(self) -> None:
        for row in self._tiles:
            for tile in row:
                tile.clear_visit()

    def print_board(self) -> str:
        rows = ([one.colour.name[0] if one.colour else "0" for one in row] for row in self._tiles)
        return "".join(" " * x + " ".join(row) + " \n" for x, row in enumerate(rows))


class AgentBase:
    def __init__(self, colour: Colour) -> None:
        self._colour = colour

    @property
    def colour(self) -> Colour:
        return self._colour

    @colour.setter
    def colour(self, colour: Colour) -> None:
        self._colour = colour

    def opp_colour(self) -> Colour | None:
        return self._colour.opposite()


MODULES: dict[str, dict[str, Any]] = {
    "src.AgentBase": {"AgentBase": AgentBase, "Board": Board, "Colour": Colour, "Move": Move},
    "src.Board": {"Board": Board, "Colour": Colour, "Tile": Tile},
    "src.Colour": {"Colour": Colour},
    "src.Game": {"logger": logging.getLogger("src.Game")},
    "src.Move": {"Move": Move},
    "src.Tile": {"Tile": Tile, "Colour": Colour},
}
