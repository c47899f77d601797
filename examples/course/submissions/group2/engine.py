"""Fills the board at random many times, and plays the cell that it most often owned in a win."""

import random
from collections import Counter
from typing import Any

STEPS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))


def has_won(stones: "set[tuple[int, int]]", axis: int, side: int) -> bool:
    reached = [cell for cell in stones if cell[axis] == 0]
    left = stones - set(reached)
    for row, column in reached:
        near = left & {(row + down, column + right) for down, right in STEPS}
        left -= near
        reached += near
    return any(cell[axis] == side - 1 for cell in reached)


def choose_move(position: Any) -> Any:
    empty = position.empty_cells
    own = {
        (row, column)
        for row, cells in enumerate(position.board)
        for column, colour in enumerate(cells)
        if colour == position.colour
    }
    wins = Counter(empty)
    for _ in range(200):
        taken = random.sample(empty, (len(empty) + 1) // 2)
        if has_won(own | set(taken), int(position.colour == "white"), position.rows):
            wins.update(taken)
    return wins.most_common(1)[0][0]
