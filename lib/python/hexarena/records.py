"""Reading and writing games."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from . import _core
from ._calls import Call, Path, Source
from ._keywords import errors_reworded, warn_of
from .errors import UsageError
from .games import Game, game_of

if TYPE_CHECKING:
    from numpy.typing import NDArray


def read(*sources: Source, **options: Any) -> Iterator[Game]:
    """The games of files, folders, archives, databases and board URLs, read as they are needed.

    The keywords are the tools' options for selecting and reading: `board=13`, `player="a*"`,
    `result="decided"`, `min_moves=10`, `unique=True` and so on. A list repeats an option.

    An invalid game is left out with a `Warning`. If the sources give errors and no game at all,
    the iteration raises `UsageError`.
    """
    call = Call(sources, options)
    # The files are opened later, perhaps in another working directory.
    call.sources = [os.path.join(os.getcwd(), source) if os.path.exists(source) else source
                    for source in call.sources]
    games = _games(call)
    next(games)  # so that wrong arguments raise here
    return games


def _games(call: Call) -> Iterator[Game]:
    with call, errors_reworded():
        stream = _core.GameStream(call)
        yield Game()
        while True:
            for remarks, line, annotated_sgf, file in stream.next_items():
                if remarks:
                    warn_of(remarks)
                if not line:
                    return
                yield game_of(line, annotated_sgf, None if file in call.held else file)


def write(games: Source, path: Path, to: str | None = None, *, force: bool = False,
          **options: Any) -> int:
    """Writes games, or those of any source, as `hex-record convert` does. Returns their number.

    `to` is the format: sgf, hsgf, jsonl, moves, hexworld, trmph, csv, pgn or npz. Without it the
    extension decides. The file appears whole or not at all. Unless `force` is set, it replaces only
    games in the same format, and never the file that they were read from.

    The other keywords are those of `read`, and `metadata`, `swap`, `split`, `set`, `keep_invalid`
    and `canonical`. What the format cannot hold gives a `Warning`.
    """
    name = os.fsdecode(path)
    if to is None:
        formats = _core.formats_by_extension()
        to = formats.get(os.path.splitext(name)[1].lower())
        if to is None:
            raise UsageError(f"{name!r} does not end in one of {', '.join(formats)}; name its "
                             "format with `to`")
    keywords = dict(**options, to=to, output=name, force=force)
    with Call([games], keywords, keeps_comments=True) as call, errors_reworded():
        count, remarks = _core.write(call)
    warn_of(remarks)
    return count


def arrays(*sources: Source, canonical: bool = False, **options: Any) -> "dict[str, NDArray[Any]]":
    """NumPy arrays for training, with one entry for each move.

    boards   int8, moves x rows x columns: the position before the move, Black 1 and White -1
    to_move  int8: 1 or -1
    winner   int8: 1, -1, or 0 for no winner
    move     int32: row * columns + column, or rows * columns for the swap
    game     int32: the game's place, from 0, among those that `read` gives

    With `canonical`, White's positions are reflected and recoloured, so that the mover is always 1
    and joins top and bottom. The other keywords are those of `read`; `board` is needed if the
    sources have several. Variants, set-up positions and passes are left out with a `Warning`.
    """
    with Call(sources, options) as call, errors_reworded():
        result, remarks = _core.arrays(call, bool(canonical))
    warn_of(remarks)
    return result
