import sys

from strategy import SWAPS, cell_named, choose, count_stones, empty_board, name_of, place

OTHER = {"black": "white", "white": "black"}
colour = sys.argv[1]
swapped = False
for line in sys.stdin:
    command, *rest = line.split()
    if command == "init_board":
        rows = empty_board(int(rest[0]))
    elif command in ("sety", "seto"):
        # The letter is the row.
        place(rows, cell_named(rest[0])[::-1], colour if command == "sety" else OTHER[colour])
    elif command == "swap":
        colour, swapped = OTHER[colour], True
    elif command == "make_move" and SWAPS and count_stones(rows) == 1 and not swapped:
        colour, swapped = OTHER[colour], True
        print("swap")
    elif command == "make_move":
        cell = choose(rows, colour, ".", colour == "white")
        place(rows, cell, colour)
        print(name_of(cell[::-1]))
    elif command != "quit":
        print("Command not recognised")
