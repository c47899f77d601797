"""Our own form: a function that is given the position and returns a move."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .loading import find_function, import_file
from .position import Position, answer_text
from .seat import Seat, Turn


class FunctionSeat(Seat):
    def __init__(self, function: Any) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "")

    def move(self, turn: Turn) -> str:
        marks, columns = "".join(turn.rows).encode(), len(turn.rows[0])
        moves = " ".join(turn.moves)
        position = Position(marks, columns, turn.colour, moves, turn.can_swap, turn.seconds)
        return answer_text(self.function(position), len(marks), columns)


def load(file: Path, entry: str) -> Seat:
    root = file.parent
    if b"\nfrom ." in b"\n" + file.read_bytes():  # Relative imports need the package.
        root = root.parent
        while (root / "__init__.py").exists():
            root = root.parent
    return FunctionSeat(find_function(import_file(file, root), entry, ["choose_move"]))
