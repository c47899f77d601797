"""Runs the fake that the arguments name, but crashes it when it is told of a swap.

To a GTP engine a swap is shown as a White stone on the empty board.
"""

import runpy
import socket
import sys
from pathlib import Path


def heard(text):
    assert "swap" not in text.lower(), "what is a swap?"
    return text


class Input:
    def __init__(self, stream):
        self.stream = stream
        self.is_board_empty = True

    def readline(self):
        line = heard(self.stream.readline())
        assert not (self.is_board_empty and line.startswith("play w")), "Black moves first"
        if line.startswith(("clear_board", "play", "genmove")):
            self.is_board_empty = line.startswith("clear_board")
        return line

    def __iter__(self):
        return iter(self.readline, "")


class Socket(socket.socket):
    def recv(self, size):
        return heard(super().recv(size).decode()).encode()


sys.stdin = Input(sys.stdin)
socket.socket = Socket
del sys.argv[0]
runpy.run_path(str(Path(__file__).with_name(sys.argv[0])))
