"""The position that a function gets, in this process and through the protocol `python`."""

import random
import sys

import numpy as np
import pytest

import hexarena as hx


def positions_and_result(board):
    positions = []

    def player(position):
        positions.append(position)
        return "swap" if position.can_swap and random.random() < 0.5 else random.choice(
            position.actions)

    return positions, hx.play({"a": player, "b": player}, board=board, games=10, openings="none")


def test_positions_are_those_of_the_training_arrays():
    positions, result = positions_and_result(5)
    assert any("swap" in game.moves for game in result.games)
    played = [move for game in result.games for move in game.moves]
    plain, canonical = hx.arrays(result), hx.arrays(result, canonical=True)
    assert np.array_equal([position.array for position in positions], plain["boards"])
    assert np.array_equal([position.canonical.array for position in positions], canonical["boards"])
    assert [position.to_move for position in positions] == list(plain["to_move"])
    for position, move, action, seen in zip(positions, played, plain["move"], canonical["move"]):
        assert position.action(move) == action == position.action(position.canonical.back(seen))
        assert position.action(position.move(action)) == action


@pytest.mark.parametrize("board", ["5x3", "2x28"])
def test_the_attributes_agree_on_oblong_boards(board):
    for real in positions_and_result(board)[0]:
        for position in (real, real.canonical):
            names = np.array([None, "black", "white"])[position.array]
            assert names.tolist() == position.board
            assert position.array.shape == (position.rows, position.columns)
            assert list(map(tuple, np.argwhere(position.array == 0))) == position.empty_cells
            assert list(position.mask) == [*(position.array.flat == 0), position.can_swap]
            assert list(np.flatnonzero(position.mask)) == position.actions
        view = real.canonical
        assert view.colour == "black"
        assert np.array_equal(view.array, real.array if real.to_move == 1 else -real.array.T)
        assert sorted(map(view.back, view.empty_cells)) == real.empty_cells
        if real.moves and real.moves[-1] != "swap":
            assert view.array.flat[view.action(view.moves[-1])] == -1


def test_best_takes_the_swap_only_from_scores_that_have_it():
    position = hx.Position(b"B...", 2, "white", "a1", True, 1.0)
    assert position.best(np.array([[9, 1], [3, 2]])) == position.best([[9, 1], [3, 2]]) == 2
    assert position.best([9, 1, 3, 2, 4]) == 4
    assert position.canonical.back((4, 0.5)) == ("swap", 0.5)
    for scores in ([1, 2, 3], [0, 0, np.nan, 0]):
        with pytest.raises(ValueError):
            position.best(scores)
    with pytest.raises(ValueError):
        position.action("c1")


def test_the_protocol_has_the_same_position_and_seeds_numpy():
    with open("agent.py", "w") as file:
        file.write("import numpy as np\n"
                   "def choose_move(position):\n"
                   "    view = position.canonical\n"
                   "    assert view.mask[:-1].sum() == (view.array == 0).sum()\n"
                   "    return view.back(np.random.choice(view.actions))\n")
    agent = {"protocol": "python", "command": [sys.executable, "agent.py"]}

    def games(seed):
        result = hx.play({"a": agent, "b": agent}, board=5, openings="none", seed=seed)
        assert result.faults == []
        return [game.moves for game in result.games]

    assert games(1) == games(1) != games(2)
