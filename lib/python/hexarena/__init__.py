"""Tournaments, records and ratings for the game of Hex."""

from . import _core
from .errors import Error, FileError, MissingFileError, UsageError, Warning

__version__ = _core.version

__all__ = [
    "Error",
    "FileError",
    "MissingFileError",
    "UsageError",
    "Warning",
]
