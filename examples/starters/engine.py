"""A Hex engine to start from. Try it with: hex-tourney check --protocol python engine.py"""

import random
from typing import Any


def choose_move(position: Any) -> "tuple[int, int] | str":
    """Returns a (row, column), counted from 0, or "swap".

    position.board[row][column] is "black", "white" or None. Black joins top and bottom, and White
    left and right. position.colour is yours.
    """
    if position.can_swap:
        return "swap"

    def distance_from_middle_line(cell: "tuple[int, int]") -> int:
        row, column = cell
        if position.colour == "black":
            return int(abs(column - position.columns // 2))
        return int(abs(row - position.rows // 2))

    cells: "list[tuple[int, int]]" = position.empty_cells
    random.shuffle(cells)
    return min(cells, key=distance_from_middle_line)
