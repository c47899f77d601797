"""What tells one function from another, as the hash of its file does for a program.

It must change when the play does, and yet be the same when a script is run again. So it covers
code, constants and weights, and leaves out what looks like working state. docs/python.md has the
rules.
"""

import argparse
import collections
import contextlib
import dis
import enum
import functools
import hashlib
import os
import pathlib
import sys
import sysconfig
import types
from collections.abc import Iterator
from typing import Any

_MOST_OBJECTS = 100_000
_SCALARS = (type(None), bool, int, float, complex, str, bytes, range, enum.Enum, pathlib.PurePath)
_WORKING_STATE = (list, dict, set, collections.deque, collections.defaultdict,
                  collections.Counter, collections.OrderedDict)
_LIBRARIES = ("<frozen", sysconfig.get_path("stdlib") + os.sep, os.path.dirname(__file__) + os.sep)

# For what a function has become by playing, as by filling a cache, what it was before.
_before_play: dict[str, str] = {}


class _Constant:
    """A value that counts whole, even if it is a list or a dict."""

    def __init__(self, value: Any) -> None:
        self.value = value


def identity_of(function: Any) -> str:
    now = _Walk(function).digest()
    return _before_play.get(now, now)


def note_end_of_play(function: Any, identity: str) -> None:
    """The changes that a player has made to itself do not make it another."""
    _before_play[_Walk(function).digest()] = identity


def _named(name: Any, value: Any) -> Any:
    return _Constant(value) if str(name).isupper() else value


def _codes_in(code: types.CodeType) -> list[types.CodeType]:
    codes = [code]
    for one in codes:
        codes.extend(item for item in one.co_consts if isinstance(item, types.CodeType))
    return codes


def _is_array(value: Any) -> bool:
    return hasattr(type(value), "__array__") and hasattr(type(value), "dtype")


def _contents(container: Any) -> list[Any]:
    return list(container.values() if isinstance(container, dict) else container)


class _Walk:
    """Hashes all that can be reached from a player, breadth first."""

    def __init__(self, player: Any) -> None:
        self._hash = hashlib.sha256()
        self._package = str(getattr(player, "__module__", "")).partition(".")[0]
        self._waiting = collections.deque([player])
        self._seen: dict[int, Any] = {}

    def digest(self) -> str:
        while self._waiting and len(self._seen) < _MOST_OBJECTS:
            value = self._waiting.popleft()
            try:
                if isinstance(value, _SCALARS):
                    self._add(ascii(value))
                elif id(value) not in self._seen:
                    self._seen[id(value)] = value
                    self._waiting.extend(self._parts(value))
            except Exception:  # An object may refuse to be looked into.
                self._add(type(value).__name__)
        return self._hash.hexdigest()

    def _add(self, text: str) -> None:
        self._hash.update(text.encode(errors="replace") + b"\0")

    def _is_own(self, module_name: Any) -> bool:
        """Whether a module is the user's, and not a library's."""
        module = sys.modules.get(module_name)
        if module is None or module_name == "__main__":
            return True
        file = getattr(module, "__file__", None)
        if not file:
            return False
        if "site-packages" in file or "dist-packages" in file:
            return bool(module_name.partition(".")[0] == self._package != __package__)
        return not file.startswith(_LIBRARIES)

    def _parts(self, value: Any) -> Iterator[Any]:
        """Adds what the value itself says, and yields those that it refers to."""
        if isinstance(value, _Constant):
            yield from self._parts_of_constant(value.value)
        elif type(value) in _WORKING_STATE:
            yield from self._parts_of_state(value)
        elif isinstance(value, (tuple, list, dict, frozenset)):
            yield from self._parts_of_constant(value)
        elif _is_array(value):
            self._add_array(value)
        elif isinstance(value, types.FunctionType) and self._is_own(value.__module__):
            yield from self._parts_of_function(value)
        elif isinstance(value, types.MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, functools.partial):
            yield from (value.func, _Constant(value.args), _Constant(value.keywords))
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(value, type) and self._is_own(value.__module__):
            yield from value.__bases__
            yield from (_named(name, item) for name, item in vars(value).items()
                        if not name.startswith("__") or isinstance(item, types.FunctionType))
        else:
            yield from self._parts_of_object(value)

    def _parts_of_constant(self, value: Any) -> Iterator[Any]:
        if isinstance(value, (set, frozenset)):  # Their order differs from run to run.
            yield from sorted(ascii(item) for item in value if isinstance(item, _SCALARS))
        elif not isinstance(value, (tuple, list, dict)):
            yield value
        else:
            self._add(str(len(value)))
            yield from value if isinstance(value, dict) else ()
            yield from (item if isinstance(item, _SCALARS) else _Constant(item)
                        for item in _contents(value))

    def _parts_of_state(self, container: Any) -> Iterator[Any]:
        for item in [] if isinstance(container, set) else _contents(container):
            if type(item) is tuple:
                yield list(item)
            elif type(item) in _WORKING_STATE or callable(item) or _is_array(item):
                yield item

    def _add_array(self, array: Any) -> None:
        self._add(f"{array.dtype} {tuple(array.shape)}")
        if hasattr(array, "detach"):
            array = array.detach().cpu()
            array = array.float() if "bfloat" in str(array.dtype) else array
        numbers = array.__array__()
        if not numbers.dtype.hasobject:
            self._hash.update(numbers.tobytes())

    def _parts_of_function(self, function: types.FunctionType) -> Iterator[Any]:
        codes = _codes_in(function.__code__)
        names = list(dict.fromkeys(name for code in codes for name in code.co_names))
        assigned = {step.argval for code in codes for step in dis.get_instructions(code)
                    if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}
        for code in codes:
            self._add(f"{code.co_code.hex()} {code.co_names}")
            yield from (item for item in code.co_consts if not isinstance(item, types.CodeType)
                        and (item is None or item is not function.__doc__))
        yield function.__defaults__
        yield tuple((function.__kwdefaults__ or {}).values())
        scope = {name: function.__globals__[name] for name in names if name in function.__globals__}
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            with contextlib.suppress(ValueError):  # The variable may have no value yet.
                scope[name] = cell.cell_contents
        for name, value in scope.items():
            if isinstance(value, types.ModuleType) and self._is_own(value.__name__):
                yield from (_named(key, vars(value)[key]) for key in names if key in vars(value))
            elif name not in assigned and not name.startswith("__"):
                yield _named(name, value)

    def _parts_of_object(self, value: Any) -> Iterator[Any]:
        kind = type(value)
        is_named = isinstance(value, (type, types.FunctionType, types.BuiltinFunctionType))
        self._add(value.__qualname__ if is_named else kind.__qualname__)
        if isinstance(value, (type, types.ModuleType)):
            return
        if callable(value) and "__wrapped__" in dir(value):
            yield value.__wrapped__
        if callable(getattr(kind, "state_dict", None)):  # PyTorch
            yield list(value.state_dict().values())
        elif callable(getattr(kind, "get_weights", None)):  # Keras
            yield list(value.get_weights())
        if self._is_own(kind.__module__) or kind in (argparse.Namespace, types.SimpleNamespace):
            yield kind
            slots = [name for name, slot in vars(kind).items()
                     if isinstance(slot, types.MemberDescriptorType)]
            yield from (getattr(value, name, None) for name in slots)
            yield from (_named(*item) for item in getattr(value, "__dict__", {}).items())
