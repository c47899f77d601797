from strategy import SWAPS, cell_named, choose, count_stones, empty_board, name_of, place

size, colour = input().split()
own, theirs = ("r", "b") if colour == "red" else ("b", "r")
rows = empty_board(int(size))


def swap_pieces():
    return [["b" if mark == "r" else "." for mark in column] for column in zip(*rows)]


while True:
    last = input()
    if last == "swap-pieces":
        rows = swap_pieces()
    elif last != "empty":
        place(rows, cell_named(last), theirs)
    assert [input().split(" ") for _ in rows] == rows
    if SWAPS and own == "b" and count_stones(rows) == 1:
        rows = swap_pieces()
        print("swap-pieces")
    else:
        cell = choose(rows, own, ".", own == "b")
        place(rows, cell, own)
        print(name_of(cell), "hello there")
