"""The C++ extension. Each group is one file of lib/python. Remarks are one text, one a line."""

from collections.abc import Callable
from typing import Any

from ._calls import Call
from ._keywords import Keywords
from .games import Game
from .results import Table

# module.cpp
version: str

def tools_folder() -> str: ...

# reading.cpp
class GameStream:
    def __init__(self, call: Call, /) -> None: ...
    def next_items(self) -> list[tuple[str, str, str, str]]:
        """Remarks, JSON, annotated SGF and file. The last item of all has no JSON."""

# writing.cpp
def formats_by_extension() -> dict[str, str]: ...
def write(call: Call, /) -> tuple[int, str]: ...
def arrays(call: Call, is_canonical: bool, /) -> tuple[dict[str, Any], str]: ...

# ratings.cpp
def rate(call: Call, /) -> tuple[dict[str, Any], Table, str]: ...
def sprt(call: Call, /) -> tuple[dict[str, Any], Table, str]: ...

# boards.cpp: text and SVG, after a solution's JSON
def draw(game_json: str, keywords: Keywords, /) -> tuple[str, str]: ...
def solve(game_json: str, keywords: Keywords, /) -> tuple[str, str, str]: ...

# play.cpp: the arguments of `Tournament`
def play(players: Any, keys: dict[str, Any], /) -> tuple[
    dict[str, Any], Table, list[Table], list[dict[str, Any]], Callable[[], list[Game]],
    dict[str, tuple[float, float]]]: ...

# measure.cpp
def measure(players: Any, keys: dict[str, Any], /) -> dict[str, Any]: ...
