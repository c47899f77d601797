"""Writes download.zip as Moodle packs it, students.csv, and kinds.json with each student's kind.

    make_download.py STUDENTS

Every kind occurs once the class is large enough, and the working kinds fill the rest.
"""

import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
FAKES = HERE.parent / "protocols/fakes"
STARTERS = HERE.parents[2] / "examples/starters"
ENGINE = (STARTERS / "engine.py").read_text()
STRATEGY = (FAKES / "strategy.py").read_text()
ODD_NAMES = ["Zoë Ñandú", "李 雷", "O'Group (B)", "=SUM(1;2)", "-rf $HOME `id`", "{seed} {path}"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def nested(depth):
    return zipped({"engine.py": ENGINE} if depth == 1 else {"inner.zip": nested(depth - 1)})


def python_engine(body):
    return {"engine.py": f"def choose_move(position):\n    {body}\n"}


def working_kinds(mark):
    """`mark` makes each student's files differ from the others'."""
    engine = f"{ENGINE}# {mark}\n"
    strategy = f"{STRATEGY}# {mark}\n"
    mac = {"__MACOSX/my hex/._engine.py": "junk", "my hex/.DS_Store": "junk"}
    player = (FAKES / "havana_player.py").read_text()
    havana = {"src/player.py": player, "src/strategy.py": strategy}
    inner = zipped({"v2\\my bot.py": engine})
    escaping = {"engine.py": engine, "../../../../../out.txt": "x"}
    group = {
        "Group7/cmd.txt": "agents.Group7.Best Fake\r\n",
        "Group7/Best.py": (FAKES / "manchester_class.py").read_text(),
        "Group7/strategy.py": strategy,
    }
    cpp = (STARTERS / "engine.cpp").read_text()
    return {
        "python in a package": {
            "bot/__init__.py": "",
            "bot/util.py": "",
            "bot/engine.py": "from . import util\n" + engine,
        },
        "python in a wrapper": {"Hex (final).zip": zipped({"my hex/engine.py": engine, **mac})},
        "python in two zips": {"a.zip": zipped({"report.pdf": "%PDF", "code.ZIP": inner})},
        "havana": {"hex.tar.gz": tarred(havana)},
        "manchester": {"Group7.zip": zipped(group)},
        "gtp": {"src.zip": zipped({"hex/main.cpp": f"{cpp}// {mark}\n", "hex/README.md": "Hex"})},
        "codingame": {"bot.js": (FAKES / "codingame_bot.js").read_text() + f"// {mark}\n"},
        "python that would escape": {"x.zip": zipped(escaping)},
    }


def broken_kinds():
    return {
        "empty zip": {"hex.zip": zipped({})},
        "cut zip": {"hex.zip": zipped({"engine.py": ENGINE})[:60]},
        "only a report": {"report.pdf": "%PDF"},
        "nested too deep": {"hex.zip": nested(12)},
        "two programs": {"first.py": ENGINE, "second.py": ENGINE},
        "no protocol": {"hex.py": "print('a1')\n"},
        "syntax error": python_engine("return (("),
        "missing package": {"engine.py": "import no_such_package\n" + ENGINE},
        "does not compile": {"main.cpp": 'int main() { return "genmove" }\n'},
        "crashes": python_engine("return 1 / 0"),
        "plays off the board": python_engine("return 99, 99"),
        "exits": python_engine("__import__('os')._exit(3); return 0, 0"),
    }


def main(count):
    fixed = [*broken_kinds().items(), ("twin", {"engine.py": ENGINE}), ("absent", {})]
    fixed.append(("twin", {"copy.zip": zipped({"mine/player.py": ENGINE})}))
    files, kinds, rows = {}, {}, ["Class list", "", "Student number;Name"]
    for index in range(count):
        working = list(working_kinds(index).items())
        late = index - len(working)
        kind, own = fixed[late] if 0 <= late < len(fixed) else working[index % len(working)]
        name = ODD_NAMES[index] if index < len(ODD_NAMES) else f"Student {index}"
        for file, content in own.items():
            files[f"{name}_{500 + index}_assignsubmission_file_/{file}"] = content
        kinds[f"0{7000 + index}"] = kind
        rows.append(f'0{7000 + index};"{name}"')
    Path("download.zip").write_bytes(zipped(files))
    Path("students.csv").write_text("\r\n".join(rows), encoding="utf-8-sig")
    Path("kinds.json").write_text(json.dumps(kinds))


main(int(sys.argv[1]))
