"""An agent that searches, and so beats a random opponent even when it mistakes its colour.

    searching_agent.py PROTOCOL SWAPS FLAW [the protocol's own arguments]

PROTOCOL    manchester-line or manchester-tcp, where it reads each board; or alberta
SWAPS       never, always, seldom (every third time, by the file `offers`), or corner (only there)
FLAW        none, forgets (its own swap) or ignores (its opponent's)
"""

import os
import random
import socket
import sys
from functools import lru_cache

from strategy import STEPS, cell_named, name_of

PROTOCOL, SWAPS, FLAW = sys.argv[1:4]
OTHER = {"R": "B", "B": "R"}
random.seed(1)


def winner(cells, size):
    """Of a full board."""
    waiting = [cell for cell in range(size) if cells[cell] == "R"]
    seen = set(waiting)
    while waiting:
        row, column = divmod(waiting.pop(), size)
        if row == size - 1:
            return "R"
        for down, right in STEPS:
            cell = (row + down) * size + column + right
            if row + down >= 0 and 0 <= column + right < size and cell not in seen:
                seen.add(cell)
                waiting += [cell] if cells[cell] == "R" else []
    return "B"


def empty_cells(cells):
    return [cell for cell, mark in enumerate(cells) if mark == "0"]


@lru_cache(maxsize=None)
def wins_by(cells, size, cell, colour):
    after = cells[:cell] + colour + cells[cell + 1:]
    if "0" not in after:
        return winner(after, size) == colour
    return not any(wins_by(after, size, reply, OTHER[colour]) for reply in empty_cells(after))


def search(cells, size, colour):
    """Solves an endgame, and otherwise takes the cell that it held most often in won playouts."""
    empty = empty_cells(cells)
    if len(empty) <= 9:
        return divmod(max(empty, key=lambda cell: wins_by(cells, size, cell, colour)), size)
    score = dict.fromkeys(empty, 0)
    for _ in range(200):
        random.shuffle(empty)
        own = empty[::2]
        full = list(cells.replace("0", OTHER[colour]))
        for cell in own:
            full[cell] = colour
        gain = 1 if winner(full, size) == colour else -1
        for cell in empty:
            score[cell] += gain if full[cell] == colour else -gain
    return divmod(max(score, key=score.get), size)


def wants_swap(cells, size):
    if SWAPS == "seldom":
        with open("offers", "a") as offers:
            offers.write("x")
        return os.path.getsize("offers") % 3 == 0
    return SWAPS == "always" or (SWAPS == "corner" and cells[size - 1] != "0")


class Agent:
    def __init__(self, colour):
        self.colour = colour
        self.may_swap = colour == "B"

    def see_swap(self):
        if FLAW != "ignores":
            self.colour = OTHER[self.colour]

    def move(self, cells, size):
        """Returns None for a swap."""
        may_swap, self.may_swap = self.may_swap, False
        if may_swap and cells.count("0") == len(cells) - 1 and wants_swap(cells, size):
            if FLAW != "forgets":
                self.colour = OTHER[self.colour]
            return None
        return search(cells, size, self.colour)


def speak_lines():
    agent = Agent(sys.argv[4])
    for line in sys.stdin:
        news, _, board, _, _ = line.split(";")
        if news == "SWAP":
            agent.see_swap()
        print("%d,%d" % (agent.move(board.replace(",", ""), int(sys.argv[5])) or (-1, -1)))


def speak_tcp():
    link = socket.create_connection(("127.0.0.1", 1234))
    has_swapped = False
    for line in link.makefile():
        words = line.strip().split(";")
        if words[0] == "END":
            return
        if words[0] == "START":
            size, agent = int(words[1]), Agent(words[2])
            cells, to_move = "0" * size * size, "R"
        else:
            cells, to_move = words[2].replace(",", ""), words[3]
        if words[1] == "SWAP" and not has_swapped:
            agent.see_swap()
        if to_move == agent.colour:
            cell = agent.move(cells, size)
            has_swapped |= cell is None
            link.sendall(b"%d,%d\n" % cell if cell else b"SWAP\n")


def speak_alberta():
    agent = Agent("R" if sys.argv[4] == "black" else "B")
    for line in sys.stdin:
        command, *rest = line.split()
        if command == "init_board":
            size = int(rest[0])
            cells = ["0"] * size * size
        elif command in ("sety", "seto"):
            column, row = cell_named(rest[0])
            cells[row * size + column] = agent.colour if command == "sety" else OTHER[agent.colour]
        elif command == "swap":
            agent.see_swap()
        elif command == "make_move":
            cell = agent.move("".join(cells), size)
            if cell:
                cells[cell[0] * size + cell[1]] = agent.colour
            print(name_of(cell[::-1]) if cell else "swap")


{"manchester-line": speak_lines, "manchester-tcp": speak_tcp, "alberta": speak_alberta}[PROTOCOL]()
