"""Tournaments between functions and commands."""

import json
import os
import pickle
import random
import sys
import threading
import time

import numpy as np
import pytest

import hexarena as hx

pytestmark = pytest.mark.filterwarnings("ignore:games are repeating")

ENGINE = "hex-engine --level random --seed {seed}"


def anywhere(position):
    return random.choice(position.empty_cells)


def by_numpy(position):
    return np.random.choice(position.actions)


def straight(position):
    view = position.canonical
    return view.back(min(view.empty_cells, key=lambda cell: cell[1]))


def moves_of(result):
    return [game.moves for game in result.games]


def test_functions_commands_and_entries_meet_and_the_tools_read_their_database(tool):
    players = {"f": anywhere, "line": ENGINE, "entry": {"command": ENGINE.split(), "time": 60},
               "timed": {"function": straight, "time": "5/move"}}
    result = hx.play(players, board=4, games=4, db="x.db", concurrency=2)
    assert result.complete and len(result.games) == 24 and result.faults == []
    assert result.status == json.loads(tool("hex-tourney", "status", "x.db", "--format", "json"))
    assert result.games == list(hx.read("x.db"))
    assert hx.rate(result).players == hx.rate("x.db").players == result.players
    assert hx.write(result, "x.sgf") == 24
    assert len(hx.arrays(result)["move"]) == sum(map(len, moves_of(result)))


def test_without_a_database_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    seen = []

    def looks(position):
        seen.extend(os.listdir())
        return anywhere(position)

    assert len(hx.play({"a": looks, "b": ENGINE}, board=3).games) == 2
    assert seen + os.listdir() == []


def test_a_report_needs_no_database():
    hx.play([anywhere, straight], board=3, report="page.html")
    assert os.listdir() == ["page.html"]


def test_the_result_is_rows_text_and_html_and_can_be_pickled():
    result = hx.play({"<b>": straight, "b": anywhere}, board=5, games=20, swap=False)
    assert result.champions == ["<b>"]
    row = result.rows()[0]
    assert (row["name"], row["wins"]) == ("<b>", result.standings[0].wins)
    assert row["low"] < row["elo"] < row["high"]
    assert "<b>" in repr(result)
    assert "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert pickle.loads(pickle.dumps(result)).games == result.games


@pytest.mark.parametrize("keys", [
    {"format": "swiss"}, {"format": "knockout"}, {"format": "gauntlet"},
    {"format": "ladder", "games": 4}, {"format": "adaptive", "adaptive": {"budget": 20}},
    {"adjudicate": "proof"}, {"variant": "beck"}, {"board": (4, 3)}, {"time": "60+1"},
], ids=str)
def test_every_format_and_rule_is_played_to_its_end(keys):
    players = [anywhere, by_numpy, hx.batched(lambda batch: map(anywhere, batch))]
    for field in (players[:2], players):
        result = hx.play(field, **{"board": 4, **keys})
        assert result.complete and result.games and result.faults == []


def test_an_sprt_reaches_its_verdict():
    result = hx.play([straight, anywhere], board=5, format="sprt", sprt={"elo1": 100})
    assert result.complete and result.status.sprt["verdict"] == hx.sprt(result).verdict == "H1"


def test_swept_and_tuned_values_are_keywords():
    seen = set()

    def player(position, c):
        seen.add(c)
        return anywhere(position)

    result = hx.play({"p": {"function": player, "sweep": {"c": [1, 2.5, "x"]}}}, board=3)
    assert seen == {1, 2.5, "x"}
    assert {line.name for line in result.standings} == {"p c=1", "p c=2.5", "p c=x"}
    seen.clear()
    tune = {"games": 20, "parameters": [{"name": "c", "min": 3, "max": 4}]}
    assert hx.play([player], board=4, format="tune", tune=tune).complete
    assert len(seen) > 5 and all(3 <= value <= 4 for value in seen)


@pytest.mark.parametrize("rival", [by_numpy, ENGINE])
def test_games_depend_on_the_seed_alone(rival):
    def games(**keys):
        players = {"a": anywhere, "b": rival}
        return moves_of(hx.play(players, board=5, games=6, openings="none", restart=True, **keys))

    assert games(seed=5) == games(seed=5, concurrency=3) != games(seed=6)
    assert len(set(map(tuple, games()))) == 6


def test_the_callers_generators_go_on_where_they_were():
    def draws(between):
        random.seed(1)
        np.random.seed(1)
        between()
        return random.random(), np.random.random()

    assert draws(lambda: hx.play([anywhere, by_numpy], board=3)) == draws(lambda: None)


def test_functions_are_called_on_the_calling_thread():
    threads = set()

    def player(position):
        threads.add(threading.get_ident())
        return anywhere(position)

    def play():
        batched = hx.batched(lambda positions: map(player, positions))
        hx.play({"a": player, "b": player, "c": batched, "d": ENGINE}, board=3, concurrency=2)

    thread = threading.Thread(target=play)
    thread.start()
    thread.join()
    assert threads == {thread.ident}


def test_a_win_rate_is_stored_with_its_move():
    def sure(position):
        return anywhere(position), np.float32(0.75)

    players = {"sure": sure, "b": anywhere}
    for game in hx.play(players, board=3, openings="none").games:
        own = 0 if game.first == "sure" else 1
        assert set(game.evaluations[own::2]) == {0.75}
        assert set(game.evaluations[1 - own::2]) == {None}
    assert hx.play(players, board=3, evaluations=False).games[0].evaluations is None


def test_a_win_rate_out_of_range_is_warned_of_and_loses_nothing():
    with pytest.warns(UserWarning, match="from 0 to 1"):
        result = hx.play({"a": lambda p: (anywhere(p), -0.5), "b": anywhere}, board=3)
    assert result.faults == []


@pytest.mark.parametrize("rival", [anywhere, ENGINE])
def test_an_exception_loses_its_game_and_keeps_its_traceback(rival, tool):
    def fragile(position):
        return anywhere(position) if position.colour == "black" else {}["no such \udc80 key"]

    with pytest.warns(hx.Warning, match="KeyError"):
        result = hx.play({"fragile": fragile, "b": rival}, board=4, db="x.db")
    [fault] = result.faults
    assert (fault.game, fault.player, fault.void) == (2, "fragile", False)
    assert "in fragile" in fault.traceback and "_functions.py" not in fault.traceback
    assert (result.games[1].winner, result.games[1].reason) == ("first", "crash")
    assert "in fragile" in tool("hex-tourney", "faults", "x.db", 2)


@pytest.mark.parametrize("answer, reason", [
    (None, "protocol"), (True, "protocol"), (1.0, "protocol"), ((1.0, 1.0), "protocol"),
    ("\udc80", "protocol"), (10 ** 30, "protocol"), ((1, 2, 3), "protocol"),
    (("a2", "x"), "protocol"), (np.zeros(9), "protocol"), (-1, "illegal-move"),
    (10, "illegal-move"), (9, "illegal-move"), ("a1", "illegal-move"), ("pass", "illegal-move"),
    ((0, 3), "illegal-move"),
], ids=ascii)
def test_a_bad_answer_loses(answer, reason):
    with pytest.warns(hx.Warning):
        result = hx.play({"bad": lambda position: answer, "b": anywhere}, board=3, swap=False,
                         openings=["a1"])
    assert [(game[game.winner], game.reason) for game in result.games] == [("b", reason)] * 2


def test_a_player_that_always_fails_is_suspended():
    with pytest.warns(hx.Warning) as warned:
        result = hx.play({"bad": lambda position: sys.exit(1), "b": anywhere}, board=3, games=1000)
    assert not result.complete and "suspended" in str(warned[-1].message)


def test_a_late_answer_loses_and_an_endless_function_is_broken_off():
    def slow(position):
        time.sleep(0.1)
        return anywhere(position)

    def endless(position):
        while True:
            pass

    for player in (slow, endless):
        with pytest.warns(hx.Warning):
            result = hx.play({"late": {"function": player, "time": "0.01/move"}, "b": anywhere},
                             board=3, games=1, margin=0)
        assert (result.games[0].winner, result.games[0].reason) == ("second", "time")
    assert "in endless" in result.faults[0].traceback


@pytest.mark.parametrize("players, keys, error, words", [
    (anywhere, {}, TypeError, "a dict by name"),
    ({"a": 3, "b": anywhere}, {}, TypeError, "a player is"),
    ({1: anywhere, "b": anywhere}, {}, TypeError, "name of a player"),
    ({"a": anywhere}, {}, hx.UsageError, "two"),
    ({}, {}, hx.UsageError, "two"),
    ([anywhere, anywhere], {}, hx.UsageError, "two engines are called"),
    ([anywhere, lambda board, player: 0], {}, hx.UsageError, "cannot take"),
    ([anywhere, "no-such-program"], {}, hx.UsageError, "was not found"),
    ([anywhere, "human"], {}, hx.UsageError, "a person"),
    ([anywhere, {"function": straight, "ram_mb": 9}], {}, hx.UsageError, "'ram_mb' cannot apply"),
    ([anywhere, straight], {"gmaes": 2}, hx.UsageError, '^[^:]*"gmaes".*"games"'),
    ([anywhere, straight], {"board": 99}, hx.UsageError, '^"board"'),
    ([anywhere, straight], {"games": object()}, hx.UsageError, "games"),
    ([anywhere, straight], {"db": ""}, hx.UsageError, "`db`"),
    ([anywhere, straight], {"db": "no/folder.db"}, hx.Error, "no/folder.db"),
    ([anywhere, straight], {"sandbox": True}, hx.UsageError, "cannot be put in a sandbox"),
    ([anywhere, straight], {"executor": {"kind": "slurm"}}, hx.UsageError, "another machine"),
])
def test_bad_arguments_are_refused_before_any_game(players, keys, error, words):
    with pytest.raises(error, match=words):
        hx.play(players, **{"db": "x.db", **keys})
    assert os.listdir() == []
