"""What the module of each protocol gives `serve`, from its function `load(file, entry)`."""

from __future__ import annotations

import abc
import operator
from typing import Any, Callable, Iterator, NamedTuple, Tuple

Cell = Tuple[int, int]  # Row and column, from 0.


class Unfit(Exception):
    """The agent cannot play. The message follows its name."""


class Turn(NamedTuple):
    """A position on our board, where Black moves first and joins top and bottom."""

    colour: str  # "black" or "white"
    rows: list[str]  # Of "B", "W" and "."
    moves: list[str]  # Names such as "c2", or "swap"
    can_swap: bool
    seconds: float  # A safe time for this move
    has_clock: bool  # Otherwise `seconds` only keeps it within the limit on one move

    def stones(self) -> Iterator[tuple[int, int, bool]]:
        """The row and column of each stone, and whether it is Black's."""
        for row, marks in enumerate(self.rows):
            for column, mark in enumerate(marks):
                if mark != ".":
                    yield row, column, mark == "B"


class Seat(abc.ABC):
    """An agent, as the referee sees it."""

    name: str

    def sit(self, colour: str, size: int) -> None:
        """Called before its first move of a game, off the clock. `size` is the number of rows."""

    def change_sides(self, colour: str) -> None:
        """Called when the opponent has swapped, off the clock."""

    @abc.abstractmethod
    def move(self, turn: Turn) -> str:
        """Returns "ROW,COLUMN" on our board, "swap" or "resign". Any other text is no move."""


def cell_answer(returned: Any, transposed: bool = False) -> str:
    """The answer for a pair of whole numbers, which may be NumPy's."""
    try:
        row, column = map(operator.index, returned)
    except (TypeError, ValueError):
        return repr(returned)
    return f"{column},{row}" if transposed else f"{row},{column}"


def joins_sides(size: int, is_own: Callable[[int, int], bool], left_to_right: bool) -> bool:
    """Whether a player's stones join top and bottom, or else left and right."""
    reached = {(index, 0) if left_to_right else (0, index) for index in range(size)}
    waiting = [cell for cell in reached if is_own(*cell)]
    while waiting:
        row, column = waiting.pop()
        if (column if left_to_right else row) == size - 1:
            return True
        for cell in neighbours(row, column, size):
            if cell not in reached and is_own(*cell):
                reached.add(cell)
                waiting.append(cell)
    return False


def neighbours(row: int, column: int, size: int) -> list[Cell]:
    steps = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, -1))
    cells = ((row + down, column + right) for down, right in steps)
    return [cell for cell in cells if 0 <= min(cell) and max(cell) < size]
