"""Tournaments, records and ratings for the game of Hex."""

from . import _core
from .errors import Error, FileError, MissingFileError, UsageError, Warning
from .games import Game
from .players import Batched, batched
from .position import Position
from .ratings import RatedPlayer, Ratings, SprtResult, rate, sprt
from .records import arrays, read, write
from .results import Diagram
from .scale import Measurement, measure
from .solver import Solution, solve
from .tournaments import Fault, Standing, Tournament, play

__version__ = _core.version

__all__ = [
    "Batched",
    "Diagram",
    "Error",
    "Fault",
    "FileError",
    "Game",
    "Measurement",
    "MissingFileError",
    "Position",
    "RatedPlayer",
    "Ratings",
    "Solution",
    "SprtResult",
    "Standing",
    "Tournament",
    "UsageError",
    "Warning",
    "arrays",
    "batched",
    "measure",
    "play",
    "rate",
    "read",
    "solve",
    "sprt",
    "write",
]
