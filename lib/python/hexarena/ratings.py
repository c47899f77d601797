"""Elo ratings, and the sequential test of a match."""

from collections.abc import Mapping
from typing import Any, Literal

from . import _core
from ._calls import Call, Source
from ._keywords import errors_reworded, warn_of
from .errors import warn
from .results import Row, Tabled


class RatedPlayer(Row):
    """A line of a rating list. `low` and `high` are the ends of the 95% interval."""

    name: str
    elo: float
    low: float | None
    high: float | None
    se: float | None
    games: int
    wins: float
    group: int
    rank: int
    superiority: float | None
    bound: Literal["lower", "upper"] | None
    anchor: bool
    provisional: bool
    inactive: bool
    last_played: str | None


class Ratings(Tabled):
    """The keys of `hex-rate table --format json`. `players` has the best first."""

    players: list[RatedPlayer]
    games: int
    advantage: dict[str, Any]
    pairs: int
    repeats: int
    copies: int
    groups: int
    prior: float
    model: str
    constants: dict[str, float] | None
    unplayed: int
    approximate_errors: bool
    left_out: dict[str, int]
    misfits: list[dict[str, Any]]
    notes: list[str]

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each player, for `pandas.DataFrame`."""
        return [dict(player) for player in self.players]


class SprtResult(Tabled):
    """The keys of `hex-rate sprt --format json`."""

    tested: str
    against: str
    elo0: float
    elo1: float
    alpha: float
    beta: float
    verdict: str
    pairs: int
    lost_both: int
    split: int
    won_both: int
    llr: float
    lower: float
    upper: float
    all_pairs: int
    copies: int
    final_llr: float
    elo: float | None
    se: float | None
    low: float | None
    high: float | None
    notes: list[str]


def rate(*sources: Source, anchors: Mapping[str, float | tuple[float, float]] | None = None,
         **options: Any) -> Ratings:
    """Rates the players, with the figures of `hex-rate table`.

    A source is a path, games, a pandas frame with the columns of a CSV of results, or rows
    `(first, second, winner)`. A row's winner is a name, "first" or "second", or None.

    `anchors` fixes ratings, as in `{"mohex": 0}`, or holds one loosely by `(elo, se)`. The other
    keywords are the command's options, such as `board=11`, `model="static"` and `min_games=10`.
    The result of `play`, if it is the only source, keeps its anchors as its database would.
    """
    if anchors is None and len(sources) == 1 and not options.get("no_anchors"):
        anchors = getattr(sources[0], "anchors", None)
    with Call(sources, dict(options, anchors=anchors), takes_rows=True) as call, errors_reworded():
        json, table, remarks = _core.rate(call)
    warn_of(remarks)
    if "player" in call.keywords:
        warn("`player` kept only those players' games, so these ratings are fitted to them alone; "
             "for the ratings of the whole pool leave it out")
    return Ratings(dict(json, players=[RatedPlayer(row) for row in json["players"]]), table)


def sprt(*sources: Source, test: str | None = None, against: str | None = None,
         elo0: float | None = None, elo1: float | None = None, alpha: float | None = None,
         beta: float | None = None, **options: Any) -> SprtResult:
    """Puts a match to the sequential probability ratio test, as `hex-rate sprt` does.

    H0 is that `test` leads `against` by at most `elo0`, and H1 that it leads by at least `elo1`.
    The defaults are those of a stored test, or else the player who opened the first game, 0 and 10
    Elo, and risks of 0.05. Sources are as for `rate`. Games that are not marked as pairs are paired
    with the next in the other seats.
    """
    options.update(test=test, against=against, elo0=elo0, elo1=elo1, alpha=alpha, beta=beta)
    with Call(sources, options, takes_rows=True) as call, errors_reworded():
        json, table, remarks = _core.sprt(call)
    warn_of(remarks)
    return SprtResult(json, table)
