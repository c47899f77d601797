import copy

from ourhexenv import OurHexGame
from strategy import SWAPS, choose


class Baseline:
    def select_action(self, *_):
        raise AssertionError("this one is only for training")


class G07Agent:
    def __init__(self, env: OurHexGame, player="player_1"):
        self.env = env
        self.player = player
        self.swap = env.action_spaces[player].n - 1
        self.expected = None

    def select_action(self, observation, reward, termination, truncation, info):
        board, mask, own = observation["observation"], info["action_mask"], info["direction"] + 1
        assert self.env.agent_selection == self.player == f"player_{own}" and not termination
        assert (board == self.env.board).all() and (mask[:-1] == (board.ravel() == 0)).all()
        assert (board == 1).sum() - (board == 2).sum() == own - 1 - observation["pie_rule_used"]
        if self.expected is not None and observation["pie_rule_used"] and board.sum() == 2:
            self.expected.step(self.swap)
        if self.expected is not None:
            known = self.expected.board != 0
            assert (board[known] == self.expected.board[known]).all()
        row, column = choose(board.tolist(), own, 0, own == 2)
        action = self.swap if SWAPS and mask[-1] else row * self.env.board_size + column
        self.expected = copy.copy(self.env)
        self.expected.step(action)
        self.env.reset()  # The referee must not depend on it.
        return action
