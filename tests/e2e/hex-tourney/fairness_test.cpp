// Clocks on a single processor, for which the run's engines compete.

#include <fmt/format.h>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

Ran play_on_one_processor(const League& league) {
    return league.run("taskset -c $(taskset -pc $$ | grep -o '[0-9]*$') " +
                      std::string(League::command));
}

} // namespace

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
        EXPECT_THAT(league.games(), testing::AllOf(testing::SizeIs(4), Each(EndsBy(Reason::time))))
            << habit;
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

} // namespace hexarena::test
