"""The arguments of `play`, as the contents of a tournament file and a list of functions."""

import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

from ._functions import Function, borrowed_generators
from ._keywords import errors_reworded, reworded
from .errors import UsageError, warn

_KEYS_OF_FUNCTIONS = ("name", "function", "time", "files", "version", "sweep", "sandbox")


class Display:
    """Warnings become Python's. The rest is shown only with the progress, on standard error."""

    def __init__(self, shows_progress: bool | None) -> None:
        if shows_progress is None:
            shows_progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._shows_progress = shows_progress
        self._line = ""

    def say(self, text: str) -> None:
        self.clear()
        heading, _, rest = reworded(text).partition(": ")
        if heading in ("Warning", "Note"):
            warn(rest.rstrip())
        elif self._shows_progress:
            print(reworded(text), file=sys.stderr)

    def count(self, played: int, left: int) -> None:
        self._show(f"{played}/{played + left} games" if left else f"{played} games")

    def clear(self) -> None:
        self._show("")

    def _show(self, line: str) -> None:
        if self._shows_progress and line != self._line:
            print("\r" + line.ljust(len(self._line)), end="" if line else "\r", file=sys.stderr,
                  flush=True)
            self._line = line


class Field:
    """play.cpp reads its attributes."""

    seed_generators: Callable[[int], None]

    def __init__(self, players: Any, keys: Mapping[str, Any]) -> None:
        self.keys = dict(keys)
        db = self.keys.pop("db", None)
        self.db = "" if db is None else os.fsdecode(db)
        if db is not None and (not self.db or "\0" in self.db):
            raise UsageError(f"`db` is {self.db!r}, which is not the name of a file")
        self.accept_changes = bool(self.keys.pop("accept_changes", False))
        self.replay_changed = bool(self.keys.pop("replay_changed", False))
        self.force = bool(self.keys.pop("force", False))
        self.display = Display(self.keys.pop("progress", None))
        self.keeps_evaluations = self.keys.get("evaluations") is not False
        if isinstance(board := self.keys.get("board"), (tuple, list)) and len(board) == 2:
            self.keys["board"] = "{}x{}".format(*board)

        if (players is None) == (self.keys.get("engines") is None):
            raise TypeError("give the players once: as the first argument, or as `engines`")
        self.functions: list[Function] = []
        entries = _entries(self.keys["engines"] if players is None else players)
        has_commands = any("command" in entry for entry in entries)
        self.keys["engines"] = [self._seated(entry, place) if "function" in entry else entry
                                for place, entry in enumerate(entries)]
        self.has_batches = any(function.is_batched for function in self.functions)
        if self.has_batches and self.keys.get("concurrency") is None:
            # Each game needs a process of a command, and one of those may take a gigabyte.
            self.keys["concurrency"] = 16 if has_commands else 64

    def _seated(self, entry: dict[str, Any], place: int) -> dict[str, Any]:
        """The entry with a command in place of its function, which play.cpp knows."""
        name = str(entry.get("name", place))
        for key in entry:
            if key not in _KEYS_OF_FUNCTIONS:
                raise UsageError(f"{name!r} is a function of this process, so {key!r} cannot apply "
                                 f"to it; its keys are {', '.join(_KEYS_OF_FUNCTIONS[:-1])}")
        function = entry.pop("function")
        if not callable(function):
            raise TypeError(f"the function of {name!r} is {function!r:.60}, which is not callable")
        sweep = entry.get("sweep")
        values = list(map(str, sweep)) if isinstance(sweep, Mapping) else []
        values += _tuned_names(self.keys) if place == 0 else []
        self.functions.append(Function(name, function, values, entry.pop("version", None)))
        marks = [f"{value}={{{value}}}" for value in values]
        return dict(entry, command=["<function>", str(len(self.functions) - 1), *marks])


def _tuned_names(keys: Mapping[str, Any]) -> list[str]:
    try:
        return [str(parameter["name"]) for parameter in keys["tune"]["parameters"]]
    except (LookupError, TypeError):
        return []  # The reader of the keys says what is wrong.


def _entry(player: Any) -> dict[str, Any]:
    if isinstance(player, Mapping):
        entry = dict(player)
        if callable(entry.get("command")):
            entry["function"] = entry.pop("command")
        return entry
    if callable(player):
        return {"function": player}
    if isinstance(player, os.PathLike):
        return {"command": [os.path.abspath(player)]}
    if isinstance(player, (str, list, tuple)):
        return {"command": player}
    raise TypeError("a player is a function, a command line or a dict that is an engine's entry, "
                    f"not {player!r:.60}")


def _entries(players: Any) -> list[dict[str, Any]]:
    if isinstance(players, Mapping):
        for name in players:
            if not isinstance(name, str):
                raise TypeError(f"the name of a player is a str, not {name!r:.60}")
        entries = [{"name": name, **_entry(player)} for name, player in players.items()]
        for entry, name in zip(entries, players):
            if "sweep" in entry or "for_each" in entry:
                entry["name"] = _pattern(entry, name)
            elif entry["name"] != name:
                raise UsageError(f"the entry of {name!r} has another name, {entry['name']!r:.60}")
        return entries
    if not isinstance(players, (list, tuple)):
        raise TypeError(f"the players are a dict by name, or a list, not {players!r:.60}")
    entries = [_entry(player) for player in players]
    for entry in entries:
        if not {"name", "sweep", "for_each", "rung"} & entry.keys():
            entry["name"] = _own_name(entry.get("function", entry.get("command")))
    return entries


def _own_name(player: Any) -> Any:
    if callable(player):
        return getattr(player, "__name__", type(player).__name__)
    return " ".join(map(str, player)) if isinstance(player, (list, tuple)) else player


def _pattern(entry: Mapping[str, Any], name: str) -> Any:
    """A name that tells apart the players that one entry makes."""
    if entry["name"] != name or "{" in name:
        return entry["name"]
    swept = entry["sweep"] if isinstance(entry.get("sweep"), Mapping) else ()
    stem = ["{stem}"] if "for_each" in entry else []
    return " ".join([name, *stem, *(f"{value}={{{value}}}" for value in swept)])


def with_field(players: Any, keys: Mapping[str, Any], play: Callable[[Field], None]) -> None:
    field = Field(players, keys)
    with ExitStack() as stack, errors_reworded():
        if field.keys.get("report") and not field.db:  # A report is made from a database.
            field.db = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "games.db")
        field.seed_generators = (stack.enter_context(borrowed_generators()) if field.functions
                                 else lambda seed: None)
        for function in field.functions:
            stack.callback(function.end_play)
        stack.callback(field.display.clear)
        try:
            play(field)
        except UsageError as error:
            if field.functions and "binary (SHA-256)" in str(error):
                error.args = (f"{error}\nA function's binary is its code and the values that it "
                              "uses. To say yourself when it has changed, enter it as "
                              '{"function": f, "version": 1}.',)
            raise
