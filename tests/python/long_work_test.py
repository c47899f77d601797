"""Each call here would never end by itself."""

import subprocess
import sys

import pytest

# The second thread can send the signal only if the call has released the GIL.
SCRIPT = """
import os, signal, threading, hexarena as hx
signal.signal(signal.SIGINT, signal.default_int_handler)
os.mkfifo("pipe")
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {}
except KeyboardInterrupt:
    print(hx.solve(board=2).winner, os.listdir())
"""


def output_of(script):
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


@pytest.mark.parametrize("call", [
    "hx.solve(board=11, all=True)", "list(hx.read('pipe'))", "hx.arrays('pipe')",
    "hx.rate('pipe')", "hx.write('pipe', 'out.sgf')"])
def test_ctrl_c_stops_it(call):
    assert output_of(SCRIPT.format(call)) == "black ['pipe']\n"


def test_python_can_exit_while_a_daemon_thread_works():
    assert output_of("""
import threading, hexarena as hx
threading.Thread(target=lambda: hx.solve(board=11, threads=1), daemon=True).start()
with open("many.jsonl", "w") as file:
    file.write('{"size": 3, "moves": []}\\n' * 9000)
threading.Thread(target=lambda: hx.arrays(*["many.jsonl"] * 1000), daemon=True).start()
games = hx.read("many.jsonl")
print(next(games).rows)
""") == "3\n"


def test_a_forked_child_is_told_that_it_cannot_go_on_reading():
    assert "before the process was forked" in output_of("""
import os, warnings, hexarena as hx
warnings.simplefilter("ignore", DeprecationWarning)
with open("many.jsonl", "w") as file:
    file.write('{"size": 3, "moves": []}\\n' * 20000)
games = hx.read("many.jsonl")
next(games)
if os.fork() == 0:
    try:
        list(games)
    except hx.UsageError as error:
        print(error)
else:
    os.wait()
""")
