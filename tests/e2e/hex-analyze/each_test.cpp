#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

TEST(SolveEach, GivesTheAnswersOfSingleCallsInOrderOnAnyNumberOfThreads) {
    const Sandbox box;
    // The first is the hardest, so that later answers are ready before it.
    std::string games = "5x5 a1\n";
    for (const char* cell : {"a1", "b1", "c1", "d1", "b2", "c2"}) {
        games += fmt::format("4x4 {0} b3\n4x4 {0} swap\n", cell);
    }
    box.write("games.txt", games + "1x1 a1\n");
    const Ran one = box.must_run("hex-analyze solve games.txt --each --all --threads 1");
    EXPECT_EQ(box.must_run("hex-analyze solve games.txt --each --all --threads 3").out, one.out);
    const std::vector<json> lines = objects_in(one.out);
    ASSERT_THAT(lines, SizeIs(14));
    for (int number = 1; json line : lines) {
        EXPECT_EQ(line["game"], number);
        EXPECT_EQ(line["source"], "games.txt");
        for (const char* key : {"game", "source", "move"}) {
            line.erase(key);
        }
        EXPECT_EQ(line, json_from(box, fmt::format("hex-analyze solve games.txt --all --game {}",
                                                   number++)));
    }
}

TEST(SolveEach, AGameThatCannotBeSolvedKeepsItsLine) {
    const Sandbox box;
    box.write("games.sgf", "(;GM[11]SZ[3];B[b2];W[a1])(;GM[11]SZ[3];B[b2];W[b2])(;GM[11]SZ[3])"
                           "(;GM[11]SZ[20];B[a1])(;GM[11]SZ[3]AB[a1][b1]PL[W];W[b2])");
    const Ran ran = box.run("hex-analyze solve games.sgf --each --move 1");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err, HasSubstr("--move 1 is beyond the game's 0 moves"));
    std::vector<std::string> labels;
    for (const json& line : objects_in(ran.out)) {
        labels.push_back(line["winner"].get<std::string>() + (line.contains("error") ? "!" : ""));
    }
    EXPECT_THAT(labels, ElementsAre("black", "unknown!", "unknown!", "unknown!", "white"));
}

TEST(SolveEach, LimitsAreForEachPosition) {
    const Ran ran = Sandbox().must_run("hex-analyze solve - --each --time 0.3 --threads 1",
                                       "13x13 a1\n2x2 b1\n");
    const std::vector<json> lines = objects_in(ran.out);
    ASSERT_THAT(lines, SizeIs(2));
    EXPECT_EQ(lines[0]["limit"], "time");
    EXPECT_EQ(lines[1]["winner"], "black");
}

TEST(SolveEach, WritesALineBeforeLaterPositionsAreSolvedAndStopsIfOutputFails) {
    const Sandbox box;
    box.write("games.txt", "2x2 b1\n13x13 a1\n");
    const Ran ran = box.run(R"(hex-analyze solve games.txt --each --time 60 >lines & solver=$!
        until [[ -s lines ]]; do sleep 0.02; done; kill $solver; wait $solver)");
    EXPECT_THAT(ran, ExitsWith(143));
    EXPECT_THAT(objects_in(box.read("lines")), SizeIs(1));
    EXPECT_THAT(box.run("timeout 50 hex-analyze solve games.txt --each >/dev/full"), ExitsWith(1));
}

TEST(SolveEach, RefusesOptionsForOnePosition) {
    const Sandbox box;
    box.write("games.txt", "2x2 b1\n");
    for (const char* options :
         {"--board 3", "games.txt --game 1", "games.txt --svg a.svg", "games.txt --moves ??"}) {
        EXPECT_THAT(box.run(fmt::format("hex-analyze solve --each {}", options)), ExitsWith(2));
    }
}

} // namespace
} // namespace hexarena::test
