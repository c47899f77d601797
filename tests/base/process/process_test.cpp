#include <csignal>

#include <gmock/gmock.h>

#include "lib/base/os/file.hpp"
#include "lib/base/process/process.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/base/process/spawn.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

Launch shell(const std::string& script) {
    return {.arguments = {"sh", "-c", script}};
}

} // namespace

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

} // namespace hexarena
