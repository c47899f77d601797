#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <future>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/process.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/base/process/spawn.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

Launch shell(const std::string& script) {
    return {.arguments = {"sh", "-c", script}};
}

TEST(Process, GetsItsFolderEnvironmentAndMemoryLimitAndNoStrayDescriptors) {
    const Descriptor inheritable(::dup2(2, 57));
    Launch launch = shell("pwd; echo \"$WORD\"; ulimit -v; test ! -e /proc/$$/fd/57");
    launch.folder = "/usr";
    launch.environment["WORD"] = "a $b";
    launch.memory_megabytes = 500;
    const Completion done = run_to_end(launch, Seconds(60));
    EXPECT_EQ(done.output, "/usr\na $b\n512000\n");
    EXPECT_TRUE(done.succeeded);
}

TEST(Process, ItsExitIsNoticedThoughAChildHoldsItsOutputOpen) {
    const Completion done = run_to_end(shell("sleep 1000 & echo oh >&2; exit 3"), forever);
    EXPECT_EQ(done.ending, "exited with status 3");
    EXPECT_EQ(done.error_tail, "oh\n");
}

TEST(Process, WorksInAProgramThatIgnoresChildrenAndBlocksEverySignal) {
    const auto earlier_action = std::signal(SIGCHLD, SIG_IGN);
    sigset_t all;
    sigset_t earlier_mask;
    sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, &earlier_mask);
    EXPECT_EQ(run_to_end(shell("exit 3"), Seconds(20)).ending, "exited with status 3");
    EXPECT_EQ(
        run_to_end({{"grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"}}, Seconds(20)).output,
        "SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\n");
    ::pthread_sigmask(SIG_SETMASK, &earlier_mask, nullptr);
    std::signal(SIGCHLD, earlier_action);
}

TEST(Process, SendingHasADeadlineToo) {
    Process deaf(shell("sleep 1000"));
    Deadline deadline(Seconds(0.05));
    EXPECT_FALSE(deaf.send(std::string(1 << 20, 'x'), deadline));
}

TEST(Process, SendingToADeadProgramIsHarmless) {
    Process dead(shell("exit 0"));
    Deadline deadline(forever);
    ASSERT_EQ(dead.finish(forever), "exited with status 0");
    EXPECT_TRUE(dead.send("name\n", deadline));
    EXPECT_EQ(dead.receive(deadline), "");
}

TEST(Process, AWaitCanBeCancelled) {
    const Cancellation cancellation;
    Process process(shell("sleep 1000"), &cancellation);
    Deadline deadline(forever);
    cancellation.trigger();
    EXPECT_THROW(process.receive(deadline), Cancelled);
}

TEST(Process, AMissingProgramIsNotTheMachinesFault) {
    EXPECT_THROW(Process({.arguments = {"/no/such/program"}}), UnrunnableProgram);
}

TEST(ProgramFile, HashesAsSha256sumDoes) {
    const test::Sandbox box;
    EXPECT_EQ(sha256_of({box.write("a", "ab"), box.write("b", "c")}),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

constexpr unsigned close_range_call = 436;

/// Makes a system call unknown to the calling thread and its children, as on an old kernel.
bool remove_system_call(unsigned number) {
    std::array<sock_filter, 4> steps{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                      {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, number},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog filter{steps.size(), steps.data()};
    return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

/// Which of 400 inheritable descriptors reach a child or stay in its guard, when the kernel lacks
/// these calls. So many take several reads of /proc/self/fd. Nothing if calls cannot be removed.
std::optional<std::string> descriptors_leaked_without(const std::vector<unsigned>& calls) {
    std::vector<Descriptor> inheritable;
    inheritable.reserve(400);
    for (int i = 0; i < 400; ++i) {
        inheritable.emplace_back(::fcntl(STDERR_FILENO, F_DUPFD, 100));
    }
    const auto run = [&]() -> std::optional<std::string> {
        if (!std::ranges::all_of(calls, remove_system_call)) {
            return std::nullopt;
        }
        // The shell waits for a line, which is sent once the guard has reported the start.
        Process shell({.arguments = {"sh", "-c", R"(read line; for n in $(seq 100 600); do
            for p in $$ $PPID; do test -e /proc/$p/fd/$n && printf '%s ' $n; done; done; echo none)"}});
        Deadline deadline(Seconds(60));
        shell.send("\n", deadline);
        return std::string(shell.receive(deadline).value_or("no answer"));
    };
    return std::async(std::launch::async, run).get();
}

std::string error_of_starting(const Launch& launch) {
    try {
        const Process process(launch);
    } catch (const UnrunnableProgram& error) {
        return error.what();
    }
    return "";
}

TEST(Spawn, NoDescriptorLeaksOnAKernelWithoutCloseRange) {
    const auto leaked = descriptors_leaked_without({close_range_call});
    if (!leaked) {
        GTEST_SKIP() << "seccomp filters are not available";
    }
    EXPECT_EQ(*leaked, "none\n");
}

TEST(Spawn, NoDescriptorLeaksWhenTheyCannotBeListedEither) {
    const auto leaked = descriptors_leaked_without({close_range_call, SYS_getdents64});
    if (!leaked) {
        GTEST_SKIP() << "seccomp filters are not available";
    }
    EXPECT_EQ(*leaked, "none\n");
}

TEST(Spawn, AChildStartsWithDefaultSignals) {
    const auto previous = std::signal(SIGTERM, SIG_IGN);
    const Completion done = run_to_end({.arguments = {"sh", "-c", "kill $$"}}, Seconds(60));
    std::signal(SIGTERM, previous);
    EXPECT_EQ(done.ending, "was killed by signal 15 (Terminated)");
}

TEST(Spawn, SaysWhyAProgramCannotStart) {
    const test::Sandbox box;
    const std::filesystem::path text = box.write("text", "exit 0\n");
    EXPECT_THAT(error_of_starting({.arguments = {text}}), EndsWith("Permission denied"));
    permissions(text, std::filesystem::perms::owner_all);
    EXPECT_THAT(error_of_starting({.arguments = {text}}), EndsWith("Exec format error"));
    EXPECT_THAT(error_of_starting({.arguments = {"no-such-program"}}),
                EndsWith("No such file or directory"));
    EXPECT_THAT(error_of_starting({.arguments = {"sh"}, .folder = text}),
                EndsWith("Not a directory"));
}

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

} // namespace
} // namespace hexarena
