"""The position that a function is given, and the answers that it may return.

The package `hexarena` and the protocol `python` share this file. It must therefore run on Python
3.7, import no other of ours, and need NumPy only for the attributes that are arrays.
"""

from __future__ import annotations

import functools
import itertools
import operator
import re
import warnings
from typing import TYPE_CHECKING, Any, Callable, Generic, Tuple, TypeVar

if TYPE_CHECKING:
    from numpy.typing import NDArray

Cell = Tuple[int, int]  # Row and column, from 0.
Value = TypeVar("Value")

_IS_EMPTY = bytes.maketrans(b"BW.", b"\0\0\1")
_AS_INT8 = bytes.maketrans(b"BW.", b"\1\xff\0")
_OTHER_COLOUR = bytes.maketrans(b"BW", b"WB")


class _lazy(Generic[Value]):
    """As `functools.cached_property`, which Python 3.7 lacks and which takes a lock until 3.12."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute = compute
        self.name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: Any = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


class Position:
    """A position in which a player is to move. It is the player's own, to keep or to change.

    Black moves first and joins top and bottom. A swap reflects the first stone and makes it White,
    so a player's colour never changes. An *action* is row x columns + column, and rows x columns
    is the swap.

    Attributes:
        rows, columns: The size of the board.
        colour: The mover's colour, "black" or "white".
        can_swap: Whether "swap" is legal now.
        seconds: A safe time to spend on this move. Without a clock it is at most 1.
    """

    _is_reflected = False

    def __init__(
        self, marks: bytes, columns: int, colour: str, moves: str, can_swap: bool, seconds: float
    ) -> None:
        """`marks` has B, W or . for each cell, row by row."""
        self._marks = marks
        self._moves = moves
        self.rows = len(marks) // columns
        self.columns = columns
        self.colour = colour
        self.can_swap = can_swap
        self.seconds = seconds

    def __repr__(self) -> str:
        moves = " ".join(self.moves)
        return f"<Position {self.columns}x{self.rows}, {self.colour} to move: {moves}>"

    @_lazy
    def board(self) -> list[list[str | None]]:
        """`board[row][column]` is "black", "white" or None."""
        stones = list(map({ord("B"): "black", ord("W"): "white"}.get, self._marks))
        return [stones[at:at + self.columns] for at in range(0, len(stones), self.columns)]

    @_lazy
    def moves(self) -> list[str]:
        """The game so far, as in ["c2", "swap"]."""
        names = self._moves.split()
        return list(map(_reflected_name, names)) if self._is_reflected else names

    @_lazy
    def empty_cells(self) -> list[Cell]:
        """Each as (row, column), row by row."""
        cells = _cells(self.rows, self.columns)
        return list(itertools.compress(cells, self._marks.translate(_IS_EMPTY)))

    @_lazy
    def actions(self) -> list[int]:
        """The legal actions in order, and so with any swap last."""
        return list(itertools.compress(range(len(self._marks) + 1), self._legal()))

    @property
    def to_move(self) -> int:
        """The mover's number in `array`: 1 for Black, and -1 for White."""
        return 1 if self.colour == "black" else -1

    @_lazy
    def array(self) -> NDArray[Any]:
        """The board as int8, rows x columns: 1 for Black, -1 for White and 0 for an empty cell."""
        import numpy

        stones = bytearray(self._marks.translate(_AS_INT8))
        return numpy.ndarray((self.rows, self.columns), numpy.int8, stones)

    @_lazy
    def mask(self) -> NDArray[Any]:
        """Whether each action is legal, as rows x columns + 1 truth values."""
        import numpy

        return numpy.frombuffer(bytearray(self._legal()), numpy.bool_)

    @_lazy
    def canonical(self) -> Position:
        """The position as the mover sees it: its own stones are Black's, and it joins top and
        bottom. For White the board is transposed. `back` of this view turns a move in it into the
        answer to give."""
        marks, columns = self._marks, self.columns
        is_white = self.colour == "white"
        if is_white:
            marks = b"".join([marks[x::columns] for x in range(columns)]).translate(_OTHER_COLOUR)
            columns = self.rows
        view = Position(marks, columns, "black", self._moves, self.can_swap, self.seconds)
        view._is_reflected = is_white or self._is_reflected
        return view

    def back(self, answer: Any) -> Any:
        """The answer in the real position for one in this `canonical` view. A cell becomes
        (row, column), and a win rate is kept."""
        move, win_rate = _move_and_win_rate(answer)
        read = self._read(move)
        if isinstance(read, tuple):
            move = read[::-1] if self._is_reflected else read
        elif read == "swap":
            move = read
        return move if win_rate is None else (move, win_rate)

    def action(self, move: Any) -> int:
        """The action for (row, column), a cell's name or "swap". Raises ValueError if it is none of
        these, or is off the board."""
        read = self._read(move)
        if read == "swap":
            return len(self._marks)
        if isinstance(read, str) or not (0 <= read[0] < self.rows and 0 <= read[1] < self.columns):
            raise ValueError(f"{move!r} is no move on {self.columns}x{self.rows}")
        return read[0] * self.columns + read[1]

    def move(self, action: int) -> Cell | str:
        """(row, column) or "swap" for an action. Raises ValueError if there is no such action."""
        return self._read(self.action(action))

    def best(self, scores: Any) -> int:
        """The legal action with the highest score. `scores` is a list, an array or a tensor of any
        shape, with a number for each cell. Only if it has one more may the action be the swap."""
        numbers = (scores.reshape(-1).tolist() if hasattr(scores, "reshape")
                   else _flattened(scores))
        cells = len(self._marks)
        if len(numbers) not in (cells, cells + 1):
            raise ValueError(f"there are {len(numbers)} scores, for a board of {cells} cells")
        legal = list(itertools.compress(range(len(numbers)), self._legal()))
        if any(numbers[action] != numbers[action] for action in legal):
            raise ValueError("the score of a legal move is NaN")
        return max(legal, key=numbers.__getitem__)

    def _legal(self) -> bytes:
        return self._marks.translate(_IS_EMPTY) + (b"\1" if self.can_swap else b"\0")

    def _read(self, move: Any) -> Cell | str:
        return _read_move(move, len(self._marks), self.columns)


def _read_move(move: Any, cells: int, columns: int) -> Cell | str:
    """A cell, which may be off the board, or a word, which may be no move."""
    if isinstance(move, str):
        return cell_named(move) or move.lower()
    if not isinstance(move, tuple) and _is_whole(move):
        action = operator.index(move)
        return "swap" if action == cells else divmod(action, columns)
    try:
        row, column = move
        return operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        return repr(move)


def answer_text(returned: Any, cells: int, columns: int) -> str:
    """What a function has returned, in the form that function_turn.cpp reads. It does not take the
    position, which the function may have changed."""
    move, win_rate = _move_and_win_rate(returned)
    read = _read_move(move, cells, columns)
    text = read if isinstance(read, str) else "%d,%d" % read
    if win_rate is None:
        return text
    try:
        chance = float(win_rate)
    except (TypeError, ValueError):
        return repr(returned)
    rounding = 0.001
    if not -rounding <= chance <= 1 + rounding:
        warnings.warn("A win rate must be from 0 to 1. The move is played without it.")
        return text
    return f"{text} @{min(max(chance, 0.0), 1.0):.6f}"


def _is_whole(value: Any) -> bool:
    """Tensors and arrays have `__index__` whatever they hold."""
    try:
        operator.index(value)
    except TypeError:
        return False
    return not isinstance(value, bool)


def _move_and_win_rate(answer: Any) -> tuple[Any, Any]:
    if isinstance(answer, (tuple, list)) and len(answer) == 2:
        first, second = answer
        is_cell = type(first) is type(second) is int or (_is_whole(first) and _is_whole(second))
        if not is_cell:
            return first, second
    return answer, None


def _flattened(scores: Any) -> list[Any]:
    rows = (row if isinstance(row, (list, tuple)) else [row] for row in scores)
    return list(itertools.chain.from_iterable(rows))


@functools.lru_cache(maxsize=16)
def _cells(rows: int, columns: int) -> tuple[Cell, ...]:
    return tuple(itertools.product(range(rows), range(columns)))


def cell_named(name: str) -> Cell | None:
    parts = re.fullmatch(r"([a-z]{1,2})([0-9]+)", name.lower())
    if not parts:
        return None
    column = 0
    for letter in parts[1]:
        column = 26 * column + ord(letter) - ord("a") + 1
    return int(parts[2]) - 1, column - 1


@functools.lru_cache(maxsize=None)
def _reflected_name(name: str) -> str:
    cell = cell_named(name)
    if not cell:
        return name
    laps, letter = divmod(cell[0], 26)
    return f"{chr(ord('a') + laps - 1) if laps else ''}{chr(ord('a') + letter)}{cell[1] + 1}"
