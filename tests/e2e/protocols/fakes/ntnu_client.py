"""Keeps a board of its own, and is put together only in its __main__ block."""

import sys

from ActorClient import ActorClient
from BasicClientActorAbs import BasicClientActorAbs
from strategy import choose

IS_OLDER = "older" in sys.argv


class Fake(BasicClientActorAbs if IS_OLDER else ActorClient):
    def __init__(self, policy):
        super().__init__()
        self.policy = policy

    def handle_series_start(self, unique_id, series_id, player_map, num_games, game_params):
        assert dict(player_map)[unique_id] == series_id == 1
        (self.size,) = game_params
        self.cells = [0] * self.size**2

    def handle_game_start(self, start_player):
        assert not any(self.cells)
        self.new_stones = [] if start_player == 1 else [2]

    def handle_get_action(self, state):
        assert isinstance(state, tuple if IS_OLDER else list) and state[0] == 1
        assert [new for old, new in zip(self.cells, state[1:]) if old != new] == self.new_stones
        self.cells, self.new_stones = list(state[1:]), [2]
        rows = list(zip(*[iter(self.cells)] * self.size))
        row, column = self.policy(rows, 1, 0, False)
        self.cells[row * self.size + column] = 1
        return row, column


if __name__ == "__main__":
    client = Fake(choose)
    client.connect_to_server() if IS_OLDER else client.run(mode="league")
    sys.exit("the tournament is over")
