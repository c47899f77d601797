#include <csignal>
#include <sys/wait.h>

#include <gmock/gmock.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/process/process.hpp"

namespace hexarena {
namespace {

struct PooledRun {
    pid_t guard = 0;
    std::string output;
};

/// Leaves the program running until it has written something.
PooledRun run_with_pool(const Launch& launch, GuardPool& guards) {
    Process process(launch, nullptr, &guards);
    Deadline deadline(Seconds(60));
    return {process.child().guard_id(), std::string(process.receive(deadline).value())};
}

} // namespace

TEST(GuardPool, OneGuardStartsEachProgramWithItsOwnLaunch) {
    GuardPool guards;
    Launch launch{.arguments = {"sh", "-c", R"(echo "$PWD ${WORD-unset}"; sleep 1000)"},
                  .folder = "/usr"};
    launch.environment["WORD"] = "one";
    const PooledRun first = run_with_pool(launch, guards);
    launch.folder = "/";
    launch.environment.clear();
    const PooledRun second = run_with_pool(launch, guards);
    EXPECT_EQ(first.output, "/usr one\n");
    EXPECT_EQ(second.output, "/ unset\n");
    EXPECT_EQ(second.guard, first.guard);
}

TEST(GuardPool, EachProgramHasItsOwnEnding) {
    GuardPool guards;
    EXPECT_EQ(Process({{"sh", "-c", "exit 3"}}, nullptr, &guards).finish(forever),
              "exited with status 3");
    Process next({{"sh", "-c", "read line; exit 4"}}, nullptr, &guards);
    EXPECT_FALSE(next.child().ending());
    EXPECT_EQ(next.finish(forever), "exited with status 4");
}

TEST(GuardPool, ADaemonDiesWithItsProgramThoughTheGuardLivesOn) {
    GuardPool guards;
    const PooledRun run =
        run_with_pool({{"sh", "-c", "setsid sh -c 'echo $$; exec sleep 1000' & wait"}}, guards);
    EXPECT_EQ(::kill(run.guard, 0), 0);
    EXPECT_EQ(::kill(parse_number<pid_t>(trim(run.output)).value(), 0), -1);
}

TEST(GuardPool, AProgramIsNotChargedForAnEarlierOne) {
    GuardPool guards;
    run_with_pool({{"bash", "-c", R"(until read -a stat </proc/$$/stat; ((stat[13] + stat[14] > 20))
                                     do :; done; echo busy)"}},
                  guards);
    Process idle({{"sleep", "1000"}}, nullptr, &guards);
    EXPECT_GT(idle.child().earlier_reaped_time().count(), 0.15);
    EXPECT_LT(idle.usage().processor.count(), 0.15);
}

TEST(GuardPool, ReplacesAGuardThatWasKilledOrHasTooLittleRoom) {
    GuardPool guards;
    const pid_t killed = run_with_pool({{"echo", "one"}}, guards).guard;
    ::kill(killed, SIGKILL);
    const PooledRun second = run_with_pool({{"echo", "two"}}, guards);
    EXPECT_EQ(second.output, "two\n");

    Launch large{{"sh", "-c", "echo $#", "sh"}};
    large.arguments.resize(4 + 500, std::string(1000, 'x'));
    EXPECT_EQ(run_with_pool(large, guards).output, "500\n");
    EXPECT_THROW(run_with_pool({{"/no/such/program"}}, guards), UnrunnableProgram);
    EXPECT_EQ(run_with_pool({{"echo", "three"}}, guards).output, "three\n");
}

} // namespace hexarena
