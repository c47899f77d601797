"""The argument is json, simple or keep-running.

It insists on the opening c2, unless `book` follows. Then it answers any opening with a6.
"""

import json
import sys

from strategy import choose, empty_board, place

FORM = sys.argv[1]
HAS_BOOK = "book" in sys.argv


def cell_of(move):
    return move["x"], move["y"]


def read_history():
    if FORM == "simple":
        return [tuple(map(int, input().split())) for _ in range(2 * int(input()) - 1)]
    given = json.loads(input())
    requests, responses = given["requests"], given["responses"]
    assert given.get("data", 0) in (len(responses), 0 if len(responses) == 1 else None)
    turns = [cell_of(move) for pair in zip(requests, responses) for move in pair]
    return turns + [cell_of(requests[-1])]


turns = read_history()
while True:
    rows = empty_board(11)
    stones = [cell for cell in turns if cell != (-1, -1)]
    assert HAS_BOOK or stones[:1] in ([], [(1, 2)]), "every game begins with c2"
    for number, cell in enumerate(stones):
        place(rows, cell, "BW"[number % 2])
    assert (turns[0] == (-1, -1)) == (len(stones) % 2 == 0)
    x, y = choose(rows, "BW"[len(stones) % 2], ".", len(stones) % 2 == 1) if stones else (1, 2)
    if HAS_BOOK and len(stones) == 1:
        x, y = 5, 0
    if FORM == "simple":
        print(x, y, "\n")
    else:
        print(json.dumps({"response": {"x": x, "y": y}, "data": (len(turns) + 1) // 2}))
    if FORM != "keep-running":
        break
    print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<")
    turns += [(x, y), cell_of(json.loads(input()))]
