#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

using testing::HasSubstr;

nlohmann::json output_of(const Sandbox& box, const std::string& command) {
    return nlohmann::json::parse(box.run(command + " --format json").out);
}

TEST(Losses, ProvenMistakesBecomeASuiteThatABetterEnginePasses) {
    const Sandbox box;
    box.must_run("hex-tourney run --engine 'weak=hex-engine --playouts 8 --seed {seed}' --engine "
                 "'good=hex-engine --playouts 300 --seed {seed}' --board 5 --games 30 --db t.db "
                 "--evaluations");
    const nlohmann::json losses =
        output_of(box, "hex-analyze losses t.db --player WEAK -o suite.sgf");
    EXPECT_EQ(losses["games"], 30);
    EXPECT_EQ(losses["by"]["seat"][0]["score"]["of"], 15);
    EXPECT_THAT(losses["misjudgements"], testing::Not(testing::IsEmpty()));
    ASSERT_GE(losses["mistakes"].size(), 5U);
    for (const nlohmann::json& mistake : losses["mistakes"]) {
        const nlohmann::json solved =
            output_of(box, "hex-analyze solve t.db --all --game " + mistake["game"].dump() +
                               " --move " + std::to_string(mistake["move"].get<int>() - 1));
        EXPECT_EQ(solved["winning_moves"], mistake["winning_moves"]);
    }

    box.must_run("hex-record validate suite.sgf --strict");
    EXPECT_EQ(box.run("hex-analyze suite suite.sgf --engine 'hex-engine --level random'").status,
              1);
    const std::string better = " --engine 'hex-engine --playouts 5000' --min-score 0.8";
    EXPECT_EQ(box.run("hex-analyze suite suite.sgf" + better).status, 0);
}

TEST(Losses, CountsFaultsAndLeavesOutWhatIsNoEvidence) {
    const Sandbox box;
    const std::string start = "(;GM[11]SZ[3]PB[ada]PW[bo]";
    const std::string timed_out = start + "RE[W+Time];B[b2];W[a1])";
    box.write("games.sgf", timed_out + timed_out + start + ";B[a1])(;GM[11]PB[x]PW[y];B[z99])");
    const Ran ran = box.run("hex-analyze losses games.sgf --player ada");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out, HasSubstr("Left out: 1 game read twice, 1 game undecided"));
    EXPECT_THAT(ran.out,
                HasSubstr("1 game to time and faults, and resigned or failed in 1 proven win"));
    EXPECT_THAT(box.run("hex-analyze losses games.sgf --player adda").err,
                HasSubstr(R"(did you mean "ada"?)"));
    EXPECT_EQ(box.run("hex-analyze losses games.sgf --player ada -o games.sgf").status, 2);
}

TEST(SuiteCommand, ReadsMarksInEitherFormOfSwapAndSetUpPuzzles) {
    const Sandbox box;
    box.write("suite.sgf", "(;GM[11]SZ[5];B[b1];W[swap-pieces];B[c3]TR[d2])"
                           "(;GM[11]SZ[5];B[b1];W[swap-sides];W[c3]TR[b4])"
                           "(;GM[11]SZ[5];B[b1];W[swap-sides]TR[b4])"
                           "(;GM[11]SZ[4]AB[b1][b2][d4]AW[b3]PL[B]TR[a3];B[a3];W[b4])"
                           "(;GM[11]SZ[5];B[b1]TR[b1])");
    const std::string command = "hex-analyze suite suite.sgf --engine 'hex-engine --playouts 99'";
    const nlohmann::json scored = output_of(box, command);
    std::string marks;
    for (const nlohmann::json& position : scored["positions"]) {
        marks += position["winning_moves"].at(0).get<std::string>() + ' ';
        EXPECT_NE(position["verdict"], "fault");
    }
    EXPECT_EQ(marks, "d2 d2 d2 a3 ");
    EXPECT_THAT(box.run(command).err, HasSubstr(R"(game 5: the triangle "b1")"));
    const Ran crashing = box.run("hex-analyze suite suite.sgf --engine 'fake-engine fault=exit'");
    EXPECT_THAT(crashing.err, HasSubstr("position 4: fake-engine exited with status 3"));
    EXPECT_THAT(crashing.out, HasSubstr("Solved 0 of 4"));
}

} // namespace
} // namespace hexarena::test
