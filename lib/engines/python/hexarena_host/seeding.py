"""Makes an agent's random numbers follow from one seed, also in generators that it makes itself."""

from __future__ import annotations

import importlib.abc
import importlib.machinery
import os
import random
import sys
from types import ModuleType
from typing import Any, Callable


class AfterImport(importlib.abc.MetaPathFinder):
    """Acts on modules as they are imported, so that no other agent pays for loading them."""

    def __init__(self, actions: dict[str, Callable[[Any], object]]) -> None:
        self.actions = actions

    def find_spec(
        self, name: str, path: Any = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in self.actions:
            return None
        finders = (one for one in sys.meta_path if one is not self and hasattr(one, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path) for finder in finders)), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_act(module: ModuleType) -> None:
                execute(module)
                self.actions[name](module)

            setattr(spec.loader, "exec_module", execute_and_act)
        return spec


def replace_entropy(seed: int) -> random.Random:
    """Returns the source from which `random.Random()` and `random.seed()` now take their seeds."""
    source = random.Random(f"entropy {seed}")
    seed_with = random.Random.seed

    def seed_from_source(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed_with(generator, source.getrandbits(64) if a is None else a, version)

    def branch_off() -> None:
        source.seed(source.getrandbits(64))
        random.seed()

    setattr(random.Random, "seed", seed_from_source)
    setattr(random, "seed", getattr(random.seed, "__self__").seed)
    # The workers of a parallel search must not all draw the same numbers.
    os.register_at_fork(before=source.random, after_in_child=branch_off)
    return source


def seed_generators(seed: int) -> None:
    source = replace_entropy(seed)
    random.seed(seed)

    def seed_numpy(module: Any) -> None:
        module.seed(seed)
        if hasattr(module, "bit_generator"):
            module.bit_generator.randbits = source.getrandbits  # For `default_rng()`.

    actions: dict[str, Callable[[Any], object]] = {
        "numpy.random": seed_numpy,
        "torch": lambda module: module.manual_seed(seed),
    }
    for name in actions.keys() & sys.modules.keys():
        actions[name](sys.modules[name])
    sys.meta_path.insert(0, AfterImport(actions))
