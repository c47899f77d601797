#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

TEST(Engines, EveryDialectSwapsWithEveryOtherAndAgreesOnTheWinner) {
    for (const std::string board : {"11", "\"6x4\""}) {
        const League league(R"("games": 4, "concurrency": 2, "time": "600+1", "board": )" + board,
                            {fake("benzene", "habits=benzene swaps=swap-pieces log=benzene.log"),
                             fake("katahex", "habits=katahex"), fake("katago", "habits=katago"),
                             fake("plain"), fake("sides", "swaps=swap-sides"),
                             fake("pieces", "swaps=swap"), level("random")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        const std::vector<GameRecord> games = league.games();
        EXPECT_EQ(games.size(), 84U);
        EXPECT_THAT(games, Each(EndsBy(Reason::connection)));
        EXPECT_GE(std::ranges::count_if(
                      games, [](const GameRecord& game) { return game.moves[1].is_swap(); }),
                  36);
        EXPECT_EQ(count_of(league.read("benzene.log"), "# I have connected"),
                  std::ranges::count(games, "benzene", winner_of));
        EXPECT_THAT(league.run("hex-record validate t.db"), ExitsWith(0));
    }
}

TEST(Engines, OneThatSwapsAnyLoneStoneCanFaceASwap) {
    for (const std::string board : {"7", "\"6x4\""}) {
        const League league(R"("games": 6, "board": )" + board,
                            {fake("pieces", "habits=eager swaps=swap"),
                             fake("sides", "habits=eager swaps=swap-sides")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
    }
}

TEST(Engines, KataHexResignsByPassingWhateverThePassPolicy) {
    for (const std::string policy : {"illegal", "allow"}) {
        const League league(R"("board": 5, "pass": ")" + policy + '"',
                            {fake("katahex", "habits=katahex fault=pass at=2"), fake("plain")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::resignation)));
        EXPECT_EQ(std::ranges::count(league.games(), "plain", winner_of), 2);
    }
}

TEST(Engines, HearingAMoveDoesNotCountTowardsTheMoveTimeout) {
    const League league(R"("board": 2, "games": 1, "move_timeout": 1)",
                        {fake("a"), fake("slow", "listen=0.6 sleep=0.6")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Engines, RealMoHexAndWolvePlayUnderAClock) {
    PATH_OR_SKIP(mohex, "HEXARENA_MOHEX");
    PATH_OR_SKIP(wolve, "HEXARENA_WOLVE");
    const League league(
        R"("board": 7, "time": 60, "openings": ["d4"], "log": "log")",
        {entry("mohex", mohex->string(), R"("setup": ["param_mohex max_games 100"])"),
         entry("wolve", wolve->string(), R"("setup": ["param_wolve max_depth 1"])"),
         level("mcts")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(),
                Each(AnyOf(EndsBy(Reason::connection), EndsBy(Reason::resignation))));
    EXPECT_THAT(league.read("log"), HasSubstr("mohex < = swap-pieces"));
    EXPECT_THAT(league.read("log"), HasSubstr("wolve > time_left w 60"));
}

TEST(Engines, RealMoHexBeatsARandomPlayerOnAShortClock) {
    PATH_OR_SKIP(mohex, "HEXARENA_MOHEX");
    for (const std::string time : {"1/move", "6"}) {
        const League league("", {entry("mohex", mohex->string() + " --seed 1"), level("random")});
        ASSERT_THAT(league.play("--time " + time), ExitsWith(0));
        EXPECT_EQ(column_of(status_of(league), "wins")["mohex"], 2) << time;
    }
}

TEST(Engines, RealKataGoPlaysAWonGameOut) {
    const auto katago = path_from_environment("HEXARENA_KATAGO");
    if (!katago) {
        GTEST_SKIP() << "set HEXARENA_KATAGO to a build of its branch Hex2024";
    }
    const League league(
        R"("board": 7, "games": 100)",
        {entry("katago", katago->string() + " gtp -model /dev/null -config kata.cfg"),
         level("random")});
    league.write(
        "kata.cfg",
        "logAllGTPCommunication = false\nlogSearchInfo = false\nrules = tromp-taylor\n"
        "allowResignation = false\nresignThreshold = -1\nponderingEnabled = false\nmaxVisits = "
        "30\nnumSearchThreads = 1\n");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Engines, AProgressBarDoesNotHideTheReply) {
    const League league(R"("board": 4, "move_timeout": 5)", {fake("a", "noise=bar"), fake("b")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Engines, ARemarkThatLooksLikeAHiddenReplyIsNotTheMove) {
    const League league(R"("board": 4)", {entry("a", "bash a.sh"), fake("b")});
    league.write("a.sh", R"(while read -r word _; do case $word in
        genmove) printf 'best = z9\n\n'; sleep 0.4; printf '= resign\n\n';;
        name) printf '= Remarks\n\n';;
        *) printf '=\n\n';;
        esac; done)");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::resignation)));
}

TEST(Engines, AreKeptBetweenGamesUnlessRestartedWithANewSeed) {
    const League league(R"("board": 3, "games": 6)",
                        {fake("kept", "mark=kept"),
                         entry("fresh", "sh -c 'echo $0 >> seeds; exec fake-engine' {seed}",
                               R"("restart": true)")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(count_of(league.read("kept"), "\n"), 1 + 1); // The trial before the first game, too.
    EXPECT_EQ(league.run("sort -u seeds | awk '$1 < 2^31' | wc -l").out, "7\n");
}

TEST(Engines, OfALargeFieldAreMostlyUsedAgain) {
    std::vector<std::string> engines;
    for (char name = 'a'; name <= 'x'; ++name) {
        engines.push_back(fake({name}, "mark=starts"));
    }
    const League league(R"("board": 3, "concurrency": 2)", engines);
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 24U * 23);
    EXPECT_LT(count_of(league.read("starts"), "\n"), 24 + 24 * 23 / 3);
    EXPECT_EQ(league.survivors("starts"), 0);
}

TEST(Engines, OneThatQuitsBetweenGamesIsRestartedWithoutBlame) {
    const League league(R"("board": 4, "games": 4)",
                        {fake("a", "fault=one-game"), fake("b", "fault=banner")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Engines, ThoseThatCannotPlayAreReportedBeforeAnythingIsScored) {
    const std::map<std::string, std::vector<std::string>> cases{
        {entry("x", "no-such-engine"), {"\"no-such-engine\" was not found"}},
        {entry("x", "./t.json"), {"is not an executable file"}},
        {fake("x", "fault=mute", R"("start_timeout": 1)"),
         {"did not answer \"name\" within 1 s", "| fake engine starting"}},
        {fake("x", "fault=stillborn"), {"exited with status 7", "| fake engine starting"}},
        {fake("x", "", R"("setup": ["speed 11"])"), {"refused \"speed 11\""}}};
    for (const auto& [engine, words] : cases) {
        const League league("", {fake("sound"), engine});
        const Ran ran = league.play();
        EXPECT_THAT(ran, ExitsWith(2));
        for (const std::string& part : words) {
            EXPECT_THAT(ran.err, HasSubstr(part));
        }
        EXPECT_FALSE(exists(league / "t.db"));
    }
    EXPECT_THAT(League(R"("board": 14)", {fake("a"), level("random")}).play().err,
                HasSubstr("refused \"boardsize 14\""));
    EXPECT_THAT(League(R"("variant": "beck")", {fake("a"), level("random")}).play().err,
                HasSubstr("cannot play the variant"));
}

TEST(Engines, StartingIsOffTheClock) {
    const League league(R"("board": 2, "time": 1, "restart": true, "games": 1)",
                        {fake("slow", "start=1.3"), fake("b")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Engines, PathsAreRelativeToTheFileAndMayHoldSpaces) {
    League league(
        "",
        {R"({"name": "a", "command": ["./my engines/e 1"], "folder": "my engines", "memory_mb": 4000,
                           "environment": {"WORD": "a b"}})",
         fake("b")});
    league.write("my engines/e 1", "#!/bin/sh\necho \"$WORD $(ulimit -v)\" > seen\nexec true\n");
    league.run("chmod +x my*/e*; mkdir elsewhere");
    EXPECT_THAT(league.run("cd elsewhere; hex-tourney run ../t.json").err,
                HasSubstr("exited with status 0"));
    EXPECT_EQ(league.read("my engines/seen"), "a b 4096000\n");
}

TEST(Engines, CanBePinned) {
    const League league(R"("board": 2, "pin_cpus": 1)",
                        {entry("a", "sh -c 'nproc > cpus; exec fake-engine'"), fake("b")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.read("cpus"), "1\n");
    EXPECT_THAT(league.play("--concurrency 1500").err,
                AnyOf(HasSubstr("cannot pin"), HasSubstr("open files")));
}

TEST(Engines, TheDescriptorLimitIsRaisedOrReportedFirst) {
    const League league(R"("board": 3, "games": 16, "concurrency": 8)",
                        {fake("a", "sleep=0.01"), fake("b")});
    const Ran refused = league.run(std::string("ulimit -n 40; ") + League::command);
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("ulimit -n"));
    EXPECT_THAT(league.run(std::string("ulimit -Sn 40; ") + League::command), ExitsWith(0));
    EXPECT_EQ(status_of(league)["void_attempts"], 0);
}

TEST(Check, ReportsDialectSizesSwapAndClock) {
    const Ran ran = Sandbox().run(
        "hex-tourney check --format json fake-engine habits=benzene swaps=swap-pieces");
    ASSERT_THAT(ran, ExitsWith(0));
    const auto report = json::parse(ran.out);
    EXPECT_EQ(report["dialect"], "benzene");
    EXPECT_EQ(report["swaps"], true);
    EXPECT_EQ(report["refused_sizes"][0], "14x14");
    EXPECT_EQ(report["clock_commands"][1], "time_left b 60");
    EXPECT_THAT(Sandbox().run("hex-tourney check 'hex-engine --level greedy'").out,
                HasSubstr("no protocol faults"));
    EXPECT_THAT(Sandbox().run("hex-tourney check hex-engine --level greedy"), ExitsWith(0));
}

TEST(Check, ReportsFaults) {
    const Ran ran = Sandbox().run("hex-tourney check fake-engine fault=nonsense");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.out, HasSubstr("\"banana\", which is no move"));
}

// Clocks on a single processor, for which the run's engines compete.

Ran play_on_one_processor(const League& league) {
    return league.run("taskset -c $(taskset -pc $$ | grep -o '[0-9]*$') " +
                      std::string(League::command));
}

TEST(Fairness, AnEngineIsNotChargedForItsOpponentsPondering) {
    const League league(R"("board": 4, "time": "0.3/move")",
                        {fake("worker", "work=0.12"), fake("ponderer", "ponder=5")});
    ASSERT_THAT(play_on_one_processor(league), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Fairness, NobodyLosesOnTimeForTooHighAConcurrency) {
    const League league(R"("board": 3, "games": 12, "time": "0.15/move", "concurrency": 12)",
                        {fake("worker", "work=0.05"), fake("quick")});
    ASSERT_THAT(play_on_one_processor(league), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Fairness, AnEngineThatIsSlowByItselfStillLosesOnTime) {
    for (const char* habit : {"work=0.6", "sleep=0.6", "work=0.2 threads=4"}) {
        const League league(R"("board": 3, "games": 4, "time": "0.2/move", "concurrency": 4)",
                            {fake("slow", habit), fake("ponderer", "ponder=1")});
        play_on_one_processor(league);
        EXPECT_THAT(league.games(), AllOf(SizeIs(4), Each(EndsBy(Reason::time)))) << habit;
    }
}

TEST(Fairness, EnginesThatOnlyWaitThinkAllAtOnce) {
    // Each waits until all eight are thinking.
    const League league(R"("board": 3, "games": 8, "time": "30/move", "concurrency": 8)",
                        {entry("waiter", "bash waiter.sh"), fake("quick")});
    league.write("waiter.sh", R"(while read -r word _; do
        [[ $word == genmove ]] || { printf '=\n\n'; continue; }
        echo >> thinking
        until (($(wc -l < thinking) >= 8)); do sleep 0.3; done
        printf '= resign\n\n'
        done)");
    ASSERT_THAT(play_on_one_processor(league), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::resignation)));
}

} // namespace
} // namespace hexarena::test
