"""hexarena.arrays, against JSON lines that Python converts into the same arrays.

    build/bench/arrays [GAMES]

The games are random ones on 11x11, played to the end, as in self-play. With HEXARENA_SHARED there
are also real ones from Little Golem, which are short.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np

import hexarena as hx
from hexarena import _core


def converted_in_python(path):
    """What a careful user would write. It trusts the file, and checks no move."""
    boards, to_move, winner, move, numbers = [], [], [], [], []
    with open(path, encoding="utf-8") as lines:
        for number, line in enumerate(lines):
            game = json.loads(line)
            size = game["columns"]
            won = {"first": 1, "second": -1, None: 0}[game["winner"]]
            board = np.zeros((size, size), np.int8)
            colour = 1
            for name in game["moves"]:
                boards.append(board.copy())
                to_move.append(colour)
                winner.append(won)
                numbers.append(number)
                if name == "swap":
                    move.append(size * size)
                    board = -board.T
                else:
                    row, column = int(name[1:]) - 1, ord(name[0]) - ord("a")
                    move.append(row * size + column)
                    board[row, column] = colour
                colour = -colour
    return {"boards": np.array(boards), "to_move": np.array(to_move, np.int8),
            "winner": np.array(winner, np.int8), "move": np.array(move, np.int32),
            "game": np.array(numbers, np.int32)}


def compare(title, sources):
    """Prints the least time of each way. They take turns, so a busy spell hits all."""
    ways = {"JSON lines in Python": lambda: converted_in_python("games.jsonl")}
    ways.update({f"arrays, from {name}": lambda path=path: hx.arrays(path)
                 for name, path in sources.items()})
    expected = converted_in_python("games.jsonl")
    best = dict.fromkeys(ways, float("inf"))
    for _ in range(5):
        for name, way in ways.items():
            start = time.perf_counter()
            arrays = way()
            best[name] = min(best[name], time.perf_counter() - start)
            if not all(np.array_equal(arrays[key], expected[key]) for key in expected):
                sys.exit(f"{name}: the arrays differ")
            del arrays
    moves = len(expected["move"])
    print(f"{title}: {expected['game'][-1] + 1:,} games, {moves:,} moves")
    for name, seconds in best.items():
        print(f"  {name:<26}{seconds:7.3f} s {seconds / moves * 1e9:6.0f} ns a move"
              f"{best['JSON lines in Python'] / seconds:6.1f} x")


def play_random_games(count):
    engines = [{"name": name, "command": "hex-engine --level random --seed {seed}"}
               for name in ("one", "two")]
    Path("games.json").write_text(json.dumps({"board": 11, "games": count, "engines": engines}))
    subprocess.run([Path(_core.tools_folder()) / "hex-tourney", "run", "games.json", "--db",
                    "games.db"], check=True, capture_output=True)


def main():
    warnings.simplefilter("ignore", hx.Warning)
    shared = os.environ.get("HEXARENA_SHARED")
    shared = shared and Path(shared).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        play_random_games(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
        hx.write("games.db", "games.jsonl")
        hx.write("games.jsonl", "games.sgf")
        compare("Random", {"JSON lines": "games.jsonl", "SGF": "games.sgf",
                           "the database": "games.db"})
        if shared:
            hx.write(shared / "corpus/little-golem", "games.jsonl", board=13)
            hx.write("games.jsonl", "games.hsgf")
            compare("Little Golem, 13x13", {"JSON lines": "games.jsonl", "HSGF": "games.hsgf"})


if __name__ == "__main__":
    main()
