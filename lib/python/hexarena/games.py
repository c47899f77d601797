"""A recorded game."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from . import _core
from ._keywords import as_options, errors_reworded, plain
from .errors import UsageError
from .results import Diagram, Row, as_html


class Game(Row):
    """A game with the keys of `hex-record convert --to jsonl --metadata`, also as attributes.

    It is in piece-swap form: `first` opens, plays Black and joins top and bottom. A key that the
    game lacks is None as an attribute, except that `swap` is True.
    """

    columns: int
    rows: int
    first: str
    second: str
    moves: list[str]
    winner: Literal["first", "second"] | None
    reason: str | None
    variant: str | None
    setup: dict[str, Any] | None
    event: str | None
    round: str | None
    date: str | None
    name: str | None
    pair: str | None
    opening_length: int | None
    game_id: str | None
    first_program: str | None
    second_program: str | None
    clocks: str | None
    sprt: str | None
    tuning: bool | None
    void: bool | None
    source_file: str | None
    source_game: int | None
    seconds: list[float] | None
    evaluations: list[float | None] | None
    visits: list[int | None] | None
    lines: list[list[str] | None] | None

    _source: str | None = None
    _sgf = ""  # its text, if that has comments or variations
    _json_of_sgf = ""

    @property
    def swap(self) -> bool:
        """Whether the rules allowed a swap."""
        return bool(self.get("swap", True))

    @property
    def source(self) -> str | None:
        """The file that it was read from."""
        return self._source

    def diagram(self, move: int | None = None) -> Diagram:
        """The board after this many moves, or else at the end."""
        with errors_reworded():
            return Diagram(*_core.draw(json_line(self), as_options({"move": move})))

    def _is_as_read(self) -> bool:
        return bool(json.loads(self._json_of_sgf) == self)

    def _summary(self) -> str:
        count = len(self.get("moves") or ())
        ending = f"{self.winner} won by {self.reason}" if self.winner else "undecided"
        players = f"{self.first!r} v {self.second!r}, " if self.first or self.second else ""
        return f"{players}{self.columns}x{self.rows}, {count} move{'s' * (count != 1)}, {ending}"

    def __repr__(self) -> str:
        return f"<Game {self._summary()}>"

    def _repr_svg_(self) -> str:
        return self.diagram().svg

    def _repr_html_(self) -> str:
        return f"<figure>{self.diagram().svg}{as_html(self._summary(), 'figcaption')}</figure>"


def game_of(line: str, annotated_sgf: str = "", source: str | None = None) -> Game:
    """The game for a line of JSON that the C++ code has written."""
    game = Game(json.loads(line))
    game._source = source
    if annotated_sgf:
        game._sgf, game._json_of_sgf = annotated_sgf, line
    return game


def _plain_or_refused(value: Any) -> Any:
    if (result := plain(value)) is value:
        raise TypeError(f"{value!r:.60} has no form in JSON")
    return result


def json_line(game: Mapping[str, Any]) -> str:
    try:
        return json.dumps(game, default=_plain_or_refused)
    except (TypeError, ValueError, RecursionError) as error:
        raise UsageError(f"the game is invalid: {error}") from None
