"""The functions of FH Technikum Wien. Player 1 moves first and joins left and right, so its board
is ours transposed."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from .course_root import root_above
from .loading import find_function, import_file, positional_parameters, provide
from .seat import Cell, Seat, Turn, cell_answer, joins_sides, neighbours

ENGINE_MODULES = ("fhtw_hex.hex_engine", "hex_engine")


class hexPosition:
    """What agents import to play games of their own while they search."""

    def __init__(self, size: int = 7) -> None:
        self.size = size
        self.reset()

    def reset(self) -> None:
        self.board = [[0] * self.size for _ in range(self.size)]
        self.player = 1
        self.winner = 0
        self.history: list[list[list[int]]] = []

    def get_action_space(self, recode_black_as_white: bool = False) -> list[Cell]:
        cells = empty_cells(self.board)
        return list(map(self.recode_coordinates, cells)) if recode_black_as_white else cells

    def move(self, coordinates: Cell) -> None:
        row, column = coordinates
        assert self.winner == 0 and self.board[row][column] == 0, "the move is not legal"
        self.board[row][column] = self.player
        self.player = -self.player
        self.evaluate()
        self.history.append([list(cells) for cells in self.board])

    moove = move

    def evaluate(self, verbose: bool = False) -> None:
        for player in (1, -1):
            if joins_sides(self.size, lambda row, col: self.board[row][col] == player, player == 1):
                self.winner = player

    def recode_coordinates(self, coordinates: Cell) -> Cell:
        """The reflection in the short diagonal, which exchanges the players' sides."""
        return self.size - 1 - coordinates[1], self.size - 1 - coordinates[0]

    def recode_black_as_white(self, *_: object, **__: object) -> list[list[int]]:
        backwards = range(self.size - 1, -1, -1)
        return [[-self.board[row][column] for row in backwards] for column in backwards]

    def coordinate_to_scalar(self, coordinates: Cell) -> int:
        return coordinates[0] * self.size + coordinates[1]

    def scalar_to_coordinates(self, scalar: int) -> Cell:
        return divmod(scalar, self.size)

    def _get_adjacent(self, coordinates: Cell) -> list[Cell]:
        return neighbours(coordinates[0], coordinates[1], self.size)


def empty_cells(board: list[list[int]]) -> list[Cell]:
    side = range(len(board))
    return [(row, column) for row in side for column in side if board[row][column] == 0]


class ViennaSeat(Seat):
    def __init__(self, function: Any) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "")
        # An older engine passes its whole position, with 2 for the second player.
        self.takes_position = len(positional_parameters(function)) == 1

    def move(self, turn: Turn) -> str:
        size = len(turn.rows)
        second = 2 if self.takes_position else -1
        board = [[0] * size for _ in range(size)]
        for row, column, is_black in turn.stones():
            board[column][row] = 1 if is_black else second
        if not self.takes_position:
            return cell_answer(self.function(board, empty_cells(board)), transposed=True)
        engines = [sys.modules[name] for name in ENGINE_MODULES if name in sys.modules]
        position = (engines[0].hexPosition if engines else hexPosition)(size)
        position.board = board
        position.player = 1 if turn.colour == "black" else second
        return cell_answer(self.function(position), transposed=True)


def load(file: Path, entry: str) -> Seat:
    provide({name: {"hexPosition": hexPosition} for name in ENGINE_MODULES})
    # Submissions import their own files as `submission.x` as well as `fhtw_hex.submission.x`.
    sys.path.append(str(file.parent.parent))
    module = import_file(file, root_above(file, "fhtw_hex"))
    return ViennaSeat(find_function(module, entry, ["agent", "machine"]))
