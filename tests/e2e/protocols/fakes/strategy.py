"""How every fake plays. It beats a random opponent only if it knows its own stones and sides."""

import heapq
import os

SWAPS = "FAKE_SWAPS" in os.environ
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, -1))


def choose(rows, own, empty, across):
    """An empty (row, column) on a shortest path from top to bottom, or from left to right."""
    height, width = len(rows), len(rows[0])
    starts = [(row, 0) for row in range(height)] if across else [(0, c) for c in range(width)]
    waiting, seen = [], set()

    def reach(cell, needed):
        row, column = cell
        if 0 <= row < height and 0 <= column < width and rows[row][column] in (own, empty):
            more = needed + [cell] if rows[row][column] == empty else needed
            heapq.heappush(waiting, (len(more), more, cell))

    for start in starts:
        reach(start, [])
    while waiting:
        _, needed, (row, column) = heapq.heappop(waiting)
        if (row, column) in seen:
            continue
        seen.add((row, column))
        if column == width - 1 if across else row == height - 1:
            assert needed, "I have won, and the referee has not noticed"
            return needed[len(needed) // 2]
        for down, right in STEPS:
            reach((row + down, column + right), needed)
    raise AssertionError("I have lost, and the referee has not noticed")


def empty_board(size):
    return [["."] * size for _ in range(size)]


def place(rows, cell, mark):
    assert rows[cell[0]][cell[1]] == ".", "that cell is taken"
    rows[cell[0]][cell[1]] = mark


def count_stones(rows):
    return sum(mark != "." for row in rows for mark in row)


def name_of(cell):
    return chr(ord("a") + cell[1]) + str(cell[0] + 1)


def cell_named(name):
    return int(name[1:]) - 1, ord(name[0]) - ord("a")
