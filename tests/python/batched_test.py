"""Functions that take many positions at once."""

import random
import time
from statistics import mean

import numpy as np
import pytest

import hexarena as hx


def anywhere(position):
    return random.choice(position.empty_cells)


def counting(sizes):
    def network(positions):
        sizes.append(len(positions))
        masks = np.stack([position.mask for position in positions])
        return np.argmax(np.random.random(masks.shape) * masks, axis=1)
    return hx.batched(network)


@pytest.mark.parametrize("games", [64, 300])
@pytest.mark.parametrize("rival", ["plain", "batched"])
def test_batches_are_large_and_the_same_in_every_run(rival, games):
    def run():
        sizes = []
        other = counting(sizes) if rival == "batched" else anywhere
        result = hx.play({"net": counting(sizes), "other": other}, board=6, games=games)
        assert result.complete and result.faults == []
        return sizes, [game.moves for game in result.games]

    sizes, moves = run()
    assert max(sizes) == 64 and mean(sizes) >= 32
    assert run() == (sizes, moves)


def test_batches_are_large_against_a_command():
    sizes = []
    players = {"net": counting(sizes), "engine": "hex-engine --level random --seed {seed}"}
    assert hx.play(players, board=7, games=64, concurrency=64).faults == []
    assert mean(sizes) >= 32


@pytest.mark.filterwarnings("ignore:games are repeating")
def test_a_game_pays_neither_for_waiting_nor_for_the_other_positions():
    def slow(positions):
        time.sleep(0.003 * len(positions))
        return map(anywhere, positions)

    players = {"a": hx.batched(slow), "b": hx.batched(slow)}
    result = hx.play(players, board=2, games=64, time="0.1/move", margin=0, swap=False,
                     openings=["a1"])
    assert result.faults == []


def test_only_the_position_that_raises_loses():
    def network(positions):
        assert all(position.moves != ["a1"] for position in positions)
        return [(anywhere(position), 0.5) for position in positions]

    with pytest.warns(hx.Warning, match="AssertionError"):
        result = hx.play({"net": hx.batched(network), "b": anywhere}, board=4, games=8,
                         openings=["a1", "b1", "c1", "d1"])
    assert [(fault.game, fault.player) for fault in result.faults] == [(2, "net")]


@pytest.mark.parametrize("function, words", [
    (lambda positions: [anywhere(positions[0])], "returned 1 answers for 4 positions"),
    (lambda positions: None, "returned NoneType"),
])
def test_a_function_that_cannot_answer_a_batch_loses_all_its_games(function, words):
    with pytest.warns(hx.Warning, match=words):
        result = hx.play({"net": hx.batched(function), "b": anywhere}, board=4, games=4)
    assert [fault.player for fault in result.faults] == ["net"] * 4


def test_a_game_that_hangs_holds_up_no_other():
    with open("agent.py", "w") as file:
        file.write("import os, time\n"
                   "def choose_move(position):\n"
                   "    while position.moves == ['a1'] and not os.path.exists('go'):\n"
                   "        time.sleep(0.01)\n"
                   "    return position.empty_cells[0]\n")

    def network(positions):
        if any(len(position.moves) > 3 for position in positions):
            open("go", "w").close()
        return map(anywhere, positions)

    players = {"net": hx.batched(network), "agent": {"protocol": "python", "command": "agent.py"}}
    assert hx.play(players, board=4, openings=["a1"], move_timeout=60).faults == []


def test_a_method_can_be_batched():
    class Net:
        @hx.batched
        def choose(self, positions):
            return map(anywhere, positions)

    assert hx.play([Net().choose, anywhere], board=3).faults == []


def test_batched_takes_only_a_function():
    with pytest.raises(TypeError, match="takes a function"):
        hx.batched("mohex")
