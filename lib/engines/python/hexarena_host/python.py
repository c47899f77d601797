"""Our own form: a function that is given the position and returns a move."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .loading import find_function, import_file
from .seat import Cell, Seat, Turn, cell_answer, cell_named


class Position:
    """docs/protocols.md describes each attribute."""

    def __init__(self, turn: Turn) -> None:
        stones = {"B": "black", "W": "white"}
        self.board = [[stones.get(mark) for mark in marks] for marks in turn.rows]
        self.rows = len(self.board)
        self.columns = len(self.board[0])
        self.colour = turn.colour
        self.moves = turn.moves
        self.can_swap = turn.can_swap
        self.seconds = turn.seconds if turn.has_clock else min(turn.seconds, 1.0)
        self.empty_cells: list[Cell] = [
            (row, column)
            for row, marks in enumerate(turn.rows)
            for column, mark in enumerate(marks)
            if mark == "."
        ]


class FunctionSeat(Seat):
    def __init__(self, function: Any) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "")

    def move(self, turn: Turn) -> str:
        returned = self.function(Position(turn))
        if not isinstance(returned, str):
            return cell_answer(returned)
        cell = cell_named(returned)
        return cell_answer(cell) if cell else returned.lower()


def load(file: Path, entry: str) -> Seat:
    return FunctionSeat(find_function(import_file(file, file.parent), entry, ["choose_move"]))
