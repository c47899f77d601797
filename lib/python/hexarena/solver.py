"""Proofs of who wins a position."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from . import _core
from ._calls import Source
from ._keywords import as_options, errors_reworded, reworded
from .errors import UsageError
from .games import json_line
from .records import read
from .results import Diagram, Row


class Solution(Row):
    """The keys of `hex-analyze solve --format json`. It draws itself as a map of the moves."""

    winner: Literal["black", "white", "unknown"]
    winning_moves: list[str]
    unknown_moves: list[str]
    to_move: Literal["black", "white"]
    positions: int
    limit: Literal["time", "memory"] | None

    _diagram: Diagram

    def diagram(self) -> Diagram:
        """The board, with the winning moves marked."""
        return self._diagram

    def rows(self) -> list[dict[str, Any]]:
        """The solution as one plain dict, for `pandas.DataFrame`."""
        return [dict(self)]

    def __repr__(self) -> str:
        return repr(self._diagram)

    def _repr_svg_(self) -> str:
        return self._diagram.svg


def solve(game: Source | None = None, *, board: int | str | tuple[int, int] | None = None,
          moves: str | Sequence[str] = (), move: int | None = None,
          to_move: Literal["black", "white"] | None = None, all: bool = False, time: float = 600,
          memory: int = 2048, threads: int | None = None) -> Solution:
    """Proves who wins a position, without swap, as `hex-analyze solve` does.

    The position is the empty `board`, or `game` after `move` moves or else at its end; `moves` are
    then played from there. `game` may also be a source that holds one game.

    `winning_moves` has one winning move, or with `all` every one. After `time` seconds or `memory`
    megabytes the solver gives up: `limit` then says which, and `winner` may be "unknown".
    """
    keywords = as_options(dict(board=board, moves=moves, move=move, to_move=to_move, all=all,
                               time=time, memory=memory, threads=threads))
    line = ""
    if game is not None:
        games = read(game, board=board)
        first = next(games, None)
        if first is None or next(games, None) is not None:
            raise UsageError("solve() takes one game, and this source has "
                             + ("none" if first is None else "more; call it for each of read()"))
        line = json_line(first)
    elif board is None and keywords.get("moves", [""]) == [""]:
        raise UsageError("give a game, or `board` and perhaps `moves`")
    with errors_reworded():
        result, text, svg = _core.solve(line, keywords)
    solution = Solution(json.loads(result))
    solution._diagram = Diagram(reworded(text), svg)
    return solution
