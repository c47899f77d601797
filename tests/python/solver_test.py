import json

import pytest

import hexarena as hx


def test_the_short_diagonal_wins_on_four_by_four():
    solution = hx.solve(board=4, moves=[], all=True)
    assert (solution.winner, solution.winning_moves) == ("black", ["d1", "c2", "b3", "a4"])
    assert "4 winning moves" in repr(solution) and solution._repr_svg_().startswith("<svg")
    assert set(solution.rows()[0]) == {key for key in hx.Solution.__annotations__ if key[0] != "_"}


def test_the_answer_is_that_of_the_tool(tool):
    expected = tool("hex-analyze", "solve", "--board", "5x4", "--moves", "b1 swap", "--to-move",
                    "white", "--format", "json")
    assert hx.solve(board=(5, 4), moves=["b1", "swap"], to_move="white") == json.loads(expected)


def test_a_game_is_solved_at_any_move():
    game = {"size": 3, "moves": ["a1", "b2"]}
    assert hx.solve(game, move=0).winner == "black"
    assert hx.solve(game).winner == "white"
    assert hx.solve(game, move=0, moves="b2").to_move == "white"


def test_a_limit_leaves_the_winner_unknown():
    solution = hx.solve(board=11, time=0.01)
    assert (solution.winner, solution.limit) == ("unknown", "time")


@pytest.mark.parametrize("keywords, message", [
    ({}, "give a game"),
    ({"board": 0}, "`board` takes"),
    ({"board": 3, "moves": ["a1", "a1"]}, "move 2, a1, is already occupied"),
    ({"board": 3, "moves": [7]}, "`moves`"),
    ({"board": 3, "time": float("nan")}, "not a number"),
    ({"board": 3, "threads": 0}, "`threads`"),
    ({"board": 63}, "empty cells"),
    ({"game": [{"size": 3, "moves": []}] * 2}, "has more"),
    ({"game": {"size": 3, "moves": [], "variant": "free-sides"}}, "cannot judge"),
])
def test_bad_input_is_named(keywords, message):
    with pytest.raises(hx.Error, match=message):
        hx.solve(**keywords)
