from fhtw_hex.hex_engine import hexPosition
from strategy import choose


def agent(board, action_set):
    player = {0: 1, 1: -1}[sum(map(sum, board))]
    position = hexPosition(len(board))
    position.board = board
    assert position.get_action_space() == action_set
    return choose(board, player, 0, player == 1)


def older_agent(game):
    return choose(game.board, game.player, 0, game.player == 1)
