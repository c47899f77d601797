"""Tournaments, records and ratings for the game of Hex."""

from . import _core
from .errors import Error, FileError, MissingFileError, UsageError, Warning
from .games import Game
from .ratings import RatedPlayer, Ratings, SprtResult, rate, sprt
from .records import arrays, read, write
from .results import Diagram
from .solver import Solution, solve

__version__ = _core.version

__all__ = [
    "Diagram",
    "Error",
    "FileError",
    "Game",
    "MissingFileError",
    "RatedPlayer",
    "Ratings",
    "Solution",
    "SprtResult",
    "UsageError",
    "Warning",
    "arrays",
    "rate",
    "read",
    "solve",
    "sprt",
    "write",
]
