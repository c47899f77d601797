"""Gives a submission the place that it has in its course's repository, wherever it now lies. That
is a folder of links, in the scratch folder that the referee lends and removes.

Run as `python -c` with a cmd.txt, it starts the command in that file from such a root. So it
imports nothing from this package."""

from __future__ import annotations

import os
import re
import shlex
import signal
import sys
from pathlib import Path
from typing import Dict, Iterable, Sequence

Places = Dict[Path, Path]  # A folder, by the path that leads to it from the course's root.

# As in agents.Group7.chain, "agents/Group7/net.pt" or join("agents", "Group7", "net.pt").
GROUP_MENTION = re.compile(r"\bagents\W{1,6}(\w+)(?=(?:\s+import\s+|\W{1,6})(\w+)|)")


def root_above(file: Path, package: str) -> Path:
    """The folder that holds `package`, if the file is in one of that name; or else the working
    folder, if the file is below that; or else the file's own."""
    for folder in file.parents:
        if folder.name == package:
            return folder.parent
    return Path.cwd() if Path.cwd() in file.parents else file.parent


def folders_up_to(root: Path, file: Path) -> list[Path]:
    return [one for one in file.parents if one == root or root in one.parents]


def text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")


def sources_beside(file: Path) -> str:
    """The file's own text comes first."""
    files = [file, file.with_name("cmd.txt"), *sorted(file.parent.glob("*.py"))]
    return "\n".join(text_of(one) for one in files if os.access(one, os.R_OK) and one.is_file())


def link_entries(folder: Path, place: Path) -> None:
    """Links what `place` lacks of the folder's entries."""
    for entry in folder.iterdir():
        link = place / entry.name
        if not os.path.lexists(link):
            link.symlink_to(entry)
        elif link.is_dir() and not link.is_symlink() and entry.is_dir():
            link_entries(entry, link)


def enter_new_root(places: Places, shown: Sequence[Path]) -> Path:
    """Changes to a new folder with these places, and the entries of the `shown` folders. Of two
    with the same name, the earlier is taken."""
    root = Path(os.environ["HEXARENA_SCRATCH"], "course").resolve()
    root.mkdir(parents=True)
    for place, folder in places.items():
        is_behind_link = any((root / start).is_symlink() for start in place.parents)
        if not is_behind_link and not os.path.lexists(root / place):
            (root / place).parent.mkdir(parents=True, exist_ok=True)
            (root / place).symlink_to(folder)
    for folder in shown:
        link_entries(folder, root)
    os.chdir(root)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    sys.dont_write_bytecode = True
    return root


def enter_own_folder(file: Path, places: Places) -> None:
    """Makes relative paths work whether they are meant from the working folder or the file's."""
    if places or file.parent != Path.cwd():
        shown = [one for one in (Path.cwd(), file.parent) if one in file.parents]
        link_entries(file.parent.parent, enter_new_root(places, shown).parent)


def place_in(folder: Path, path: Path) -> Path | None:
    """The shortest start of `path` after which the rest names a file in the folder."""
    for start in reversed(path.parents):
        if not path.is_absolute() and (folder / path.relative_to(start)).is_file():
            return start
    return None


def mentioned_places(file: Path, root: Path) -> Places:
    """The folders of `agents` that the sources beside a file take for their own. Those that
    `root` has elsewhere are not."""
    folders = folders_up_to(root, file)
    places: Places = {}
    for name, inner in GROUP_MENTION.findall(sources_beside(file)):
        holders = [one for one in folders if inner and any(one.glob(inner + "*"))]
        place = Path("agents", name)
        if root / place in folders:
            places.setdefault(place, root / place)
        elif not (root / place).exists() and (holders or re.match(r"(?i)group\d", name)):
            places.setdefault(place, (holders or folders)[0])
    return places


def enter_manchester_root(file: Path, named: Iterable[Path] = ()) -> Path:
    """Changes to a folder from which the paths in a group's code lead to the group's own files.
    `file` is its agent's, or its cmd.txt with the paths `named`. Returns the file's new path."""
    root = root_above(file, "agents")
    starts = [start for start in (place_in(file.parent, path) for path in named) if start]
    # Its own files come first, even if another group's folder has the name that it uses.
    places = {start: file.parent for start in starts if start.parts and ".." not in start.parts}
    for place, folder in mentioned_places(file, root).items():
        places.setdefault(place, folder)
    is_at_home = all(root / place == folder for place, folder in places.items())
    if is_at_home and root / "agents" in file.parents and Path() not in starts:
        os.chdir(root)
        return file
    places = places or {Path("agents", re.sub(r"\W", "_", file.parent.name)): file.parent}
    shown = [one for one in (root, Path.cwd(), file.parent) if one in file.parents]
    place, folder = next(iter(places.items()))
    return enter_new_root(places, shown) / place / file.relative_to(folder)


def run_command_file(file: Path, further_words: list[str]) -> None:
    """Becomes the command in a group's cmd.txt. `python` there is this interpreter."""
    try:
        words = shlex.split(text_of(file))
        if not words:
            raise ValueError("it is empty")
        enter_manchester_root(file, map(Path, words))
        if words[0] in ("python", "python3"):
            words[0] = sys.executable
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
        os.execvp(words[0], words + further_words)
    except (OSError, ValueError) as error:
        sys.exit(f"cannot run the command in {file.name}: {error}")


if __name__ == "__main__":
    run_command_file(Path(os.path.abspath(sys.argv[1])), sys.argv[2:])
