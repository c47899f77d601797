"""The forms that a player may have."""

import functools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .position import Position


class Batched:
    """A player that `batched` has made. Calling it calls its function."""

    def __init__(self, function: Callable[[list[Position]], Iterable[Any]]) -> None:
        if not callable(function):
            raise TypeError(f"batched() takes a function, not {type(function).__name__}")
        functools.update_wrapper(self, function, updated=())
        self.function: Callable[..., Iterable[Any]] = function

    def __call__(self, positions: list[Position], **values: Any) -> Iterable[Any]:
        return self.function(positions, **values)

    def __get__(self, instance: Any, owner: Any = None) -> "Batched":
        """Lets `batched` decorate a method."""
        bind = getattr(self.function, "__get__", None)
        return Batched(bind(instance, owner)) if bind else self


Player = (Callable[..., Any] | Batched | str | os.PathLike[str] | Sequence[str]
          | Mapping[str, Any])


def batched(function: Callable[..., Iterable[Any]]) -> Batched:
    """Makes a player of a function that takes a list of positions and returns an answer for each.

    `play` then holds 64 games at once, or 16 if a player is a command, unless `concurrency` is
    given. The function gets all the positions in which it is to move in one call. Each game's clock
    is charged an equal share of that call, and nothing for waiting.
    """
    return function if isinstance(function, Batched) else Batched(function)
