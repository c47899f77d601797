import copy
import subprocess

from src.AgentBase import AgentBase
from src.Colour import Colour
from src.Move import Move
from strategy import SWAPS, choose


class Fake(AgentBase):
    def make_move(self, turn, board, opp_move):
        subprocess.run(["echo", "a helper's output"], check=True)
        tiles = copy.deepcopy(board).tiles
        rows = [[Colour.get_char(tile.colour) for tile in row] for row in tiles]
        stones = sum(mark != "0" for row in rows for mark in row)
        assert turn - 1 - stones in (0, 1) and not board.has_ended(self.opp_colour())
        if opp_move == Move(-1, -1):
            assert turn == 3 and self.colour == Colour.BLUE
        elif turn > 1:
            assert board.tiles[opp_move.x][opp_move.y].colour == self.opp_colour()
        if SWAPS and turn == 2:
            return Move(-1, -1)
        return Move(*choose(rows, self.colour.get_char(), "0", self.colour == Colour.BLUE))
