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
#include <unistd.h>

#include <gmock/gmock.h>

#include "lib/base/process/process.hpp"
#include "lib/base/process/spawn.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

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

} // namespace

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
    using testing::EndsWith;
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

} // namespace hexarena
