// The files that an engine reads are part of what it is. Those that it writes are not.

#include <fmt/format.h>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

using testing::ContainsRegex;

TEST(Identity, AnSprtOfAChangedNetworkIsANewTest) {
    const League league;
    const std::string test = "hex-tourney run --engine 'new=sh engine --net net.bin' --engine "
                             "'old=fake-engine seed={seed}' --board 3 --sprt 0,200 --quiet";
    league.write("engine", R"sh(exec fake-engine $(cat "$2"))sh");
    league.write("net.bin", "resigns=bw");
    EXPECT_THAT(league.run(test).out, HasSubstr("H0"));
    league.write("net.bin", "seed=5");
    EXPECT_THAT(league.run(test).err, HasSubstr(" 0 games stored"));
    EXPECT_THAT(league.run(test).err, Not(HasSubstr(" 0 games stored")));
}

TEST(Identity, CoversFilesHoweverTheyAreNamed) {
    for (const std::string& engine :
         {fake("a", "--net nets/a.bin"), fake("a", "--net=nets/a.bin"), fake("a", "--nets nets"),
          fake("a", "", R"("setup": ["param_value 0.7 nets/a.bin"])"),
          fake("a", "", R"("environment": {"NET": "nets/a.bin"})")}) {
        const League league(R"("board": 3)", {engine, fake("b")});
        league.write("nets/a.bin", "1");
        ASSERT_THAT(league.play(), ExitsWith(0));
        league.write("nets/a.bin", "1");
        EXPECT_THAT(league.play("--games 4"), ExitsWith(0)) << engine;
        league.write("nets/a.bin", "2");
        const Ran ran = league.play("--games 6");
        EXPECT_THAT(ran, ExitsWith(2)) << engine;
        EXPECT_THAT(ran.err, ContainsRegex("--replay-changed.*--accept-changes"));
    }
}

TEST(Identity, LeavesOutWhatTheEngineWrites) {
    for (const bool existed : {true, false}) {
        const League league(R"("board": 3)", {fake("a", "log=a.log"), fake("b")});
        if (existed) {
            league.write("a.log", "earlier\n");
        }
        for (const char* games : {"--games 2", "--games 4", "--games 6"}) {
            EXPECT_THAT(league.play(games), ExitsWith(0)) << existed << games;
        }
    }
}

TEST(Identity, ReplayChangedPlaysOnlyTheChangedEnginesGamesAgain) {
    const League league(R"("board": 5)", {entry("a", "sh a.sh net.bin"), fake("b"), fake("c")});
    league.write("a.sh", R"sh(exec $(cat "$1"))sh");
    league.write("net.bin", "fake-engine resigns=bw");
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.write("net.bin", "hex-engine --playouts 300");
    const Ran ran = league.play("--replay-changed");
    EXPECT_THAT(ran.err, HasSubstr("2 games stored in t.db, 4 to play"));
    EXPECT_EQ(league.games().size(), 6U);
    EXPECT_THAT(champions_of(league), testing::ElementsAre("a"));
    EXPECT_THAT(league.play(), ExitsWith(0));
}

TEST(Identity, AFileThatChangesDuringARunStopsItsEngine) {
    const League league(R"("board": 4, "games": 20000)",
                        {fake("a", "sleep=0.001 --net net.bin"), fake("b")});
    league.write("net.bin", "1");
    const Ran ran = league.play_while(R"(await '(($(grep -c ^Game progress) >= 20))'
        echo 2 > new.bin; mv new.bin net.bin; await '[[ ! -d /proc/$manager ]]'; wait $manager)");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(league.read("progress"), HasSubstr("net.bin has changed"));
}

} // namespace hexarena::test
