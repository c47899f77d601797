import sys

from strategy import SWAPS, choose

OTHER = {"R": "B", "B": "R"}
colour = sys.argv[1]
while True:  # It crashes at the end of its input, as real ones do.
    news, move, board, turn, _ = input().split(";")
    rows = board.split(",")
    assert len(rows) == int(sys.argv[2])
    if news == "SWAP":
        colour = OTHER[colour]
    elif news == "CHANGE":
        row, column = map(int, move.split(","))
        assert rows[row][column] == OTHER[colour]
    if SWAPS and turn == "2":
        colour = OTHER[colour]
        print("-1,-1")
    else:
        print("%d,%d" % choose(rows, colour, "0", colour == "B"))
