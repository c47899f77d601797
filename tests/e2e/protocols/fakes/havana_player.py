from board import HexBoard
from player import Player
from strategy import choose


class Helper:
    pass


class Fake(Player):
    def play(self, board, time_limit):
        assert isinstance(board, HexBoard) and time_limit > 0
        stones = {key: len(cells) for key, cells in board.player_positions.items()}
        assert stones[1] - stones[2] == self.player_id - 1
        cell = choose(board.board, self.player_id, 0, self.player_id == 1)
        trial = board.clone()
        assert trial.place_piece(*cell, self.player_id) and cell in board.get_possible_moves()
        assert not trial.check_connection(3 - self.player_id)
        board.board[0] = None  # It is the player's own copy.
        return cell
