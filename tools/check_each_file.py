#!/usr/bin/env python3
"""Compiles each source file alone, and runs clang's analyzer on those of the product.

    tools/check_each_file.py BUILD_FOLDER [PATTERN]   only the files whose path matches

The build joins a module's files into one unit. That hides a missing include, and the analyzer
skips every file that is only included. tools/lint.sh runs this.

Parsing the libraries for every file would take most of the time, so they are precompiled. A file
gets only the libraries that it includes, directly or through our headers, and the common part of
the standard library. So the only omission that goes unseen is that of a standard header.
"""

import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PRODUCT = ("lib/", "formats/", "tools/")
STANDARD = ("algorithm array chrono deque filesystem functional map memory mutex optional set span "
            "string thread unordered_map unordered_set vector").split()
LIBRARIES = {"CLI/CLI.hpp", "fmt/format.h", "gmock/gmock.h", "nlohmann/json.hpp",
             "pybind11/pybind11.h"}
COMPILER = ["clang++-19", "-std=c++20", "-w"]


def sources_and_flags(build: Path) -> dict[str, list[str]]:
    """Each source file of ours, with the options that say where its headers are."""
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = [word for before, word in zip(words, words[1:])
                 if word.startswith(("-D", "-I", "-isystem")) or before == "-isystem"]
        unit = Path(entry["file"])
        joined = re.findall(r'#include "(.*)"', unit.read_text()) if unit.match("Unity/*") else []
        for path in map(Path, joined or [unit]):
            if not path.is_relative_to(build):
                sources[str(path.relative_to(ROOT))] = flags
    return sources


@functools.cache
def libraries_of(path: str) -> frozenset[str]:
    text = (ROOT / path).read_text()
    own = frozenset(LIBRARIES.intersection(re.findall(r"^#include <(.*)>", text, re.M)))
    return own.union(*map(libraries_of, re.findall(r'^#include "(.*)"', text, re.M)))


def passes(command: list[str]) -> bool:
    ran = subprocess.run(command, cwd=ROOT, text=True, stdout=subprocess.PIPE,
                         stderr=subprocess.STDOUT)
    if ran.returncode != 0:
        print(ran.stdout, flush=True)
    return ran.returncode == 0


def main() -> int:
    pattern = sys.argv[2] if len(sys.argv) > 2 else ""
    sources = {path: flags for path, flags in sources_and_flags(Path(sys.argv[1]).resolve()).items()
               if re.search(pattern, path)}
    if not sources:
        sys.exit(f"error: no source file matches {pattern}")
    enabled = subprocess.check_output(["clang-tidy-19", "--list-checks"], cwd=ROOT, text=True)
    checks = ",".join(["-*", *re.findall(r"clang-analyzer-\S+", enabled)])

    with tempfile.TemporaryDirectory() as folder, \
            ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        headers = {libraries: f"{folder}/{number}.hpp"
                   for number, libraries in enumerate(set(map(libraries_of, sources)))}

        def precompile(libraries: frozenset[str]) -> bool:
            header = headers[libraries]
            Path(header).write_text("".join(f"#include <{name}>\n"
                                            for name in STANDARD + sorted(libraries)))
            flags = next(sources[path] for path in sources if libraries_of(path) == libraries)
            folders = [f"-isystem{word}" for before, word in zip(flags, flags[1:])
                       if before == "-isystem"]
            return passes([*COMPILER, *folders, "-fpch-instantiate-templates", header, "-o",
                           header + ".pch"])

        def check(path: str) -> bool:
            flags = [*sources[path], "-include-pch", headers[libraries_of(path)] + ".pch"]
            if path.startswith(PRODUCT):
                return passes(["clang-tidy-19", "--quiet", f"--checks={checks}", path, "--",
                               "-std=c++20", *flags])
            return passes([*COMPILER, "-fsyntax-only", path, *flags])

        if not all(list(pool.map(precompile, headers))):
            return 1
        failures = list(pool.map(check, sources)).count(False)
    print(f"{failures} of {len(sources)} files fail when checked alone.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
