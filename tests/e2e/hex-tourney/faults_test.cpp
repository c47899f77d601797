#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

class Fault : public testing::TestWithParam<std::pair<std::string, Reason>> {};

TEST_P(Fault, LosesThatGameForTheRightReasonAndLeavesEvidence) {
    const auto& [fault, reason] = GetParam();
    const std::string timeout = reason == Reason::time ? "1" : "60";
    const League league(R"("board": 5, "openings": ["a1"], "move_timeout": )" + timeout,
                        {fake("bad", "at=2 mark=pids fault=" + fault), fake("good")});
    const Ran ran = league.play();
    ASSERT_THAT(ran, ExitsWith(0));
    const std::vector<GameRecord> games = league.games();
    ASSERT_EQ(games.size(), 2U);
    EXPECT_THAT(games, Each(AllOf(EndsBy(reason), testing::ResultOf(winner_of, "good"))));
    EXPECT_EQ(count_of(league.read("pids"), "\n"), 3);
    EXPECT_EQ(league.survivors("pids"), 0);
    const std::string evidence = league.run("hex-tourney faults t.db 2").out;
    EXPECT_THAT(evidence, AllOf(HasSubstr("bad > genmove w"), HasSubstr("fake engine starting")));
    EXPECT_THAT(evidence + ran.err, Not(HasSubstr("\x1b")));
    EXPECT_EQ(status_of(league)["standings"][1]["faults"][std::string(name_of(reason))], 2);
}

INSTANTIATE_TEST_SUITE_P(Every, Fault,
                         testing::ValuesIn(std::vector<Fault::ParamType>{
                             {"crash", Reason::crash},
                             {"exit", Reason::crash},
                             {"hang", Reason::time},
                             {"trickle", Reason::time},
                             {"babble", Reason::time},
                             {"torrent", Reason::protocol},
                             {"flood", Reason::protocol},
                             {"garbage", Reason::time},
                             {"nonsense", Reason::protocol},
                             {"error", Reason::protocol},
                             {"refuse", Reason::protocol},
                             {"off-board", Reason::illegal_move},
                             {"occupied", Reason::illegal_move},
                             {"late-swap", Reason::illegal_move},
                             {"pass", Reason::illegal_move}}),
                         [](const auto& test) {
                             std::string name = test.param.first;
                             std::erase(name, '-');
                             return name;
                         });

TEST(Faults, MuchStandardErrorAndResigningAreNone) {
    const League league(R"("board": 5)",
                        {fake("loud", "fault=chatter"), fake("meek", "fault=resign at=3")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::resignation)));
    EXPECT_EQ(league.run("hex-tourney faults t.db").out, "No faults.\n");
}

TEST(Faults, TextThatIsNoReplyIsPassedOverKeptAndMentionedOnce) {
    for (const std::string habit :
         {"noise=before", "noise=within", "noise=after", "fault=boxed-banner"}) {
        for (const std::string clock : {"", R"(, "time": 60)"}) {
            const League league(R"("board": 5, "games": 4, "restart": true, "log": "log")" + clock,
                                {fake("noisy", habit), fake("quiet")});
            const Ran ran = league.play();
            ASSERT_THAT(ran, ExitsWith(0));
            EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection))) << habit;
            EXPECT_EQ(count_of(ran.err, "writes text that is no GTP reply"), 1) << habit;
            EXPECT_THAT(league.read("log"), ContainsRegex("debug: depth 3|= Fake 1 ="));
            EXPECT_EQ(stored_conditions(league).players[0].version.engine_name, "Fake");
        }
    }
}

TEST(Faults, AShortStallOfTheManagerIsChargedToNobody) {
    // The engine itself stops the manager for 80 ms, and answers at once.
    const League league(R"("board": 3, "games": 4, "time": 60)",
                        {entry("a", "bash staller.sh"), fake("b")});
    league.write("staller.sh", R"(fake-engine < <(while read -r line; do
        if [[ $line == genmove* ]]; then kill -STOP $(<manager); (sleep 0.08; kill -CONT $(<manager)) & fi
        echo "$line"; done))");
    ASSERT_THAT(league.play_while("echo $manager >manager; wait $manager"), ExitsWith(0));
    int moves = 0;
    int charged = 0;
    for (const GameRecord& game : league.games()) {
        const std::size_t own = game.players[Seat::first] == "a" ? 2 : 1;
        for (std::size_t move = own; move < game.seconds.size(); move += 2, ++moves) {
            charged += game.seconds[move] >= 0.08 ? 1 : 0;
        }
    }
    EXPECT_LT(charged, moves / 2);
}

TEST(Faults, AnEngineOverstepsItsOwnClockOnly) {
    const League league(R"("board": 7, "time": 60)",
                        {fake("short", "sleep=0.1", R"("time": 0.35)"), fake("long", "sleep=0.1")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    for (const GameRecord& game : league.games()) {
        EXPECT_THAT(game, EndsBy(Reason::time));
        EXPECT_EQ(winner_of(game), "long");
        EXPECT_EQ(game.seconds.at(0), 0);
        EXPECT_GT(game.seconds.at(1), 0.01);
    }
}

TEST(Faults, ASuspendedManagerCostsNobodyAGame) {
    const League league(R"("board": 2, "games": 1, "time": 2)",
                        {fake("a", "sleep=0.3 log=said"), fake("b", "sleep=0.3 log=said")});
    ASSERT_THAT(league.play_while("await 'grep -qs genmove said'; kill -STOP $manager; sleep 2.5; "
                                  "kill -CONT $manager; wait $manager"),
                ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Faults, AnEngineThatKeepsFailingIsSuspendedAndTheOthersPlayOn) {
    const League league(R"("board": 3, "games": 200)",
                        {fake("a"), fake("b"), fake("bad", "fault=exit")});
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err, HasSubstr("\"bad\" is suspended after 10 faults"));
    const std::vector<GameRecord> games = league.games();
    const auto crashes = std::ranges::count_if(games, testing::Matches(EndsBy(Reason::crash)));
    EXPECT_LT(crashes, 100);
    EXPECT_EQ(std::ssize(games) - crashes, 200);
    EXPECT_THAT(league.run("hex-tourney withdraw t.db bad"), ExitsWith(0));
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), games.size());
}

TEST(Faults, EnginesThatFailInTurnAreNotSuspended) {
    const League league(R"("board": 5, "games": 30)",
                        {fake("a", "fault=pass at=3"), fake("b", "fault=pass at=3")});
    EXPECT_THAT(league.play(), ExitsWith(0));
}

TEST(Faults, AnEngineThatNoLongerStartsIsNotScored) {
    const League league(R"("board": 3, "max_attempts": 2)",
                        {entry("once", "sh -c 'mkdir been && exec fake-engine'"), fake("b")});
    EXPECT_THAT(league.play(), ExitsWith(1));
    EXPECT_THAT(league.games(), IsEmpty());
    EXPECT_GT(status_of(league)["void_attempts"], 0);
}

TEST(Faults, AProgramReplacedDuringTheRunPlaysNoGame) {
    const League league(R"("board": 3, "restart": true, "max_attempts": 1)",
                        {entry("a", "sh engine.sh"), fake("b")});
    league.write("engine.sh", "echo '# rebuilt' >> engine.sh; exec fake-engine\n");
    EXPECT_THAT(league.play().err, HasSubstr("is not the program that was entered"));
    EXPECT_THAT(league.games(), IsEmpty());
}

TEST(Faults, NothingOutlivesARunThoughItIgnoresQuit) {
    const League league(
        R"("board": 3)",
        {entry("a", "sh -c 'fake-engine fault=immortal child=1 mark=pids; true'"), fake("b")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.survivors("pids"), 0);
}

TEST(Faults, NothingOutlivesAKilledManager) {
    const League league(
        "",
        {entry("a", "timeout 100 fake-engine fault=hang child=1 mark=pids log=said"), fake("b")});
    league.play_while("await 'grep -qs genmove said'; kill -KILL $manager");
    EXPECT_EQ(count_of(league.read("pids"), "\n"), 6);
    EXPECT_EQ(league.survivors("pids"), 0);
}

TEST(Faults, NorDoesADaemonThatLeavesItsGroupAndClearsItsEnvironment) {
    for (const std::string end : {"kill -KILL $manager", "kill -TERM $manager; wait $manager",
                                  "pkill -KILL -f -P $manager hex-tourney; kill -KILL $manager"}) {
        const League league("", {entry("a", "sh engine.sh"), fake("b")});
        league.write("engine.sh", R"((env -i setsid sh -c 'echo $$ >>pids; exec sleep 300' &)
            until [ -s pids ]; do sleep 0.01; done; exec fake-engine fault=hang log=said)");
        league.play_while("await 'grep -qs genmove said'; " + end);
        EXPECT_NE(league.read("pids"), "");
        EXPECT_EQ(league.survivors("pids"), 0) << end;
    }
}

TEST(Faults, EnginesThatIgnoreQuitAreAllToldBeforeAnyIsKilled) {
    const League league(
        R"("board": 3)",
        {entry("a", "bash engine.sh"), entry("b", "bash engine.sh"), entry("c", "bash engine.sh")});
    // At quit, each notes how many of those that were told before it are still alive.
    league.write("engine.sh", R"(fake-engine fault=immortal < <(while read -r line; do
        if [[ $line == quit && -e playing ]]; then echo $$ >>told; alive=0
            until (($(wc -l <told) == 3)); do sleep 0.01; done
            for id in $(<told); do kill -0 $id && ((++alive)); done; echo $alive >>alive; fi
        [[ $line != genmove* ]] || : >playing; echo "$line"; done))");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.read("alive"), HasSubstr("3"));
}

TEST(Faults, TheFirstInterruptLetsRunningGamesFinish) {
    const League league(R"("board": 4, "games": 100)",
                        {fake("a", "sleep=0.1 log=said"), fake("b")});
    EXPECT_THAT(
        league.play_while("await 'grep -qs genmove said'; kill -INT $manager; wait $manager"),
        ExitsWith(130));
    const std::vector<GameRecord> games = league.games();
    EXPECT_EQ(std::ssize(games), count_of(league.read("said"), "clear_board") - 1);
    EXPECT_LT(games.size(), 100U);
    EXPECT_THAT(games, Each(EndsBy(Reason::connection)));
}

TEST(Faults, TheSecondInterruptOrATerminationStopsAtOnceAndScoresNothing) {
    for (const auto& [signals, status] :
         {std::pair("kill -INT $manager; await 'grep -q again progress'; kill -INT $manager", 130),
          std::pair("kill -TERM $manager $(tail -1 pids)", 143)}) {
        const League league("", {fake("a", "fault=hang log=said mark=pids"), fake("b")});
        EXPECT_THAT(league.play_while(
                        fmt::format("await 'grep -qs genmove said'; {}; wait $manager", signals)),
                    ExitsWith(status));
        EXPECT_THAT(league.games(), IsEmpty());
        EXPECT_EQ(league.survivors("pids"), 0);
    }
}

} // namespace hexarena::test
