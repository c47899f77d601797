"""Small players of many styles. Each function is given the mover's canonical array."""

import heapq
import random

import numpy as np

STEPS = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]


def neighbours(cell, side):
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS
            if 0 <= cell[0] + down < side and 0 <= cell[1] + right < side]


def distances(board):
    """How many more stones join each cell with the top."""
    rows, side = board.tolist(), len(board)
    found = np.full(board.shape, 99.0)
    queue = [(1 - stone, (0, column)) for column, stone in enumerate(rows[0]) if stone >= 0]
    heapq.heapify(queue)
    seen = {cell for _, cell in queue}
    while queue:
        cost, cell = heapq.heappop(queue)
        found[cell] = cost
        for row, column in neighbours(cell, side):
            if rows[row][column] >= 0 and (row, column) not in seen:
                seen.add((row, column))
                heapq.heappush(queue, (cost + 1 - rows[row][column], (row, column)))
    return found


def builder(board):
    """Plays on its own shortest paths."""
    return -distances(board) - distances(board[::-1, ::-1])[::-1, ::-1]


def blocker(board):
    return builder(-board.T).T


def crossing(board):
    return builder(board) + blocker(board)


def central(board):
    rows, columns = np.indices(board.shape) - len(board) // 2
    return -(abs(rows) + abs(columns) + abs(rows + columns)) / 2


def central_crossing(board):
    return crossing(board) + central(board) / 2


def straight(board):
    """Fills the column that is nearest to being its own."""
    return np.broadcast_to(board.sum(axis=0) - 2 * (board < 0).sum(axis=0), board.shape)


def clinging(board):
    """Plays beside its own stones."""
    padded, side = np.pad(board > 0, 1), len(board)
    return sum(padded[1 + down:, 1 + right:][:side, :side] for down, right in STEPS) == 1


def player(scores, random_moves=0.0):
    def choose(position):
        view = position.canonical
        noise = np.random.random(view.array.shape)
        if random.random() < random_moves:
            return view.back(view.best(noise))
        return view.back(view.best(scores(view.array) + noise / 4))
    return choose
