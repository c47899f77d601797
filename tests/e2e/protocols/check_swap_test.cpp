// What `hex-tourney check` finds out about swaps, and the remedies that it names.

#include "tests/e2e/protocols/check_report.hpp"

namespace hexarena::test {
namespace {

/// `habits` are the arguments SWAPS and FLAW of searching_agent.py.
json check_of_searcher(const std::string& protocol, const std::string& habits) {
    return check_of(fmt::format("--board 6 --protocol {0} {1} {0} {2}", protocol,
                                fake_command("searching_agent.py"), habits));
}

class SideSwap : public testing::TestWithParam<std::string> {};

TEST_P(SideSwap, CheckNoticesASearcherThatKeepsItsColourAfterItsOwnSwap) {
    EXPECT_THAT(faults_in(check_of_searcher(GetParam(), "seldom forgets")),
                HasSubstr("wrong sides after its own swap"));
}

TEST_P(SideSwap, CheckClearsASearcherThatChangesItsColour) {
    const auto report = check_of_searcher(GetParam(), "seldom none");
    EXPECT_EQ(faults_in(report), "[]");
    EXPECT_EQ(remarks_in(report), "[]");
}

INSTANTIATE_TEST_SUITE_P(Protocol, SideSwap,
                         testing::Values("manchester-line", "manchester-tcp", "alberta"),
                         [](const auto& one) { return one.param.substr(one.param.find('-') + 1); });

struct SwaplessBot {
    std::string name;
    std::string protocol;
    std::string file;
};

void PrintTo(const SwaplessBot& bot, std::ostream* out) {
    *out << bot.name;
}

class Swapless : public testing::TestWithParam<SwaplessBot> {};

TEST_P(Swapless, TheRemedyThatCheckNamesGivesATournamentWithoutFaults) {
    const SwaplessBot& bot = GetParam();
    const auto engines = [&](const std::string& more) {
        return std::vector{fake_agent("bot", bot.protocol, "knows_no_swap.py " + bot.file, more),
                           fake("swapper", "swaps=swap", R"("restart": true)")};
    };
    const League league(R"("board": 7, "openings": "none")", engines(""));
    const std::string mend = check_of("--only bot t.json", league)["entrants"][0]["mend"];
    EXPECT_THAT(mend, HasSubstr(R"(only after a swap; set "knows_swap": false in its entry,)"));

    league.configure(R"("board": 7, "openings": "none")", engines(R"("knows_swap": false)"));
    ASSERT_THAT(league.play(), ExitsWith(0));
    const std::vector<GameRecord> games = league.games();
    EXPECT_THAT(games, Each(EndsBy(Reason::connection)));
    EXPECT_EQ(std::ranges::count_if(games, has_swap), 1);
    EXPECT_EQ(column_of(status_of(league), "wins")["bot"], 2);
}

INSTANTIATE_TEST_SUITE_P(
    Protocol, Swapless,
    testing::Values(SwaplessBot{"CodinGame", "codingame", "codingame_bot.py"},
                    SwaplessBot{"Alberta", "alberta", "alberta_bot.py"},
                    SwaplessBot{"ManchesterLine", "manchester-line", "manchester_line.py"},
                    SwaplessBot{"ManchesterTcp", "manchester-tcp", "manchester_tcp.py"},
                    SwaplessBot{"Gtp", "gtp", "gtp_dialects.py secretive"}),
    [](const auto& one) { return one.param.name; });

} // namespace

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

TEST(Check, FindsTheOneOpeningThatAnAgentSwaps) {
    const auto report = check_of_searcher("manchester-line", "corner forgets");
    EXPECT_THAT(faults_in(report), HasSubstr("wrong sides after its own swap"));
    EXPECT_THAT(report["mend"].get<std::string>(),
                HasSubstr(R"(must change its colour then; or set "knows_swap": false)"));
}

TEST(Check, NoticesASearcherThatIgnoresItsOpponentsSwap) {
    EXPECT_THAT(faults_in(check_of_searcher("manchester-line", "never ignores")),
                HasSubstr("wrong sides after its opponent has swapped"));
}

TEST(Check, SaysThatItCouldNotTestAnAgentThatNeverSwaps) {
    const auto report = check_of_searcher("manchester-line", "never forgets");
    EXPECT_EQ(report["ready"], true);
    EXPECT_THAT(remarks_in(report), HasSubstr("Not tested: its play after its own swap"));
}

TEST(Check, NeitherAccusesNorClearsAnAgentThatPlaysAtRandomFromAFixedSeed) {
    const Sandbox box;
    box.write("agent.py", R"(
import random, sys
random.seed(3)
for line in sys.stdin:
    _, _, board, turn, _ = line.split(";")
    cell = random.choice([cell for cell, mark in enumerate(board) if mark == "0"])
    print("-1,-1" if turn == "2" else "%d,%d" % divmod(cell, 12))
)");
    const auto report = check_of("--protocol manchester-line python3 agent.py", box);
    EXPECT_EQ(report["ready"], true);
    EXPECT_THAT(remarks_in(report), HasSubstr("could not be told from random play"));
}

TEST(Check, DoesNotBlameAnAgentWithItsOwnBoardForFailingInAnEndgame) {
    const auto report =
        check_of("--protocol manchester-tcp env FAKE_SWAPS=1 " + fake_command("manchester_tcp.py"));
    EXPECT_EQ(faults_in(report), "[]");
    EXPECT_EQ(remarks_in(report), "[]");
}

TEST(Check, NamesTheOptionThatHidesTheSwapFromAPythonClass) {
    const Sandbox box;
    box.write("agent.py", R"(
from src.AgentBase import AgentBase
from src.Move import Move
class Agent(AgentBase):
    def make_move(self, turn, board, opp_move):
        assert opp_move is None or opp_move.x >= 0
        tile = next(t for row in board.tiles for t in row if t.colour is None)
        return Move(tile.x, tile.y)
)");
    const std::string agent = "--board 5 --protocol manchester agent.py";
    EXPECT_THAT(box.run("hex-tourney check " + agent).out, HasSubstr("--knows-no-swap"));
    EXPECT_THAT(box.run("hex-tourney check --knows-no-swap " + agent), ExitsWith(0));
    EXPECT_THAT(box.run("hex-tourney check --knows-no-swap --no-swap " + agent), ExitsWith(0));
}

TEST(Check, TurnsTheSwapRuleOffIfHidingTheSwapIsNotEnough) {
    const std::vector engines{entry("bot", "bot.py", R"("protocol": "python")"),
                              fake("swapper", "swaps=swap")};
    const League league(R"("board": 5, "openings": "none")", engines);
    league.write("bot.py", R"(
import os
def choose_move(position):
    if position.can_swap:
        open("swapped", "w").close()
        return "swap"
    if os.path.exists("swapped"):
        os.remove("swapped")
        raise ValueError("I cannot go on")
    return position.empty_cells[0]
)");
    const std::string mend = check_of("--only bot t.json", league)["entrants"][0]["mend"];
    EXPECT_THAT(mend, HasSubstr(R"(only after a swap; set "swap": false for the tournament)"));

    league.configure(R"("board": 5, "openings": "none", "swap": false)",
                     {engines[0], fake("random")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Check, TheRemedyForAnAgentThatForgetsItsOwnSwapGivesATournamentWithoutFaults) {
    const League league(
        R"("board": 6, "openings": "none")",
        {fake_agent("bot", "manchester-line", "searching_agent.py manchester-line always forgets",
                    R"("knows_swap": false)"),
         fake("swapper", "swaps=swap", R"("restart": true)")});
    EXPECT_EQ(check_of("--only bot t.json", league)["ready"], true);
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(AllOf(EndsBy(Reason::connection), testing::Truly(has_swap))));
}

// It opens at the edge and swaps only the centre, so that one game with each remedy goes well.
TEST(Check, NamesNoRemedyThatWorksOnlyAfterSomeOpenings) {
    const Sandbox box;
    box.write("bot.py", R"(
import sys
taken = []
for line in sys.stdin:
    command, *rest = line.split()
    assert command != "swap"
    if command in ("seto", "sety"):
        taken += rest
    elif command == "make_move" and taken == ["c3"] and sys.argv[1] == "white":
        print("swap")
    elif command == "make_move":
        taken.append(next(c + r for c in "abcde" for r in "12345" if c + r not in taken))
        print(taken[-1])
)");
    const auto report = check_of("--board 5 --protocol alberta python3 bot.py", box);
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr("no setting helped"));
}

TEST(Check, DoesNotBlameTheSwapForFaultsThatAlsoComeWithoutIt) {
    EXPECT_EQ(check_of("fake-engine swaps=swap fault=exit at=3")["mend"], nullptr);
}

} // namespace hexarena::test
