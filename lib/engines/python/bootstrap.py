"""Run as `python -c`. Reads the package hexarena_host from standard input, and serves an agent."""

import sys

# The working folder is the entrant's, and may hold a file named like a standard module.
sys.path = [folder for folder in sys.path if folder]


def main() -> None:
    import importlib
    import importlib.abc
    import importlib.machinery
    import json
    import os
    import types

    # The exchange moves to descriptors of its own. The agent finds its input empty, and whatever
    # it or its helper programs print goes to standard error.
    requests = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sources = json.loads(requests.readline())

    class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
        def find_spec(
            self, name: str, path: object = None, target: object = None
        ) -> "importlib.machinery.ModuleSpec | None":
            if name.split(".")[0] != "hexarena_host":
                return None
            return importlib.machinery.ModuleSpec(name, self, is_package="." not in name)

        def exec_module(self, module: types.ModuleType) -> None:
            path = module.__name__.replace(".", "/") + ".py"
            exec(compile(sources.get("python/" + path, ""), path, "exec"), vars(module))

    sys.meta_path.insert(0, Importer())
    importlib.import_module("hexarena_host.serve").serve(requests, answers)


main()
