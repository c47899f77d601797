"""Games between Python functions, beside the protocol `python` and alpha-zero-general's arena.

Arguments: the parts to run, of `moves` and `batches`. HEXARENA_ALPHA_ZERO_HEX names a checkout of
aebrahimian/alpha-zero-hex, and HEXARENA_GAMES sets the number of games (1,000).
"""

import contextlib
import io
import os
import random
import statistics
import sys
import tempfile
import time
import warnings

import numpy as np

import hexarena as hx

GAMES = int(os.environ.get("HEXARENA_GAMES", 1000))


def by_cells(position):
    return random.choice(position.empty_cells)


def empty_action(board):
    return random.choice(np.flatnonzero(board == 0))


def by_array(position):
    view = position.canonical
    return view.back(empty_action(view.array))


AGENT = """
import random
def choose_move(position):
    return random.choice(position.empty_cells)
"""


def microseconds_a_move(play):
    """`play` returns what counts its moves. The median of three runs, by the wall clock."""
    def once():
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            count_moves = play(folder)
            return 1e6 * (time.perf_counter() - start) / count_moves()
    return statistics.median(once() for _ in range(3))


def ours(player, board, is_stored=False):
    def play(folder):
        entry = player
        if player is AGENT:
            with open(f"{folder}/agent.py", "w") as file:
                file.write(AGENT)
            entry = {"protocol": "python", "command": [sys.executable, f"{folder}/agent.py"]}
        result = hx.play({"a": entry, "b": entry}, board=board, games=GAMES, progress=False,
                         openings="none", db=f"{folder}/x.db" if is_stored else None)
        assert result.complete and not result.faults
        return lambda: sum(len(game.moves) for game in result.games)
    return microseconds_a_move(play)


def arena(board):
    sys.path.insert(0, os.environ["HEXARENA_ALPHA_ZERO_HEX"])
    from Arena import Arena
    from hex.HexGame import HexGame

    def play(folder):
        game = HexGame(board)

        def player(stones, colour):
            return empty_action(game.getCanonicalForm(stones, colour))

        own = Arena(player, player, game)
        for _ in range(max(GAMES // 5, 2)):
            own.playGame()
        return lambda: own.total_turn
    return microseconds_a_move(play)


def moves():
    for board in (7, 11):
        print(f"{board}x{board}, microseconds a move")
        cells, array = ours(by_cells, board), ours(by_array, board)
        stored = ours(by_cells, board, is_stored=True)
        protocol = ours(AGENT, board, is_stored=True)
        print(f"  play, choosing from empty_cells      {cells:7.1f}")
        print(f"  the same with a database             {stored:7.1f}")
        print(f"  the same by the protocol python      {protocol:7.1f}  {protocol / stored:.1f}x")
        print(f"  play, choosing from a canonical array{array:7.1f}")
        if "HEXARENA_ALPHA_ZERO_HEX" in os.environ:
            with contextlib.redirect_stderr(io.StringIO()):
                peer = arena(board)
            print(f"  the same in alpha-zero-general       {peer:7.1f}  {peer / array:.1f}x")
        else:
            print("  skipped alpha-zero-general: HEXARENA_ALPHA_ZERO_HEX is not set")


def batches():
    print("11x11 with 64 games at once: mean batch, microseconds a move")
    for games in (64, GAMES):
        sizes = []

        @hx.batched
        def network(positions):
            sizes.append(len(positions))
            return map(by_cells, positions)

        rivals = {"a function": by_cells, "a batched function": network,
                  "a command": "hex-engine --level random --seed {seed}"}
        for name, rival in rivals.items():
            sizes.clear()
            start = time.perf_counter()
            result = hx.play({"a": network, "b": rival}, games=games, concurrency=64,
                             progress=False)
            spent = (time.perf_counter() - start) / sum(len(game.moves) for game in result.games)
            print(f"  {games:5} games against {name:19}{statistics.mean(sizes):6.1f}"
                  f"{1e6 * spent:7.1f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", hx.Warning)
    parts = {"moves": moves, "batches": batches}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(f"the parts are {', '.join(parts)}")
    for part in sys.argv[1:] or parts:
        parts[part]()
