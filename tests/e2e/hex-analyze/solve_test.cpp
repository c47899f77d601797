#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lib/base/os/file.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json solved(const Sandbox& sandbox, const std::string& arguments) {
    const Ran ran = sandbox.run("hex-analyze solve --format json " + arguments);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return json::parse(ran.out);
}

TEST(Solve, GivesTheWinnerAndEveryWinningMove) {
    const Sandbox sandbox;
    const json all = solved(sandbox, "--board 4 --all --svg map.svg");
    EXPECT_EQ(all["winner"], "black");
    EXPECT_EQ(all["winning_moves"], json({"d1", "c2", "b3", "a4"}));
    EXPECT_THAT(sandbox.read("map.svg"), HasSubstr("Black to move: Black wins."));
    EXPECT_EQ(solved(sandbox, "--board 4 --moves 'c2, SWAP'")["winner"], "white");
    EXPECT_EQ(solved(sandbox, "--board 4 --moves c2 --all")["winning_moves"], json::array());
    EXPECT_EQ(solved(sandbox, "--board 2 --to-move white --all")["winning_moves"],
              json({"b1", "a2"}));
    EXPECT_THAT(sandbox.run("hex-analyze solve --board 1 --moves a1").out,
                HasSubstr("Black has won"));
}

TEST(Solve, TakesAPositionFromAnySource) {
    const Sandbox sandbox;
    sandbox.write("two.sgf", "(;GM[11]SZ[4];B[a1];W[c2])(;GM[11]SZ[3]AB[a1]AW[c3]PL[W];W[b2])");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 1 --move 0")["winner"], "black");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 1 --move 0 --moves b1")["winner"], "white");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 2")["winner"], "white");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 2")["to_move"], "black");
    EXPECT_EQ(solved(sandbox, "'https://hexworld.org/board/#5,c3:s'")["winner"], "white");
}

TEST(Solve, SaysUnknownAndWhy) {
    const Sandbox sandbox;
    const json hurried = solved(sandbox, "--board 19 --time 0.1 --all");
    EXPECT_EQ(hurried["winner"], "unknown");
    EXPECT_EQ(hurried["limit"], "time");
    EXPECT_EQ(hurried["unknown_moves"].size(), 361);
    EXPECT_EQ(solved(sandbox, "--board 10 --memory 1")["limit"], "memory");
}

TEST(Solve, PrintsTheSameOnAnyNumberOfThreads) {
    const Sandbox sandbox;
    for (const std::string position : {"--board 5 --all", "--board 6 --moves a3"}) {
        EXPECT_EQ(solved(sandbox, position + " --threads 3"),
                  solved(sandbox, position + " --threads 1"));
    }
}

TEST(Solve, NamesWhatIsWrong) {
    const Sandbox sandbox;
    sandbox.write("free.sgf", "(;GM[11]SZ[3]RU[free-sides];B[a1])");
    for (const auto& [arguments, status, words] :
         std::vector<std::tuple<std::string, int, std::string>>{
             {"", 2, "--board"},
             {"--board 3 --moves 'a1 a1'", 2, "move 2, a1, is already occupied"},
             {"--board 3 --moves 'a1 d1'", 2, "off the board"},
             {"--board 3 --moves 'a1 b1 swap'", 2, "only as the reply"},
             {"--board 3 --moves 'a1 zz'", 2, "move 2"},
             {"--board 3 --move 1", 2, "--moves"},
             {"--board 3 --time nan", 2, "not a number"},
             {"--board 3 --threads 0", 2, "--threads"},
             {"--board 20", 1, "400 empty cells"},
             {"free.sgf", 1, "free-sides"},
             {"free.sgf --svg free.sgf", 2, "free.sgf"}}) {
        const Ran ran = sandbox.run("hex-analyze solve " + arguments);
        EXPECT_EQ(ran.status, status) << arguments;
        EXPECT_THAT(ran.err, HasSubstr(words));
    }
}

TEST(Solve, ReproducesTheReferenceOpenings) {
    const auto shared = path_from_environment("HEXARENA_SHARED");
    if (!shared) {
        GTEST_SKIP() << "HEXARENA_SHARED is not set";
    }
    const json reference = json::parse(read_file(*shared / "reference/winning-openings.json"));
    for (const std::string side : {"2", "3", "4", "5", "6"}) {
        EXPECT_EQ(solved(Sandbox(), "--all --board " + side)["winning_moves"], reference[side]);
    }
}

TEST(Solve, TheExampleComputesTheClassicalResults) {
    const Ran ran =
        Sandbox().run(shell_word(source_dir() / "examples/classical-results.sh") + " 5");
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.out, testing::EndsWith(R"(5x5
  From the empty board (Nash):     black wins
  After the acute corner (Beck):   white wins
  With the swap rule:              white wins, by swapping 13 openings and playing on after 12
)"));
}

TEST(HexEngine, AnswersPipelinedCommandsAndNothingElse) {
    const Ran ran =
        Sandbox().run("hex-engine --level random --swap",
                      "1 name\r\n# interrupt\nboardsize 3\nplay b b2\ngenmove w\nquit\nname\n");
    EXPECT_EQ(ran.out, "=1 hex-engine\n\n= \n\n= \n\n= swap-pieces\n\n= \n\n");
    EXPECT_EQ(ran.err, "");
    EXPECT_EQ(Sandbox().run("hex-engine", "protocol_version").out, "= 2\n\n");
    EXPECT_EQ(Sandbox().run("hex-engine --level greedy --playouts 5").status, 2);
}

} // namespace
} // namespace hexarena::test
