#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

constexpr const char* manchester_source = R"(
from src.AgentBase import AgentBase
from src.Move import Move
class Agent(AgentBase):
    def make_move(self, turn, board, opp_move):
        tile = next(t for row in board.tiles for t in row if t.colour is None)
        return Move(tile.x, tile.y)
)";

Ran check_file(const std::string& protocol, const std::string& source,
               const std::string& flags = "") {
    const Sandbox box;
    box.write("agent.py", source);
    return box.run("hex-tourney check --board 4 --protocol " + protocol + ' ' + flags +
                   " python3 agent.py");
}

} // namespace

TEST(PythonHost, NothingThatAnAgentPrintsOrReadsTouchesTheExchange) {
    const Ran ran = check_file("python", R"(
import os, sys
print("hexarena-host error at import")
def choose_move(position):
    os.write(1, b"\nhexarena-host ok 9,9\n\xff" + b"x" * 300000)
    os.system("echo hexarena-host ok resign; cat")
    assert sys.stdin.read() == ""
    return position.empty_cells[0]
if __name__ == "__main__":
    input("this is for a person")
)");
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

TEST(PythonHost, FaultsAreNamedWithTheAgentsOwnTraceback) {
    const std::map<std::string, std::string> cases{
        {"def choose_move(p):\n    return 1 / 0", "raised ZeroDivisionError"},
        {"def choose_move(p)\n", "raised SyntaxError"},
        {"import absent_package", "No module named 'absent_package'"},
        {"def choose_move(p): pass", R"(answered "None", which is no move)"},
        {"def choose_move(p): return (4, 0)", "which is off the board"},
        {"def choose_move(p): exit(3)", "raised SystemExit: 3"},
        {"def one(p): pass\ndef two(p): pass", R"(more than one function (one, two))"},
        {"x = 1", "has no function in its file"}};
    for (const auto& [source, words] : cases) {
        const Ran ran = check_file("python", source);
        EXPECT_THAT(ran, ExitsWith(1));
        EXPECT_THAT(ran.out, HasSubstr(words));
        EXPECT_THAT(ran.out, Not(HasSubstr("hexarena_host")));
    }
}

TEST(PythonHost, AFunctionNeedsNoNumpyForActionsTheCanonicalViewAndItsWinRate) {
    const Sandbox box;
    box.write("agent.py", R"(
import sys
sys.modules["numpy"] = None
def choose_move(position):
    view = position.canonical
    return view.back((view.best([-(cell % view.columns) for cell in range(12)]), 0.25))
)");
    box.write("t.json", R"({"board": "4x3", "openings": "none", "evaluations": true,
        "defaults": {"protocol": "python", "command": "python3 agent.py"},
        "engines": [{"name": "a"}, {"name": "b"}]})");
    ASSERT_THAT(box.run("hex-tourney run t.json"), ExitsWith(0));
    const Ran ran = box.run("hex-record convert t.db --to jsonl --metadata");
    EXPECT_THAT(ran.out, HasSubstr(R"(["a1","b1","a2","c1","a3"])"));
    EXPECT_THAT(ran.out, HasSubstr("0.25"));
}

TEST(PythonHost, EntryNamesTheAgentWhereTheFileLeavesADoubt) {
    const std::string two = manchester_source + std::string(R"(
class Other(AgentBase):
    def make_move(self, *_): pass
)");
    EXPECT_THAT(check_file("manchester", two).out, HasSubstr(R"(say which with "entry")"));
    EXPECT_THAT(check_file("manchester", two, "--entry Agent"), ExitsWith(0));
}

TEST(PythonHost, AManchesterGroupIsFoundFromItsCommandFileAndRunsAtItsRoot) {
    const Sandbox box;
    box.write("repo/agents/Group7/cmd.txt", "\xEF\xBB\xBF"
                                            "agents.Group7.Main Agent\r\n");
    box.write("repo/agents/Group7/Main.py",
              "import agents.Group7.helper\nopen('agents/Group7/helper.py')\n" +
                  std::string(manchester_source));
    box.write("repo/agents/Group7/helper.py", "from src.Colour import Colour\nColour.is_its_own");
    box.write("repo/src/Colour.py", "import enum\nclass Colour(enum.Enum):\n"
                                    "    RED = 0\n    BLUE = 1\n    is_its_own = 2\n");
    box.write("json.py", "raise SystemExit('this is not the standard module')");
    const Ran ran =
        box.run("hex-tourney check --board 4 --protocol manchester repo/agents/Group7/cmd.txt");
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

TEST(PythonHost, AHavanaFileCalledPlayerMayImportItsBaseFromPlayer) {
    const Sandbox box;
    box.write("player.py", R"(
from player import Player
from hex_board import HexBoard
class Mine(Player):
    def play(self, board: HexBoard):
        return board.get_possible_moves()[0]
)");
    const Ran ran = box.run("hex-tourney check --board 4 --protocol havana player.py");
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

TEST(PythonHost, AHavanaBoardWithOffsetRowsIsAnotherGame) {
    const Ran ran = check_file("havana", R"(
import base
class HexBoard(base.HexBoard):
    def check_connection(self, player):
        return self.board[1][0] == self.board[0][1] == player
class Mine(base.Player):
    def play(self, board): return board.get_possible_moves()[0]
)");
    EXPECT_THAT(ran.out, HasSubstr("offset rows"));
}

TEST(Starters, PlayAsTheManualSays) {
    const Sandbox box;
    box.must_run("cp " + shell_word(source_dir() / "examples/starters") + "/* .");
    EXPECT_THAT(box.run("hex-tourney check --protocol python engine.py"), ExitsWith(0));
    const Ran ran = box.run("c++ -o engine engine.cpp && hex-tourney check ./engine");
    EXPECT_THAT(ran, ExitsWith(0)) << ran.out;
}

} // namespace hexarena::test
