#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

constexpr const char* sampling_agent = R"(
class Agent:
    def __init__(self, env): self.env = env
    def select_action(self, observation, reward, termination, truncation, info):
        return self.env.action_space(self.env.agent_selection).sample(info["action_mask"])
)";

Ran check_group(const Sandbox& box, const std::string& source) {
    box.write("ada/g02agent.py", source);
    return box.run("cd ada; hex-tourney check --board 3 --protocol pettingzoo " + fake_python() +
                   " g02agent.py");
}

TEST(PettingZoo, AGroupNeedsNeitherTheLibrariesNorItsPlaceInTheCoursesRepository) {
    const Sandbox box;
    box.write("ada/ourhexenv.py", "raise SystemExit('this copy opens a window')");
    box.write("ada/network.py", "from .ourhexenv import OurHexGame");
    box.write("ada/net.pt", "");
    const Ran ran = check_group(box, sampling_agent + std::string(R"(
import pygame
from gymnasium import spaces
from pettingzoo.utils import agent_selector
from pettingzoo.utils.env import AECEnv
from ourhexenv import OurHexGame
import agent_group2.network
open("net.pt"), open("agent_group2/net.pt")
)"));
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

TEST(PettingZoo, AnAgentCanPlayAGameOfItsOwnToTheEnd) {
    const Ran ran = check_group(Sandbox(), sampling_agent + std::string(R"(
from ourhexenv import OurHexGame
env = OurHexGame(board_size=3, sparse_flag=False)
assert env.observation_space("player_1")["observation"].shape == (3, 3)
actions, totals = [1, 9, 0, 4, 1, 2], {}
for player in env.agent_iter():
    _, totals[player], has_ended, _, info = env.last()
    assert info["action_mask"][9] == (len(actions) == 5)
    env.step(None if has_ended else actions.pop(0))
assert env.board.tolist() == [[1, 1, 2], [2, 2, 0], [0, 0, 0]]
assert env.rewards == {"player_1": -5, "player_2": 4} and totals["player_2"] == -1
)"));
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

TEST(PettingZoo, WhatIsNoActionOfTheBoardIsAFault) {
    const std::map<std::string, std::string> cases{{"None", "which is no move"},
                                                   {"'resign'", "which is no move"},
                                                   {"-1", "off the board"},
                                                   {"10", "off the board"}};
    for (const auto& [action, words] : cases) {
        const Ran ran = check_group(
            Sandbox(), "class Agent:\n    def select_action(self, *_): return " + action);
        EXPECT_THAT(ran, ExitsWith(1));
        EXPECT_THAT(ran.out, HasSubstr(words)) << action;
    }
}

} // namespace
} // namespace hexarena::test
