import json
import os
import pickle
import shutil
import warnings
from datetime import date
from pathlib import Path

import pytest

import hexarena as hx

GAME = {"columns": 3, "rows": 3, "first": "a", "second": "b", "moves": ["b2", "swap", "a1"],
        "winner": "second", "reason": "resignation"}


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def database(tool):
    Path("t.json").write_text(json.dumps({"board": 4, "games": 4, "engines": [
        {"name": name, "command": "hex-engine --level random --seed {seed}"} for name in "ab"]}))
    tool("hex-tourney", "run", "t.json", "--db", "t.db")
    return "t.db"


def test_games_are_the_json_of_the_tool(tool, examples, database):
    sources = [examples / "records", shutil.make_archive("all", "zip", examples / "records"),
               database, "https://hexworld.org/board/#5c1,a1b2"]
    expected = json_lines(tool("hex-record", "convert", *sources, "--to", "jsonl", "--metadata"))
    games = list(hx.read(*sources))
    assert games == expected and len(games) > 10
    for game in games:
        assert all(getattr(game, key) == value for key, value in game.items())
        assert set(game) <= {*hx.Game.__annotations__, "swap"}


def test_a_game_has_defaults_and_can_be_pickled(examples):
    game = next(hx.read(examples / "records/club.sgf"))
    assert (game.variant, game.swap) == (None, True)
    assert game.source == str(examples / "records/club.sgf")
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, copy.source) == (game, game.source)
    with pytest.raises(AttributeError):
        game.moevs


@pytest.mark.parametrize("keywords, flags", [
    ({"board": 13}, "--board|13"),
    ({"board": (5, 5), "unique": False, "event": None}, "--board|5"),
    ({"player": ["a*", "bo"], "min_moves": 3}, "--player|a*|--player|bo|--min-moves|3"),
    ({"position": ["c2", "swap"]}, "--position|c2 swap"),
    ({"position": ["c2 swap", ["a1"]]}, "--position|c2 swap|--position|a1"),
    ({"since": date(2000, 1, 2), "unique": True}, "--since|2000-01-02|--unique"),
    ({"aliases": {"Ada": "--x=y"}, "result": "decided"}, "--alias|Ada = --x=y|--result|decided"),
])
@pytest.mark.filterwarnings("ignore:.*inferred-date")
def test_keywords_are_the_options(tool, examples, keywords, flags):
    expected = json_lines(tool("hex-record", "convert", examples / "records", "--to", "jsonl",
                               "--metadata", *flags.split("|")))
    assert list(hx.read(examples / "records", **keywords)) == expected != []


@pytest.mark.parametrize("keywords, error, message", [
    ({"bord": 5}, TypeError, 'did you mean "board"'),
    ({"help": True}, TypeError, "unexpected keyword"),
    ({"board": 99}, ValueError, "`board` takes N or COLUMNSxROWS"),
    ({"board": True}, ValueError, "not True or False"),
    ({"unique": "yes"}, ValueError, "`unique` takes True or False"),
    ({"min_moves": -1}, ValueError, "`min_moves`"),
    ({"player": object()}, ValueError, "`player` cannot take"),
    ({"player": []}, ValueError, "is empty"),
    ({"since": "soon"}, ValueError, "not a date"),
])
def test_bad_keywords_raise_at_the_call(examples, keywords, error, message):
    with pytest.raises(error, match=message):
        hx.read(examples / "records", **keywords)


def test_bad_sources_raise():
    with pytest.raises(FileNotFoundError, match="none.sgf: no such file"):
        hx.read("none.sgf")
    for wrong in [(), (5,), (None,)]:
        with pytest.raises(TypeError):
            hx.read(*wrong)
    Path("junk").write_bytes(bytes(range(256)))
    with pytest.raises(hx.UsageError, match="junk.*no-records"):
        list(hx.read("junk"))
    with pytest.raises(hx.UsageError, match='^game 2, move 2: "a1" is already occupied'):
        list(hx.read([GAME, dict(GAME, moves=["a1", "a1"])]))


def test_faults_are_warnings_in_the_callers_name_and_nothing_is_printed(capfd):
    Path("g.sgf").write_text("(;GM[11]SZ[3];B[a1];W[a1])\n" * 30 + "(;GM[11]SZ[3];B[a1])")
    with pytest.warns(hx.Warning) as caught:
        assert len(list(hx.read("g.sgf"))) == 1
    assert len(caught) == 21 and caught[0].filename == __file__
    assert "g.sgf:1:" in str(caught[0].message)
    assert "10 more errors of this kind; `all_findings=True`" in str(caught[-1].message)
    assert capfd.readouterr() == ("", "")
    with pytest.raises(hx.Warning, match="occupied"):
        list(hx.read("g.sgf"))


def test_reading_is_lazy_and_leaves_no_thread_or_file_open():
    Path("many.jsonl").write_text((json.dumps(GAME) + "\n") * 20_000)
    Path("late.jsonl").write_text("")
    before = len(os.listdir("/proc/self/fd"))
    games = hx.read("many.jsonl", "late.jsonl")
    next(games)
    Path("late.jsonl").write_text(json.dumps(dict(GAME, first="late")))
    assert list(games)[-1].first == "late"
    for _ in range(5):
        next(hx.read("many.jsonl"))
    assert len(os.listdir("/proc/self/fd")) == before


@pytest.mark.parametrize("name, to", [
    ("o.sgf", None), ("o.hsgf", None), ("o.jsonl", None), ("o.txt", None), ("o.CSV", None),
    ("o.pgn", None), ("o", "hexworld"), ("o", "trmph")])
def test_write_gives_the_games_of_the_tool(tool, examples, database, name, to):
    sources = [examples / "records/club.sgf", database]
    form = to or {"o.txt": "moves"}.get(name, name[2:].lower())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        assert hx.write(hx.read(*sources), name, to) == len(list(hx.read(*sources)))
        hx.write(sources, "merged", form)
    merged = tool("hex-record", "convert", *sources, "--to", form)
    assert Path("merged").read_text() == merged
    if form == "sgf":  # games in memory gain no source files
        merged = "".join(tool("hex-record", "convert", source, "--to", form) for source in sources)
    assert Path(name).read_text() == merged


def test_write_keeps_comments_unless_the_game_was_changed():
    Path("in.sgf").write_text("(;GM[11]SZ[3]PB[a];B[a1]C[bold](;W[b2])(;W[c3]))")
    game, = hx.read("in.sgf")
    hx.write([GAME, game], "out.sgf", set={"event": "cup"})
    assert "C[bold]" in Path("out.sgf").read_text() and "W[c3]" in Path("out.sgf").read_text()
    assert [each.event for each in hx.read("out.sgf")] == ["cup", "cup"]
    with pytest.warns(hx.Warning, match="comments"):
        hx.write(game, "out.jsonl")
    game.first = "z"
    with pytest.warns(hx.Warning, match="changed after reading"):
        hx.write(game, "out.sgf")
    assert next(hx.read("out.sgf")).first == "z"


def test_write_replaces_only_what_the_tools_would(database):
    Path("notes.sgf").write_text("my notes")
    hx.write([GAME], "a.sgf")
    for games, name, why in [([GAME], "notes.sgf", "would be lost.*`force=True`"),
                             ([GAME], database, "holds a database"),
                             (hx.read("a.sgf"), "a.sgf", "part of the input"),
                             ([], "a.sgf", "no game to write"),
                             ([GAME, dict(GAME, moves=["z9"])], "a.sgf", "game 2"),
                             ([GAME, 5], "a.sgf", "5 is not a game")]:
        before = Path(name).read_bytes()
        with pytest.raises(hx.UsageError, match=why):
            hx.write(games, name, "sgf")
        assert Path(name).read_bytes() == before
    assert hx.write([GAME], "notes.sgf", force=True) == 1
    assert list(hx.read("notes.sgf")) == [GAME]


def test_write_names_a_bad_place():
    with pytest.raises(FileNotFoundError, match="cannot write no/a.sgf"):
        hx.write([GAME], "no/a.sgf")
    with pytest.raises(hx.UsageError, match="does not end in one of .sgf"):
        hx.write([GAME], "a.doc")
    with pytest.raises(hx.UsageError, match="name of a file"):
        hx.write([GAME], "-", "sgf")


def test_a_game_draws_itself_with_its_names_as_text():
    game, = hx.read(dict(GAME, first="<script>\x1b"))
    assert repr(game) == r"<Game '<script>\x1b' v 'b', 3x3, 3 moves, second won by resignation>"
    for picture in game._repr_svg_(), game._repr_html_():
        assert "<svg" in picture and "&lt;script" in picture and "<script" not in picture
    assert "(X)" in repr(game.diagram(1)) and "(O)" in repr(game.diagram(2))
    with pytest.raises(hx.UsageError, match="`move` 4 is beyond the game's 3 moves"):
        game.diagram(4)
