"""Stopping a tournament and going on with it, and what counts as the same function."""

import functools
import os
import random
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import hexarena as hx

ENGINE = "hex-engine --level random --seed {seed}"


def anywhere(position):
    return random.choice(position.empty_cells)


def run_script(text, **environment):
    with open("script.py", "w") as file:
        file.write(text)
    return subprocess.run([sys.executable, "script.py"], capture_output=True, text=True,
                          env={**os.environ, **environment}, timeout=120)


SCRIPT = """
import random, time, numpy as np, hexarena as hx
WEIGHTS = {"centre": [1.0, 2.0]}
table = np.arange(16.0)
rng, log, started, calls = np.random.default_rng(), [time.time()], {"at": time.time()}, 0
def noise():
    return rng.random(16) * 100
class Net:
    def __init__(self, temperature):
        self.temperature, self.moves = temperature, 0
    def play(self, position):
        global calls
        calls += 1
        self.moves += 1
        log.append(started)
        assert position.colour in {"black", "white", "red", "blue"}
        return position.best(table * WEIGHTS["centre"][0] + self.temperature * noise())
net = Net(0.5)
for games in (2, 4):
    hx.play({"net": net.play, "b": lambda p: random.choice(p.actions)}, board=4, games=games,
            db="x.db")
print(calls > 0)
"""


def test_a_script_resumes_until_its_player_changes():
    assert run_script(SCRIPT, PYTHONHASHSEED="1").stdout == "True\n"
    same = run_script("# A comment moves every line.\n" + SCRIPT, PYTHONHASHSEED="2")
    assert same.stdout == "False\n", same.stderr
    for old, new in [("* 100", "* 99"), ("Net(0.5)", "Net(0.6)"), ("[1.0, 2.0]", "[3.0, 2.0]"),
                     ("arange(16.0)", "ones(16)")]:
        assert "played under other conditions" in run_script(SCRIPT.replace(old, new)).stderr


def closure(index):
    return lambda position: position.empty_cells[index]


def nth(position, index):
    return position.empty_cells[index]


@pytest.mark.parametrize("make", [
    closure,
    lambda index: functools.partial(nth, index=index),
    lambda index: hx.batched(lambda positions: [nth(one, index) for one in positions]),
    lambda index: {"function": closure(random.choice([0, -1])), "version": index},
])
def test_a_changed_player_is_refused_replayed_or_accepted(make):
    def play(index, games, **keys):
        return hx.play({"a": make(index), "b": anywhere}, board=5, games=games, db="x.db", **keys)

    first = play(0, 2).games
    assert play(0, 4).games[:2] == first
    with pytest.raises(hx.UsageError, match="`replay_changed`"):
        play(-1, 4)
    assert play(-1, 4, replay_changed=True).games[0].first_program != first[0].first_program
    assert len(play(0, 6, accept_changes=True).games) == 6


def test_files_belong_to_a_functions_identity():
    def play(weights):
        np.save("net.npy", weights)
        hx.play({"a": {"function": anywhere, "files": "net.npy"}, "b": ENGINE}, board=3, db="x.db")

    play([1])
    play([1])
    with pytest.raises(hx.UsageError, match="other conditions"):
        play([2])


@pytest.mark.parametrize("kind", ["functions", "command", "batched"])
def test_ctrl_c_is_no_loss_and_the_tournament_goes_on_later(kind):
    countdown = [150]

    def player(position):
        countdown[0] -= 1
        if countdown[0] == 0:
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(60)
            except KeyboardInterrupt as interrupt:
                raise RuntimeError("the search failed") from interrupt
        return anywhere(position)

    players = {"a": hx.batched(lambda batch: map(player, batch)) if kind == "batched" else player,
               "b": ENGINE if kind == "command" else anywhere}
    handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        hx.play(players, board=5, games=40, db="x.db", concurrency=2)
    assert signal.getsignal(signal.SIGINT) is handler
    assert signal.pthread_sigmask(signal.SIG_BLOCK, []) == set()
    assert os.listdir() == ["x.db"]
    stored = list(hx.read("x.db"))
    result = hx.play(players, board=5, games=40, db="x.db")
    assert 5 < len(stored) < 40 == len(result.games)
    assert result.faults == [] and all(game in result.games for game in stored)


def test_an_exception_from_the_callers_signal_handler_is_no_loss():
    before = signal.signal(signal.SIGUSR1, lambda number, frame: sys.exit(7))
    try:
        with pytest.raises(SystemExit, match="7"):
            hx.play([lambda position: signal.raise_signal(signal.SIGUSR1), anywhere], db="x.db")
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert list(hx.read("x.db")) == []


def test_ctrl_c_ends_the_wait_for_an_engine_while_other_threads_run():
    with open("agent.py", "w") as file:
        file.write("import os, time\n"
                   "def choose_move(position):\n"
                   "    os.rename('agent.py', str(os.getpid()))\n"
                   "    time.sleep(600)\n")

    def interrupt():
        while os.path.exists("agent.py"):
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        hx.play({"a": anywhere, "b": {"protocol": "python", "command": "agent.py"}}, board=3)
    [engine] = filter(str.isdigit, os.listdir())
    assert not os.path.exists(f"/proc/{engine}")


def test_ctrl_c_ends_a_paused_run(tool):
    def pause_and_interrupt():
        while not os.path.exists("x.db-run/manager"):
            time.sleep(0.01)
        tool("hex-tourney", "pause", "x.db")
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=pause_and_interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        hx.play({"a": anywhere, "b": anywhere}, games=100_000, db="x.db")
    assert "Paused" in tool("hex-tourney", "status", "x.db")


def test_engines_start_without_the_fork_handlers_of_other_libraries():
    # That of OpenBLAS hangs if another thread is multiplying matrices.
    ran = run_script(f"""
import ctypes, hexarena as hx
libc = ctypes.CDLL(None)
libc.__register_atfork(libc.abort, None, None, None)
print(len(hx.play(dict(a={ENGINE!r}, b={ENGINE!r}), board=3).games))
""")
    assert (ran.returncode, ran.stdout) == (0, "2\n"), ran.stderr


def test_python_can_exit_while_a_daemon_thread_plays():
    ran = run_script("""
import random, threading, hexarena as hx
playing = threading.Event()
def player(position):
    playing.set()
    return random.choice(position.actions)
threading.Thread(target=lambda: hx.play(dict(a=player, b=player), games=100000),
                 daemon=True).start()
playing.wait()
""")
    assert (ran.returncode, ran.stderr) == (0, "")
