"""Games between Python functions, beside the protocol `python` and alpha-zero-general's arena.

Arguments: the parts to run, of `moves` and `batches`. HEXARENA_ALPHA_ZERO_HEX names a checkout of
aebrahimian/alpha-zero-hex, and HEXARENA_GAMES sets the number of games (1,000).
"""

import os
import random
import resource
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


def clocks():
    """The wall clock, and the processor time of this process and those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([time.perf_counter(),
                     time.process_time() + children.ru_utime + children.ru_stime])


def microseconds_a_move(play):
    """`play` returns what counts its moves. The medians of three runs, by both clocks."""
    def once():
        with tempfile.TemporaryDirectory() as folder:
            start = clocks()
            count_moves = play(folder)
            return 1e6 * (clocks() - start) / count_moves()
    return np.median([once() for _ in range(3)], axis=0)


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


def arena(board, has_own_player):
    sys.path.insert(0, os.environ["HEXARENA_ALPHA_ZERO_HEX"])
    from Arena import Arena
    from hex.HexGame import HexGame
    from hex.HexPlayers import RandomPlayer

    game = HexGame(board)

    def by_its_array(stones, colour):
        return empty_action(game.getCanonicalForm(stones, colour))

    def play(folder):
        player = RandomPlayer(game).play if has_own_player else by_its_array
        own = Arena(player, player, game)
        for _ in range(max(GAMES // 10, 2)):
            own.playGame()
        return lambda: own.total_turn
    return microseconds_a_move(play)


def show(name, times, own_times=None):
    ratios = "" if own_times is None else "{:8.1f}x{:8.1f}x".format(*(times / own_times))
    print(f"  {name:46}{times[0]:8.1f}{times[1]:8.1f}{ratios}")


def moves():
    for board in (7, 11):
        print(f"{board}x{board}: microseconds a move by the wall clock and of processor time")
        cells, array = ours(by_cells, board), ours(by_array, board)
        stored = ours(by_cells, board, is_stored=True)
        show("play, a random empty cell", cells)
        show("play, the same with a database", stored)
        show("play, a random zero of the canonical array", array)
        show("the protocol python, with a database", ours(AGENT, board, is_stored=True), stored)
        if "HEXARENA_ALPHA_ZERO_HEX" in os.environ:
            show("alpha-zero-general, its own random player", arena(board, True), cells)
            show("alpha-zero-general, a random zero of its array", arena(board, False), array)
        else:
            print("  Skipped alpha-zero-general: HEXARENA_ALPHA_ZERO_HEX is not set.")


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
