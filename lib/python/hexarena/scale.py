"""The reference scale."""

import os
from collections.abc import Mapping
from typing import Any, Literal

from . import _core
from .players import Player
from .results import Row


class Measurement(Row):
    """The keys of `hex-tourney measure --format json`. It prints as the line to cite.

    `low` and `high` are the ends of the 95% interval. Beyond the top rung `bound` is "lower", and
    `high` is None. After losing every game it is "upper", and `low` is None.
    """

    name: str
    elo: float
    low: float | None
    high: float | None
    bound: Literal["lower", "upper"] | None
    games: int
    faults: int
    scale: str
    board: int
    scale_rules: bool
    citation: str

    def rows(self) -> list[dict[str, Any]]:
        """The result as a plain dict, for `pandas.DataFrame`."""
        return [dict(self)]

    def __repr__(self) -> str:
        return self.citation


def measure(player: Player, board: int = 11, *, name: str | None = None, games: int | None = None,
            time: str | float | None = None, seed: int | None = None,
            concurrency: int | None = None, db: str | os.PathLike[str] | None = None,
            progress: bool | None = None) -> Measurement:
    """Places a player on the reference scale, as `hex-tourney measure` does.

    The player and the keywords are as for `play`. `board` is 5, 7, 9, 11 or 13, and `games` is 200
    by default. The scale has no swap, so the player needs no code for one. Raises `Error` if the
    player fails so often that games are left unplayed.
    """
    keys = dict(board=board, games=games, time=time, seed=seed, concurrency=concurrency, db=db,
                progress=progress)
    if name is None and isinstance(player, Mapping):
        name = player.get("name", "player")
    # A tournament needs two players until the rungs take the second one's place.
    rung = {"rung": 0}
    players = [player, rung] if name is None else {name: player, "rung 0": rung}
    return Measurement(_core.measure(
        players, {key: value for key, value in keys.items() if value is not None}))
