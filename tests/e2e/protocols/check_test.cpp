#include <set>

#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {
namespace {

json check_of(const std::string& arguments, const Sandbox& box = Sandbox()) {
    const Ran ran = box.run("hex-tourney check --format json " + arguments);
    const auto report = json::parse(ran.out);
    EXPECT_EQ(ran.status, report["ready"] ? 0 : 1);
    return report;
}

std::string faults_in(const json& report) {
    return report["faults"].dump();
}

} // namespace

TEST(Check, PlaysWholeGamesInBothSeatsWithAndWithoutASwap) {
    const auto report = check_of("--board 7 hex-engine --playouts 2000");
    EXPECT_EQ(report["ready"], true);
    std::set<std::pair<std::string, bool>> kinds;
    for (const json& game : report["games"]) {
        kinds.emplace(game["seat"], game["swapped"]);
        EXPECT_EQ(game["reason"], "connection");
    }
    EXPECT_EQ(kinds.size(), 4U);
}

TEST(Check, FindsAFaultLateInAGame) {
    EXPECT_THAT(faults_in(check_of("fake-engine fault=exit at=15")),
                HasSubstr("exited with status 3"));
}

TEST(Check, HoldsAnEngineToTheGivenClock) {
    const auto report = check_of("--board 7 --time 0.3 fake-engine sleep=0.1");
    EXPECT_EQ(report["games"][0]["reason"], "time");
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr(R"(raise "time")"));
}

TEST(Check, NoticesAnEngineThatPlaysForTheWrongSides) {
    EXPECT_THAT(faults_in(check_of(fake_command("gtp_dialects.py wrong-sides"))),
                HasSubstr("plays for the wrong sides:"));
}

TEST(Check, NamesTheDialectThatWouldMendAnEngine) {
    const auto report = check_of(fake_command("gtp_dialects.py secretive"));
    EXPECT_THAT(faults_in(report), HasSubstr("wrong sides after its opponent has swapped"));
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr(R"(set "dialect": "openspiel")"));
}

TEST(Check, NoticesAnAgentThatKeepsItsColourAfterItsOwnSwap) {
    const Sandbox box;
    copy(source_dir() / "tests/e2e/protocols/fakes/strategy.py", box / "strategy.py");
    box.write("agent.py", R"(
import sys, strategy
stones = sides = sys.argv[1]
for line in sys.stdin:
    news, _, board, turn, _ = line.split(";")
    if news == "SWAP":
        stones = sides = "B"
    if turn == "2" and "R" in board[30:90]:
        stones = "R"
        print("-1,-1")
        continue
    try:
        print("%d,%d" % strategy.choose(board.split(","), stones, "0", sides == "B"))
    except AssertionError:
        print("%d,%d" % divmod(board.index("0"), 12))
)");
    EXPECT_THAT(faults_in(check_of("--protocol manchester-line python3 agent.py", box)),
                HasSubstr("wrong sides after its own swap"));
}

TEST(Check, DoesNotAccuseEnginesThatAreOnlyWeak) {
    for (int seed = 1; seed <= 10; ++seed) {
        EXPECT_EQ(faults_in(check_of(
                      fmt::format("--board {} fake-engine swaps=swap seed={}", seed + 1, seed))),
                  "[]");
    }
}

TEST(Check, DoesNotAccuseAnAgentThatFillsTheBoardRowByRow) {
    const Sandbox box;
    box.write("vienna.py", "def agent(board, action_set):\n    return action_set[0]\n");
    box.write("own.py", "def choose_move(position):\n"
                        "    return 'swap' if position.can_swap else position.empty_cells[0]\n");
    box.write("line.py", R"(
import sys
for line in sys.stdin:
    _, _, board, turn, _ = line.split(";")
    print("-1,-1" if turn == "2" else "%d,%d" % divmod(board.index("0"), int(sys.argv[2]) + 1))
)");
    for (const std::string agent :
         {"vienna vienna.py", "python own.py", "manchester-line python3 line.py"}) {
        for (const int side : {7, 11}) {
            const auto arguments = fmt::format("--board {} --protocol {}", side, agent);
            EXPECT_EQ(faults_in(check_of(arguments, box)), "[]") << arguments;
        }
    }
}

TEST(Check, ApprovesTheDialectsThatItDetects) {
    for (const std::string dialect : {"morat", "openspiel", "hexgui"}) {
        const auto report = check_of(fake_command("gtp_dialects.py " + dialect));
        EXPECT_EQ(faults_in(report), "[]");
        EXPECT_EQ(report["dialect"], dialect);
    }
}

TEST(Check, SuggestsAProtocolForAProgramThatDoesNotSpeakGtp) {
    const auto report = check_of(fake_command("codingame_bot.py"));
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr("--protocol"));
}

TEST(Check, ListsTheProblemsOfEveryEntrantOfAFile) {
    const League league(R"("board": 5, "move_timeout": 1, "concurrency": 2)",
                        {fake("sound"), entry("missing", "./absent"),
                         fake("crashes", "fault=exit at=2"), fake("hangs", "fault=hang"),
                         entry("unbuilt", "./a.out", R"("build": "echo no compiler; false")"),
                         fake_agent("bot", "botzone", "botzone_bot.py json")});
    const Ran ran = league.run("hex-tourney check t.json");
    EXPECT_THAT(ran, ExitsWith(1));
    for (const char* words : {"was not found", "exited with status 3", "did not answer",
                              "no compiler", R"(set "board": 11)", "not ready: 5 of 6 entrants"}) {
        EXPECT_THAT(ran.out, HasSubstr(words));
    }
    EXPECT_EQ(check_of("t.json", league)["entrants"][0]["ready"], true);
    EXPECT_FALSE(exists(league / "t.db"));
}

} // namespace hexarena::test
