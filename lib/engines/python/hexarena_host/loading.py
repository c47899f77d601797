"""Imports an agent's file, and finds the agent in it."""

from __future__ import annotations

import importlib.abc
import importlib.machinery
import importlib.util
import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from .seat import Unfit


class StandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Provides a course's modules, each as the names that it defines."""

    def __init__(self, modules: dict[str, dict[str, Any]], in_any_package: bool) -> None:
        self.modules = modules
        self.in_any_package = in_any_package

    def key_of(self, name: str) -> str:
        return name.rpartition(".")[2] if self.in_any_package else name

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        is_package = any(other.startswith(name + ".") for other in self.modules)
        if self.key_of(name) not in self.modules and not is_package:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self.modules.get(self.key_of(module.__name__), {}))


def provide(
    modules: dict[str, dict[str, Any]], in_any_package: bool = False, replacing: bool = False
) -> None:
    """Unless they are `replacing`, these serve only where the entrant has none of its own."""
    sys.meta_path.insert(0 if replacing else len(sys.meta_path), StandIns(modules, in_any_package))


def import_file(file: Path, root: Path, names: dict[str, Any] | None = None) -> ModuleType:
    """Imports a file under the name that it has from `root`, with `names` already defined."""
    sys.path.insert(0, str(root))
    sys.path.append(str(file.parent))
    parts = file.relative_to(root).with_suffix("").parts
    if any("." in part for part in parts) or parts[0] in sys.modules:
        parts = ("agent_" + file.stem.replace(".", "_"),)
    name = ".".join(parts)
    if len(parts) > 1:
        importlib.import_module(".".join(parts[:-1]))
        if name in sys.modules:
            return sys.modules[name]
    loader = importlib.machinery.SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    vars(module).update(names or {})
    loader.exec_module(module)
    return module


def run_as_script(file: Path, root: Path) -> ModuleType:
    """Runs a file with its `__main__` block, as a part of the package that it is in from `root`."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(file)
    module.__package__ = ".".join(file.parent.relative_to(root).parts)
    exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), vars(module))
    return module


def named_entry(module: ModuleType, entry: str) -> Any:
    if not callable(getattr(module, entry, None)):
        raise Unfit(f'has no class or function "{entry}" in its file')
    return getattr(module, entry)


def only_one(candidates: list[Any], kind: str) -> Any:
    if not candidates:
        raise Unfit(f"has no {kind} in its file")
    if len(candidates) > 1:
        names = ", ".join(candidate.__name__ for candidate in candidates)
        raise Unfit(f'has more than one {kind} ({names}); say which with "entry"')
    return candidates[0]


def defined_in(module: ModuleType) -> list[Any]:
    found = (value for value in vars(module).values() if callable(value))
    own = (value for value in found if getattr(value, "__module__", "") == module.__name__)
    return list({id(value): value for value in own}.values())


def find_class(module: ModuleType, entry: str, method: str, base_name: str) -> Any:
    """The file's one class with this method. Classes that others build on are not meant, and one
    that derives from the course's base class is preferred."""
    if entry:
        return named_entry(module, entry)
    classes = [one for one in defined_in(module) if inspect.isclass(one) and hasattr(one, method)]
    leaves = [one for one in classes if not any(one in other.__mro__[1:] for other in classes)]
    derived = [one for one in leaves if base_name in (base.__name__ for base in one.__mro__[1:])]
    return only_one(derived or leaves, f"class with a method {method}")


def find_function(module: ModuleType, entry: str, usual_names: list[str]) -> Any:
    """The function with one of the usual names, or else the file's only public one."""
    for name in [entry] if entry else usual_names:
        if entry or callable(getattr(module, name, None)):
            return named_entry(module, name)
    functions = [one for one in defined_in(module) if inspect.isfunction(one)]
    public = [one for one in functions if not one.__name__.startswith("_")]
    return only_one(public, "function")


def positional_parameters(function: Any) -> list[inspect.Parameter]:
    kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return [one for one in inspect.signature(function).parameters.values() if one.kind in kinds]
