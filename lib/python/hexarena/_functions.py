"""Calls to the functions that play. play_functions.cpp is the other end."""

import functools
import importlib.util
import inspect
import json
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import CodeType
from typing import Any

from ._identity import identity_of, note_end_of_play
from .errors import UsageError
from .players import Batched
from .position import Position, answer_text

Failure = tuple[str, str]  # Words that follow the player's name, and the traceback.


class Overdue(BaseException):
    """Is raised in a function that is still thinking a second after it has lost on time."""


_LOSING = (Exception, SystemExit, Overdue)


def _signal_handlers() -> set[CodeType]:
    handlers: Iterator[Any] = map(signal.getsignal, signal.valid_signals())
    functions = (getattr(handler, "func", handler) for handler in handlers)
    return {function.__code__ for function in functions if hasattr(function, "__code__")}


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


class Function:
    """A function as a player. `values` are the names of its swept or tuned keywords."""

    def __init__(self, player: str, function: Any, values: list[str], version: Any) -> None:
        self.is_batched = isinstance(function, Batched)
        self._function: Callable[..., Any] = function.function if self.is_batched else function
        self._require_arguments(player, values)
        self._callers_handlers = _signal_handlers()
        self._handled = sys.exc_info()[1]  # `play` may be called while Ctrl-C is being handled.
        self._has_version = version is not None
        if self._has_version:
            self.name = self.identity = f"version {version}"
        else:
            self.name = str(getattr(self._function, "__name__", type(self._function).__name__))
            self.identity = identity_of(self._function)

    def end_play(self) -> None:
        if not self._has_version:
            note_end_of_play(self._function, self.identity)

    def asker(self, values: list[str]) -> Callable[..., Any]:
        """What to call with the arguments of `Position`, or if it is batched with a list of them.
        Each value is written NAME=VALUE."""
        function = self._function
        if values:
            pairs = (value.partition("=") for value in values)
            function = functools.partial(function, **{key: _value(text) for key, _, text in pairs})
        if self.is_batched:
            return functools.partial(self._ask_all, function)
        return functools.partial(self._ask, function)

    def _require_arguments(self, player: str, values: list[str]) -> None:
        try:
            signature = inspect.signature(self._function, follow_wrapped=False)
        except (TypeError, ValueError):
            return
        try:
            signature.bind(None, **dict.fromkeys(values))
        except TypeError as error:
            given = ["a list of positions" if self.is_batched else "a position", *values]
            raise UsageError(f"the function of {player!r} is called with {' and '.join(given)}, "
                             f"which it cannot take: {error}") from None

    def _ask(self, function: Callable[..., Any], *facts: Any) -> str | Failure:
        try:
            return answer_text(function(Position(*facts)), len(facts[0]), facts[1])
        except _LOSING as error:
            return self._failure(error)

    def _ask_all(self, function: Callable[..., Any], batch: list[Any]) -> list[str] | Failure:
        try:
            returned = function([Position(*facts) for facts in batch])
            if isinstance(returned, (str, Mapping)) or not hasattr(returned, "__iter__"):
                return f"returned {type(returned).__name__}, and not a list of answers", ""
            answers = list(returned.tolist() if hasattr(returned, "tolist") else returned)
            if len(answers) != len(batch):
                return f"returned {len(answers)} answers for {len(batch)} positions", ""
            return [answer_text(answer, len(facts[0]), facts[1])
                    for answer, facts in zip(answers, batch)]
        except _LOSING as error:
            return self._failure(error)

    def _failure(self, error: BaseException) -> Failure:
        """Raises what a signal has caused, since that is no fault of the player."""
        chain = [error]
        for cause in chain:
            frames = traceback.walk_tb(cause.__traceback__)
            if isinstance(cause, KeyboardInterrupt) or any(
                    frame.f_code in self._callers_handlers for frame, _ in frames):
                raise cause
            if cause.__context__ is not None and cause.__context__ not in (*chain, self._handled):
                chain.append(cause.__context__)
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack
                           if os.path.dirname(frame.filename) != os.path.dirname(__file__)]
        words = f"raised {type(error).__name__}: {report}".rstrip(": ")
        return " ".join(words.split())[:300], "".join(report.format())[-16384:]


@contextmanager
def borrowed_generators() -> Iterator[Callable[[int], None]]:
    """Yields what seeds the global generators of Python, NumPy and PyTorch. They get their states
    back, or else a training loop would draw the same numbers after each tournament."""
    generators: list[tuple[Any, Any, Any]] = [(random.seed, random.getstate, random.setstate)]
    if "numpy" in sys.modules or importlib.util.find_spec("numpy"):
        import numpy.random as numpy_random

        generators.append((numpy_random.seed, numpy_random.get_state, numpy_random.set_state))
    if torch := getattr(sys.modules.get("torch"), "default_generator", None):
        generators.append((torch.manual_seed, torch.get_state, torch.set_state))

    def seed_all(number: int) -> None:
        for seed, _, _ in generators:
            seed(number)

    with ExitStack() as stack:
        for _, get_state, set_state in generators:
            stack.callback(set_state, get_state())
        yield seed_all
