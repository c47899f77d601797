from pathlib import Path

import numpy as np
import pytest

import hexarena as hx

SWAPPED = {"size": 3, "moves": "b1 swap c2 a3", "winner": "second", "reason": "resignation"}


def lists(arrays):
    return {name: array.tolist() for name, array in arrays.items()}


def test_a_swap_reflects_and_recolours_the_stone():
    arrays = hx.arrays(SWAPPED, {"size": 3, "moves": ["a1"]})
    empty = [[0, 0, 0]] * 3
    assert lists(arrays) == {
        "boards": [empty, [[0, 1, 0], [0, 0, 0], [0, 0, 0]], [[0, 0, 0], [-1, 0, 0], [0, 0, 0]],
                   [[0, 0, 0], [-1, 0, 1], [0, 0, 0]], empty],
        "to_move": [1, -1, 1, -1, 1], "winner": [-1, -1, -1, -1, 0], "move": [1, 9, 5, 6, 0],
        "game": [0, 0, 0, 0, 1]}
    assert [array.dtype for array in arrays.values()] == [np.int8] * 3 + [np.int32] * 2
    assert all(array.flags.writeable for array in arrays.values())


def test_the_canonical_mover_is_one_and_joins_top_and_bottom():
    plain, canonical = hx.arrays(SWAPPED), hx.arrays(SWAPPED, canonical=True)
    assert (canonical["boards"][::2] == plain["boards"][::2]).all()
    assert (canonical["boards"][1::2] == -plain["boards"][1::2].transpose(0, 2, 1)).all()
    assert canonical["to_move"].tolist() == [1] * 4
    assert canonical["winner"].tolist() == [-1, 1, -1, 1]
    assert canonical["move"].tolist() == [1, 9, 5, 2]


def test_a_board_that_is_not_square_keeps_its_shape_through_a_swap():
    game = {"size": "3x2", "moves": "c1 swap a1 b3"}
    assert lists(hx.arrays(game)) == {
        "boards": [[[0, 0, 0], [0, 0, 0]], [[0, 0, 1], [0, 0, 0]], [[0, 0, 1], [0, 0, 0]],
                   [[-1, 0, 1], [0, 0, 0]]],
        "to_move": [1, -1, -1, 1], "winner": [-1, -1, 1, 1], "move": [2, 6, 0, 5], "game": [0] * 4}
    with pytest.raises(hx.UsageError, match="`canonical` needs a square board"):
        hx.arrays(game, canonical=True)


def test_arrays_of_several_parts_are_whole():
    names = [f"{column}{row}" for row in range(1, 31) for column in "abcdefghijklmnopqrst"]
    games = [{"size": 63, "moves": names[start:] + ["pass"] * (start % 2)} for start in range(5)]
    with pytest.warns(hx.Warning, match="passes"):
        whole, singles = hx.arrays(games), [hx.arrays(game) for game in games]
        hx.write(games, "a.npz")
    with np.load("a.npz") as stored:
        for name in "boards", "to_move", "move":
            expected = np.concatenate([single[name] for single in singles])
            assert np.array_equal(whole[name], expected) and np.array_equal(stored[name], expected)


def test_mixed_sizes_need_a_board():
    games = [SWAPPED, {"size": 5, "moves": ["a1"]}]
    with pytest.raises(hx.UsageError, match="on 3x3 and on 5x5.*`board`"):
        hx.arrays(games)
    assert hx.arrays(games, board=5)["boards"].shape == (1, 5, 5)
    assert hx.arrays(games, board=7)["boards"].shape == (0, 7, 7)


def test_what_is_left_out_keeps_its_place_in_the_numbering():
    with pytest.warns(hx.Warning, match=r"variants \(1 game\)"):
        arrays = hx.arrays({"size": 3, "moves": ["a1"], "variant": "free-sides"}, SWAPPED)
    assert set(arrays["game"]) == {1}


@pytest.mark.parametrize("canonical", [False, True])
def test_npz_holds_the_same_arrays(tool, examples, canonical):
    source = examples / "records/little-golem.txt"
    expected = hx.arrays(source, board=13, canonical=canonical)
    for _ in "made", "replaced":
        tool("hex-record", "convert", source, "--board", 13, "--to", "npz", "-o", "a.npz",
             *["--canonical"] * canonical)
    hx.write(hx.read(source, board=13), "b.npz", canonical=canonical)
    assert Path("a.npz").read_bytes() == Path("b.npz").read_bytes()
    with np.load("a.npz") as stored:
        assert lists(stored) == lists(expected) and len(expected["move"]) > 0
        assert all(stored[name].dtype == array.dtype for name, array in expected.items())


def test_npz_refuses_other_files_and_options(tool, examples):
    convert = ["hex-record", "convert", examples / "records/little-golem.txt", "--board", 13]
    np.savez("weights.npz", weights=np.ones(3))
    tool(*convert, "--to", "npz", "-o", "weights.npz", status=2)
    for options in ["npz", "--keep-invalid"], ["npz", "--split"], ["sgf", "--canonical"]:
        tool(*convert, "-o", "out", "--to", *options, status=2)
    assert not Path("out").exists()
