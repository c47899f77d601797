"""The dialogue of `pypolygames human`. The first argument is a game such as Hex11 or Hex11pie."""

import sys

from strategy import SWAPS, cell_named, choose, empty_board, name_of

HAS_PIE = sys.argv[1].endswith("pie")
SIZE = int(sys.argv[1][3:].replace("pie", ""))
machine = 1 if "--human_first" in sys.argv else 0
moves = []  # The pie is taken by playing on the first stone.
is_manual = False
while True:
    rows = empty_board(SIZE)
    stones = list(dict.fromkeys(moves))
    for number, (row, column) in enumerate(stones):
        rows[row][column] = "BW"[number % 2]
    may_take_pie = HAS_PIE and len(moves) == 1
    if len(moves) % 2 == machine and not is_manual:
        is_white = len(stones) % 2 == 1
        moves.append(moves[0] if SWAPS and may_take_pie else
                     choose(rows, "BW"[is_white], ".", is_white))
        print("Performing action", name_of(moves[-1]))
        continue
    cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
    legal = [name_of(cell) for cell in cells if may_take_pie or cell not in stones]
    print("Current board:", *map(" ".join, rows), "Legal Actions:", " ".join(legal), sep="\n")
    word = input("Input action: ")
    if word in legal:
        moves.append(cell_named(word))
    elif word in ("m", "c"):
        is_manual = word == "m"
    elif word == "swap" and is_manual:
        machine = 1 - machine
    else:
        moves = {"u": moves[:-1], "r": []}[word]
