"""The sources of a call, as the files that the C++ readers take.

Games and rows in memory go into temporary files. So they are checked, selected and rated by the
very code that reads any other source.
"""

import csv
import itertools
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, TextIO

from ._keywords import as_options, plain
from .errors import UsageError, warn
from .games import Game, json_line

Path = str | bytes | os.PathLike[str]
Source = Path | Mapping[str, Any] | Iterable[Any]

_PATHS = (str, bytes, os.PathLike)


def _is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NaT or NA."""
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NaTType", "NAType")


def _field(value: Any) -> Any:
    if type(value) is str:
        return value
    if _is_missing(value):
        return ""
    value = plain(value)
    # pandas turns a column of whole numbers into floats if one is missing.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _items(source: Any) -> Iterable[Any]:
    if isinstance(source, Mapping) and isinstance(plain(source.get("first")), (list, tuple)):
        raise UsageError("a dict is one game or row; give columns as a pandas frame, or zip them")
    if isinstance(source, (*_PATHS, Mapping)):
        return [source]
    if hasattr(source, "itertuples"):  # a pandas frame
        rows: Iterable[Any] = source.itertuples(index=False, name=None)
        names = [str(name) for name in source.columns]
        return rows if names == ["0", "1", "2"] else (dict(zip(names, row)) for row in rows)
    if not isinstance(source, Iterable) or hasattr(source, "readline"):
        raise TypeError("a source is a path, or games or rows in memory, "
                        f"not {type(source).__name__}")
    return source


def _is_game(item: Any) -> bool:
    """A row of results may have the number of its moves under that key."""
    moves = plain(item.get("moves")) if isinstance(item, Mapping) else None
    return isinstance(moves, (list, tuple)) or (isinstance(moves, str) and not moves.isdigit())


class Call:
    """Use it in a `with` statement, at whose end its temporary files go."""

    def __init__(self, sources: Sequence[Source], keywords: Mapping[str, Any], *,
                 takes_rows: bool = False, keeps_comments: bool = False) -> None:
        self.keywords = as_options(keywords)
        self.sources: list[str] = []
        self.held: dict[str, int] = {}  # see HeldFiles in source_calls.hpp
        self.origins: set[str] = set()  # the files from which games in memory were read
        self._takes_rows, self._keeps_comments = takes_rows, keeps_comments
        self._count = self._changed = 0
        self._folder = ""
        if not sources:
            raise TypeError("name at least one source")
        with ExitStack() as self._cleanup:
            items = itertools.chain.from_iterable(map(_items, sources))
            for kind, group in itertools.groupby(items, self._kind):
                self._add(kind, group)
            if self.held and "encoding" in self.keywords:
                raise UsageError("`encoding` is for files, not for games and rows in memory")
            if self._changed:
                warn(f"{self._changed} of the games were changed after reading, and lose their "
                     "comments and variations; `set` and `alias` keep those [lossy]")
            self._cleanup = self._cleanup.pop_all()

    def __enter__(self) -> "Call":
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def _kind(self, item: Any) -> str | tuple[str, ...]:
        """`path`, `sgf`, `json`, or the columns of a row."""
        if isinstance(item, _PATHS):
            return "path"
        if isinstance(item, Game):
            if item.source:
                self.origins.add(item.source)
            is_annotated = self._keeps_comments and bool(item._sgf)
            if is_annotated and item._is_as_read():
                return "sgf"
            self._changed += is_annotated
            return "json"
        if _is_game(item):
            return "json"
        if self._takes_rows and isinstance(item, Mapping):
            return tuple(map(str, item))
        if self._takes_rows and isinstance(plain(item), (list, tuple)) and len(item) == 3:
            return ("first", "second", "winner")
        wanted = "a game or a row (first, second, winner)" if self._takes_rows else "a game"
        raise UsageError(f"{item!r:.80} is not {wanted}")

    def _add(self, kind: str | tuple[str, ...], items: Iterator[Any]) -> None:
        if kind == "path":
            for path in map(os.fsdecode, items):
                if "\0" in path:
                    raise UsageError(f"{path!r} is not the name of a file")
                self.sources.append(path)
            return
        with self._new_file() as file:
            rows = csv.writer(file)
            if isinstance(kind, tuple):
                rows.writerow(kind)
            for item in items:
                self._count += 1
                if isinstance(kind, tuple):
                    rows.writerow(map(_field, item.values() if isinstance(item, Mapping) else item))
                elif kind == "sgf":
                    file.write(item._sgf)
                else:
                    file.write(json_line({key: value for key, value in item.items()
                                          if not _is_missing(value)}) + "\n")

    def _new_file(self) -> TextIO:
        if not self._folder:
            self._folder = self._cleanup.enter_context(tempfile.TemporaryDirectory("", "hexarena-"))
        path = os.path.join(self._folder, str(len(self.held)))
        self.sources.append(path)
        self.held[path] = self._count
        return open(path, "w", encoding="utf-8", errors="replace", newline="")
