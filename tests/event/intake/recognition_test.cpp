#include "lib/base/core/command_line.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/intake/recognition.hpp"
#include "tests/event/intake/intake_box.hpp"

namespace hexarena::test {
namespace {

const std::string gtp_main = "#include \"board.h\"\nint main() { puts(\"genmove\"); }\n";
const std::string manchester_agent =
    "from src.AgentBase import AgentBase\nclass A(AgentBase):\n"
    "    def make_move(self, turn, board, opp_move):\n        return None\n";

/// As in `PROTOCOL in FOLDER: COMMAND after BUILD`, or the problem.
std::string reading_of(const std::map<std::string, std::string>& files,
                       const std::string& protocol = "") {
    const Sandbox box;
    for (const auto& [name, text] : files) {
        box.write(name, text);
    }
    const Recognition found = recognise(box.path(), protocol);
    if (!found.recipe) {
        return found.problem;
    }
    const auto& [folder, name, command, build] = *found.recipe;
    return name + (folder.empty() ? "" : " in " + folder.string()) + ": " + join_command(command) +
           (build.empty() ? "" : " after " + build);
}

TEST(Recognition, KnowsTheImitationOfEachCoursesProtocol) {
    for (const auto& [file, protocol] :
         std::map<std::string, std::string>{{"alberta_bot.py", "alberta"},
                                            {"botzone_bot.py", "botzone"},
                                            {"codingame_bot.js", "codingame"},
                                            {"codingame_bot.py", "codingame"},
                                            {"gtp_dialects.py", "gtp"},
                                            {"havana_player.py", "havana"},
                                            {"manchester_class.py", "manchester"},
                                            {"manchester_line.py", "manchester-line"},
                                            {"manchester_tcp.py", "manchester-tcp"},
                                            {"ntnu_client.py", "ntnu"},
                                            {"own_form.py", "python"},
                                            {"pettingzoo_agent.py", "pettingzoo"},
                                            {"vienna_function.py", "vienna"}}) {
        const Recognition found = recognise(source_dir() / "tests/e2e/protocols/fakes" / file);
        EXPECT_EQ(found.recipe ? found.recipe->protocol : found.problem, protocol) << file;
    }
}

TEST(Recognition, ChoosesTheProgramThatWasMeantOrNone) {
    EXPECT_EQ(reading_of({{"mcts.py", python_agent},
                          {"RandomAgent.py", python_agent},
                          {"old/mcts.py", python_agent},
                          {"tests/fake.py", python_agent}}),
              "python: mcts.py");
    EXPECT_EQ(reading_of({{"engine.py", python_agent}, {"try2.py", python_agent}}),
              "python: engine.py");
    EXPECT_EQ(reading_of({{"play.py", "import search\nif input() == 'genmove': pass\n"},
                          {"search.py", python_agent}}),
              "gtp: python3 play.py");
    EXPECT_EQ(reading_of({{"v1/engine.py", python_agent}, {"v2/engine.py", python_agent}}),
              "it is unclear which program is meant: v1/engine.py (python), v2/engine.py (python)");
    EXPECT_EQ(reading_of({{"engine.py", "# def choose_move(position): return\n"}}),
              "no protocol that Hexarena knows was recognised in engine.py");
    EXPECT_EQ(
        reading_of(
            {{"player.py", "class Player:\n def play(self, board):\n  raise NotImplementedError\n"},
             {"smart.py", "class S(Player):\n def play(self, board):\n  return 0, 0\n"}}),
        "havana: smart.py");
}

TEST(Recognition, StartsTheFileThatNoOtherImports) {
    const std::string loop = "for line in sys.stdin: 'genmove'\n";
    EXPECT_EQ(reading_of({{"run.py", "from engine import go\ngo()\n"}, {"engine.py", loop}}),
              "gtp: python3 run.py");
    EXPECT_EQ(reading_of({{"index.js", "import {\n go\n} from './engine.js'"},
                          {"engine.js", "'genmove'"}}),
              "gtp: node index.js");
    EXPECT_EQ(reading_of({{"bot/__main__.py", "from .gtp import go\n"}, {"bot/gtp.py", loop}}),
              "gtp: python3 -m bot");
    EXPECT_THAT(reading_of({{"random_rollouts.py", python_agent}, {"first.py", python_agent}}),
                StartsWith("it is unclear"));
    EXPECT_EQ(reading_of({{"bot.py", "import util\nx = input()['requests']\n"},
                          {"util.py", "SWAPS = (-1, -1)"}}),
              "botzone: python3 bot.py");
}

TEST(Recognition, NeverTakesTheCoursesFrameworkForAStudentsWork) {
    std::map<std::string, std::string> files{
        {"Hex.py", "from src.Game import Game\nif __name__ == '__main__': Game()\n"},
        {"src/Game.py", "from src.EndState import EndState\nsay('START', 'CHANGE', 'SWAP')\n"},
        {"agents/Group999/NaiveAgent.py", manchester_agent},
        {"agents/Group999/cmd.txt", "agents.Group999.NaiveAgent A"},
        {"agents/MCTSAgent/MCTSAgent.py", manchester_agent}};
    EXPECT_THAT(reading_of(files), StartsWith("it holds only the course's samples"));
    files.insert(
        {{"agents/Group5/One.py", manchester_agent}, {"agents/Group5/A.py", manchester_agent}});
    EXPECT_THAT(reading_of(files), StartsWith("it is unclear"));
    files["agents/Group5/cmd.txt"] = "agents.Group5.One A\n";
    EXPECT_EQ(reading_of(files), "manchester: agents/Group5/cmd.txt");
}

TEST(Recognition, StartsWhereTheImportsAndPathsDo) {
    EXPECT_EQ(reading_of({{"p/bot/engine.py", python_agent}, {"notes.md", ""}}),
              "python in p/bot: engine.py");
    EXPECT_EQ(
        reading_of({{"p/bot/engine.py", "from lib import x\n" + python_agent}, {"p/lib/x.py", ""}}),
        "python in p: bot/engine.py");
    EXPECT_EQ(
        reading_of({{"bot/engine.py", "load('./nets/a.pt')\n" + python_agent}, {"nets/a.pt", ""}}),
        "python: bot/engine.py");
    EXPECT_EQ(
        reading_of({{"src/engine.py", "open('book.txt')\n" + python_agent}, {"book.txt", ""}}),
        "python: src/engine.py");
}

TEST(Recognition, FindsTheBuild) {
    std::map<std::string, std::string> files{{"src/main.cpp", gtp_main},
                                             {"include/board.h", ""},
                                             {"src/board.cpp", "#include \"board.h\"\n"},
                                             {"src/rules.cpp", "#include \"board.h\"\n"},
                                             {"src/unused.h", ""},
                                             {"src/old/scrap.cpp", "int x;"},
                                             {"src/unused.cpp", "#include \"unused.h\"\n"},
                                             {"src/test.cpp", "int main() {}\n"}};
    EXPECT_EQ(reading_of(files),
              "gtp: ./program.out after c++ -std=gnu++20 -O2 -pthread -o program.out "
              "-Iinclude -Isrc src/main.cpp src/board.cpp src/rules.cpp");
    files["Makefile"] =
        "BIN := bin/hex\nall: $(BIN)\n\t./$(BIN)\n$(BIN): $(OBJ)\n\t$(CXX) $^ -o $@\n"
        "%.o: %.cpp\n\t$(CXX) -c $< -o $@\n";
    EXPECT_EQ(reading_of(files), "gtp: ./bin/hex after make -B bin/hex");
    files["Makefile"] =
        "all: dirs bin/hex\nbin/hex:\n\tc++ -o $@ *.cpp\ndebug:\n\tc++ -g -o bin/hex *.cpp\n";
    EXPECT_EQ(reading_of(files), "gtp: ./bin/hex after make -B all");
    files["run.sh"] = "exec bin/hex\n";
    EXPECT_EQ(reading_of(files), "gtp: bash run.sh after make -B all");

    EXPECT_EQ(
        reading_of({{"Main.java",
                     "package a.b;\nclass Main { static void main(String[] w) { Gtp.go(); } }"},
                    {"net/Gtp.java", "case \"genmove\":"}}),
        "gtp: java -cp classes a.b.Main after javac -encoding UTF-8 -d classes Main.java "
        "net/Gtp.java");
    EXPECT_EQ(reading_of({{"A.py", "import subprocess\nrun('./search')\n" + manchester_agent},
                          {"search.c", "int main() {}"}}),
              "manchester: A.py after cc -O2 -pthread -o search search.c -lm");
}

TEST(Recognition, NoticesWeightsThatNothingLoads) {
    const Sandbox box;
    box.write("net.pth", "");
    box.write("engine.py", python_agent);
    EXPECT_THAT(recognise(box.path()).remarks, ElementsAre(HasSubstr("may play untrained")));
    box.write("engine.py", "def load_model(path='net.pth'): pass\n" + python_agent);
    EXPECT_THAT(recognise(box.path()).remarks, SizeIs(1));
    box.write("engine.py", "load(f'{name}.pth')\n" + python_agent);
    EXPECT_THAT(recognise(box.path()).remarks, IsEmpty());
}

TEST(Recognition, TakesTheOnlyProgramToSpeakTheCoursesProtocol) {
    const std::map<std::string, std::string> files{{"finish.cpp", "int main() {}"},
                                                   {"old/a.cpp", "int main() {}"}};
    EXPECT_THAT(reading_of(files), StartsWith("no protocol"));
    EXPECT_THAT(reading_of(files, "botzone"),
                AllOf(StartsWith("botzone: "), EndsWith(" finish.cpp")));
}

} // namespace
} // namespace hexarena::test
