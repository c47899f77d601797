"""The University of Havana's players. Player 1 moves first and joins left and right, so its board
is ours transposed."""

from __future__ import annotations

import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from .loading import find_class, import_file, positional_parameters, provide
from .seat import Cell, Seat, Turn, Unfit, cell_answer, joins_sides

BOARD_MODULES = ("board", "hex_board", "base", "basic_classes")
USUAL_SECONDS = 5.0


class HexBoard:
    def __init__(self, size: int) -> None:
        self.size = size
        self.board = [[0] * size for _ in range(size)]
        self.player_positions: dict[int, set[Cell]] = {1: set(), 2: set()}

    def clone(self) -> HexBoard:
        twin = HexBoard(0)
        twin.size = self.size
        twin.board = [row.copy() for row in self.board]
        twin.player_positions = {key: set(cells) for key, cells in self.player_positions.items()}
        return twin

    def place_piece(self, row: int, col: int, player_id: int) -> bool:
        if not (0 <= row < self.size and 0 <= col < self.size) or self.board[row][col] != 0:
            return False
        self.board[row][col] = player_id
        self.player_positions.setdefault(player_id, set()).add((row, col))
        return True

    def get_possible_moves(self) -> list[Cell]:
        side = range(self.size)
        return [(row, col) for row in side for col in side if self.board[row][col] == 0]

    def check_connection(self, player_id: int) -> bool:
        return joins_sides(
            self.size, lambda row, col: self.board[row][col] == player_id, player_id == 1
        )


class Player:
    def __init__(self, player_id: int) -> None:
        self.player_id = player_id


def board_with(board_class: Any, stones: list[Cell]) -> Any:
    board = board_class(3)
    for row, column in stones:
        board.place_piece(row, column, 1)
    return board


def is_working_board(board_class: Any) -> bool:
    """The assignment gives the class with empty methods, and some hand that in."""
    try:
        return bool(len(board_with(board_class, [(0, 0)]).clone().get_possible_moves()) == 8)
    except Exception:
        return False


def require_our_neighbours(board_class: Any) -> None:
    """With offset rows, a step up and to the right joins two cells only in every other row."""
    chains = ([(1, 0), (0, 1), (0, 2)], [(2, 0), (1, 1), (1, 2)])
    if hasattr(board_class, "check_connection"):
        upper, lower = (bool(board_with(board_class, one).check_connection(1)) for one in chains)
        if upper != lower:
            raise Unfit("has a HexBoard with offset rows, which is another game than Hex")


def find_board_class(module: ModuleType) -> Any:
    """The entrant's own, if it has one, since its player may need further methods of that."""
    for place in (module, *map(sys.modules.get, BOARD_MODULES)):
        board_class = getattr(place, "HexBoard", HexBoard)
        if board_class is not HexBoard and is_working_board(board_class):
            require_our_neighbours(board_class)
            return board_class
    return HexBoard


class HavanaSeat(Seat):
    def __init__(self, player_class: Any, board_class: Any) -> None:
        self.player_class = player_class
        self.board_class = board_class
        self.name = player_class.__name__

    def sit(self, colour: str, size: int) -> None:
        self.change_sides(colour)

    def change_sides(self, colour: str) -> None:
        """There is no swap, so a new player takes over the position from the other side."""
        self.player = self.player_class(1 if colour == "black" else 2)

    def move(self, turn: Turn) -> str:
        board = self.board_class(len(turn.rows))
        for row, column, is_black in turn.stones():
            board.place_piece(column, row, 1 if is_black else 2)
        second = positional_parameters(self.player.play)[1:2]
        arguments = [second_argument(parameter, board, turn) for parameter in second]
        return cell_answer(self.player.play(board, *arguments), transposed=True)


def second_argument(parameter: inspect.Parameter, board: Any, turn: Turn) -> Any:
    """It is seconds, under various names, unless its name speaks of moves or of a depth."""
    if "moves" in parameter.name:
        return board.get_possible_moves()
    is_required = parameter.default is parameter.empty
    if any(word in parameter.name for word in ("depth", "prof")) and not is_required:
        return parameter.default
    usual = parameter.default if isinstance(parameter.default, (int, float)) else USUAL_SECONDS
    return turn.seconds if turn.has_clock else min(turn.seconds, usual)


def load(file: Path, entry: str) -> Seat:
    names = {"HexBoard": HexBoard, "Player": Player}
    provide({name: names for name in (*BOARD_MODULES, "player")})
    # A player.py that imports Player from `player` imports it from itself, so it starts with it.
    module = import_file(file, file.parent, names)
    return HavanaSeat(find_class(module, entry, "play", "Player"), find_board_class(module))
