"""MiniZero's console for Hex, in its own terms: x is the letter and y the number less one, Black
joins x = 0 to the last x, and (x + 1, y + 1) is a neighbour.

Arguments: the board's side, then `no-swap` to switch its rule off. Before each new game and at the
end it appends its own verdict on the last game to `verdicts`.
"""

import sys

from strategy import SWAPS, choose

SIDE = int(sys.argv[1])
HAS_SWAP = "no-swap" not in sys.argv
LETTERS = "ABCDEFGHJKLMNOPQRST"
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1))
COMMANDS = "boardsize clear_board game_string genmove list_commands name play version".split()


class Game:
    def __init__(self):
        self.stones, self.played, self.turn, self.own = {}, [], "b", None

    def play(self, colour, cell):
        assert max(cell) < SIDE, "it does not check that a cell is on its board"
        is_swap = HAS_SWAP and self.played == [cell]
        if colour != self.turn or (cell in self.stones and not is_swap):
            return False
        self.played.append(cell)
        if is_swap:
            self.stones, cell = {}, (SIDE - 1 - cell[1], SIDE - 1 - cell[0])
        self.stones[cell] = colour
        self.turn = "b" if colour == "w" else "w"
        return True

    def has_won(self, colour):
        axis = "bw".index(colour)
        own = {cell for cell, owner in self.stones.items() if owner == colour}
        reached = [cell for cell in own if cell[axis] == 0]
        for x, y in reached:
            reached += ({(x + dx, y + dy) for dx, dy in STEPS} & own) - set(reached)
        return any(cell[axis] == SIDE - 1 for cell in reached)

    def best_cell(self):
        if SWAPS and HAS_SWAP and len(self.played) == 1:
            return self.played[0]
        # Row 1 is at the bottom of its picture, which is then an ordinary board.
        rows = [[self.stones.get((x, y), ".") for x in range(SIDE)] for y in range(SIDE)][::-1]
        row, x = choose(rows, self.turn, ".", self.turn == "b")
        return x, SIDE - 1 - row

    def note_verdict(self):
        if self.own:
            with open("verdicts", "a") as file:
                print("won" if self.has_won(self.own) else "not won", file=file)


def answer(command, *words):
    global game, asked_side
    if command not in COMMANDS:
        return "? Unknown command"
    if command == "name":
        return "= minizero"
    if command == "list_commands":
        return "= " + "\n".join(COMMANDS) + "\n"
    if command == "game_string":
        return "= (;GM[hex_%dx%d]RE[0.000000]OBS[]SZ[%d])" % (asked_side, asked_side, SIDE)
    if command == "boardsize":  # It shows its board, which stays as it was.
        if len(words) != 1:
            return "? command requires exactly 2 arguments"
        asked_side = int(words[0])
        return "= \n" + ("[]" * SIDE + "\n") * SIDE
    if command == "clear_board":
        game.note_verdict()
        game = Game()
    elif command == "play":
        cell = LETTERS.index(words[1][0].upper()), int(words[1][1:]) - 1
        return "= " if game.play(words[0], cell) else "? Invalid action"
    elif command == "genmove":
        if game.has_won("b") or game.has_won("w"):
            return "= PASS"
        game.turn = game.own = words[0]
        try:
            x, y = game.best_cell()
        except AssertionError:
            return "= Resign"
        game.play(game.turn, (x, y))
        return "= %s%d" % (LETTERS[x], y + 1)
    return "= "


game, asked_side = Game(), SIDE
for line in iter(sys.stdin.readline, ""):
    if line == "quit\n":
        break
    print(answer(*line.split()) + "\n", flush=True)
game.note_verdict()
