"""Tournaments between functions and programs."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from . import _core
from .games import Game
from .players import Player
from .ratings import RatedPlayer, Ratings
from .results import Row, Table


class Standing(Row):
    """A line of the standings, with the keys of `hex-tourney status --format json`."""

    rank: int | None
    name: str
    points: int
    wins: int
    losses: int
    undecided: int
    wins_against: dict[str, int]
    faults: dict[str, int]
    seconds: float
    moves: int
    swaps: int


class Fault(Row):
    """A fault that lost a game, or if `void` an attempt at a game that had no result.

    `traceback` is a function's, or the end of a program's standard error.
    """

    game: int
    player: str | None
    void: bool
    detail: str
    traceback: str


class Tournament:
    """What `play` returns. It prints as `hex-tourney run` does at its end. It iterates over its
    games, and so is a source for `rate`, `sprt`, `read`, `write` and `arrays`.

    Attributes:
        standings: The best first.
        ratings: As `rate` gives them.
        anchors: The `(elo, se)` of each anchor that has played.
        champions: Their names.
        complete: False if games are left unplayed, as after a player was suspended.
        faults: In the order of the games.
        status: All the keys of `hex-tourney status --format json`.
    """

    def __init__(self, status: dict[str, Any], rating_table: Table, tables: list[Table],
                 faults: list[dict[str, Any]], load_games: Callable[[], list[Game]],
                 anchors: dict[str, tuple[float, float]]) -> None:
        ratings = status["ratings"]
        self.status = Row(status)
        self.standings = [Standing(line) for line in status["standings"]]
        self.ratings = Ratings(dict(ratings, players=list(map(RatedPlayer, ratings["players"]))),
                               rating_table)
        self.anchors = anchors
        self.champions: list[str] = status["champions"]
        self.complete: bool = status["complete"]
        self.faults = [Fault(fault) for fault in faults]
        self._tables = [table for table in tables if table.cells or table.notes]
        self._games: list[Game] | Callable[[], list[Game]] = load_games

    @property
    def games(self) -> list[Game]:
        """Every game of the tournament in the order of its numbers, with those of earlier runs."""
        if callable(self._games):
            self._games = self._games()
        return self._games

    @property
    def players(self) -> list[RatedPlayer]:
        """Those of `ratings`."""
        return self.ratings.players

    def rows(self) -> list[dict[str, Any]]:
        """The standings with `elo`, `low` and `high`, as plain dicts for `pandas.DataFrame`."""
        rated = {player.name: player for player in self.players}
        return [dict(line, **{key: rated[line.name][key] if line.name in rated else None
                              for key in ("elo", "low", "high")}) for line in self.standings]

    def __iter__(self) -> Iterator[Game]:
        return iter(self.games)

    def __getstate__(self) -> dict[str, Any]:
        return dict(vars(self), _games=self.games)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self._tables))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self._tables)


def play(players: Mapping[str, Player] | Sequence[Player] | None = None, *,
         db: str | os.PathLike[str] | None = None, accept_changes: bool = False,
         replay_changed: bool = False, force: bool = False, progress: bool | None = None,
         **keys: Any) -> Tournament:
    """Plays a tournament, as `hex-tourney run` does.

    `players` has a player for each name: a function from a `Position` to its answer, a `batched`
    one, a command line, or a dict that is an engine's entry. The other keywords are the keys of a
    tournament file, such as `board=7`, `games=20`, `format="swiss"` and `time="1/move"`.

    With `db` the games are stored in that file, and the same call resumes the tournament. Without
    it nothing is stored. `accept_changes`, `replay_changed` and `force` are the command's flags.
    `progress` shows a count of the games on standard error; by default a terminal or a notebook
    gets one.

    Functions are called on this thread, one at a time. An exception or an illegal answer loses that
    game. Ctrl-C raises `KeyboardInterrupt`, and costs no stored game. A wrong setting, or a player
    that has changed since its stored games, raises `UsageError`.
    """
    keys.update(db=db, accept_changes=accept_changes, replay_changed=replay_changed, force=force,
                progress=progress)
    return Tournament(*_core.play(players, keys))
