import csv
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import hexarena as hx

ROWS = [("new", "old", "new"), ("old", "new", "new")] * 30 \
    + [("new", "old", "old"), ("old", "new", "old")] * 5


def test_the_figures_are_those_of_the_tool(tool, examples):
    source = examples / "club.csv"
    name = hx.rate(source).players[-1].name
    flags = ["table", source, "--anchor", f"{name}=1500:20", "--model", "static"]
    ratings = hx.rate(source, anchors={name: (1500, 20)}, model="static")
    assert ratings == json.loads(tool("hex-rate", *flags, "--format", "json"))
    assert repr(ratings) + "\n" == tool("hex-rate", *flags)
    assert set(ratings) <= set(hx.Ratings.__annotations__)
    assert set(ratings.rows()[0]) == set(hx.RatedPlayer.__annotations__)


def test_rows_and_games_rate_as_their_files_do(examples):
    with open(examples / "club.csv", encoding="utf-8") as file:
        next(file)  # its title
        assert hx.rate(csv.DictReader(file)) == hx.rate(examples / "club.csv")
    games = examples / "records/club.sgf"
    assert hx.rate(hx.read(games)) == hx.rate(games)
    assert hx.rate(np.array(ROWS)) == hx.rate(ROWS[:5], iter(ROWS[5:])) == hx.rate(ROWS)


def test_an_anchor_holds_and_the_best_comes_first():
    new, old = hx.rate(ROWS + [("new", "old", None)], anchors={"old": 0}).players
    assert (old.name, old.elo, new.name, new.games) == ("old", 0, "new", 70)
    assert 0 < new.low < new.elo < new.high


def test_ratings_of_one_players_games_come_with_a_warning():
    with pytest.warns(hx.Warning, match="fitted to them alone"):
        assert hx.rate(ROWS + [("old", "x", "x")], player="new").games == len(ROWS)


def test_a_frame_of_pandas_goes_in_and_comes_out(examples):
    pandas = pytest.importorskip("pandas")
    ratings = hx.rate(ROWS)
    assert hx.rate(pandas.DataFrame(ROWS)) == ratings
    assert hx.rate(pandas.read_csv(examples / "club.csv", skiprows=1)) \
        == hx.rate(examples / "club.csv")
    games = examples / "records/club.sgf"
    assert hx.rate(pandas.DataFrame(hx.read(games))) == hx.rate(games)
    assert list(pandas.DataFrame(ratings.players).name) == ["new", "old"]


@pytest.mark.parametrize("rows, keywords, message", [
    ([], {}, "no games to rate"),
    (ROWS[:2] + [("a", "b", "c")], {}, '^row 3: the winner "c" is neither "a" nor "b"'),
    ([("a", "b")], {}, "is not a game or a row"),
    ([{"first": "a", "second": "b", "score": 1}], {}, "winner"),
    ([{"x": 1, "y": 2, "z": 3}], {}, "first, second and winner"),
    ({"first": ["a"], "second": ["b"], "winner": ["a"]}, {}, "zip them"),
    (ROWS, {"anchors": {"nobody": 0}}, "nobody"),
    (ROWS, {"anchors": {"old": float("nan")}}, "anchor"),
    (ROWS, {"prior": -1}, "prior"),
])
def test_bad_input_is_named(rows, keywords, message):
    with pytest.raises(hx.UsageError, match=message):
        hx.rate(rows, **keywords)


def test_names_stay_whole_and_stay_text():
    names = ['<b>"x",\n$1$', "=1+1"]
    ratings = hx.rate([(*names, names[0]), (*names, names[1]), (*names, "first")])
    assert [player.name.replace("\n", " ") for player in ratings.players] \
        == ['<b>"x", $1$', "=1+1"]
    assert "&lt;b&gt;" in ratings._repr_html_() and "<b>" not in ratings._repr_html_()


def test_sprt_is_that_of_the_tool(tool, examples):
    result = hx.sprt(examples / "match.pgn", elo1=50)
    assert result == json.loads(tool("hex-rate", "sprt", examples / "match.pgn", "--elo1", 50,
                                     "--format", "json"))
    assert set(result) == set(hx.SprtResult.__annotations__)
    assert hx.sprt(ROWS, elo1=100).verdict == "H1"
    assert hx.sprt(ROWS, test="old", elo1=100).verdict == "H0"


def test_reading_a_database_drops_no_lock_that_this_process_has_on_it(tool):
    Path("t.json").write_text(json.dumps({"board": 3, "games": 2, "engines": [
        {"name": name, "command": "hex-engine --level random"} for name in "ab"]}))
    tool("hex-tourney", "run", "t.json", "--db", "t.db")
    connection = sqlite3.connect("t.db")
    connection.executescript("PRAGMA journal_mode=WAL; SELECT * FROM results")
    assert hx.rate("t.db").games == 2
    # Whoever closes the database last removes the log.
    other = "import sqlite3; c = sqlite3.connect('t.db'); c.execute('SELECT 1 FROM results'); " \
            "c.close()"
    subprocess.run([sys.executable, "-c", other], check=True)
    assert Path("t.db-wal").exists()
    connection.close()
