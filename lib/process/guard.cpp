#include "lib/process/guard.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/os/file.hpp"

namespace hexarena {
namespace {

/// The guard's first message. Its second and last is a `ChildEnding`.
struct StartReport {
    int error = 0;
    pid_t child = 0;
};

// The guard is a fork of a program with threads, so from here to `run_guard` nothing may allocate,
// lock or throw.

/// Takes another name and command line, so that killing the manager by name spares the guard.
void rename_guard(std::size_t command_line_size) {
    constexpr std::string_view name = "engine-guard";
    ::prctl(PR_SET_NAME, name.data()); // NOLINT(bugprone-suspicious-stringview-data-usage)
    if (command_line_size > 0) {
        std::memset(program_invocation_name, 0, command_line_size);
        name.copy(program_invocation_name, command_line_size - 1);
    }
}

/// Reaps the orphans that have ended, up to `child` itself. That is left unreaped, so that its
/// id cannot be reused by another process while a signal may still be sent to it.
std::optional<ChildEnding> reap_orphans(pid_t child) {
    while (true) {
        siginfo_t info{};
        if (::waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
            return std::nullopt;
        }
        if (info.si_pid == child) {
            return ChildEnding{info.si_code == CLD_EXITED, info.si_status};
        }
        reap(info.si_pid);
    }
}

void watch_child(pid_t child, int lifeline) {
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    std::array<pollfd, 2> watched{
        {{lifeline, POLLIN, 0}, {::signalfd(-1, &endings, 0), POLLIN, 0}}};
    while (::poll(watched.data(), watched.size(), -1) < 0 || watched[0].revents == 0) {
        signalfd_siginfo signal{};
        if (watched[1].revents == 0 || ::read(watched[1].fd, &signal, sizeof signal) < 0) {
            continue;
        }
        if (const auto ending = reap_orphans(child)) {
            ::send(lifeline, &*ending, sizeof *ending, MSG_NOSIGNAL);
            watched[1].fd = -1;
        }
    }
}

/// Kills children, with their process groups, and tells whether any could be killed.
bool kill_children() {
    std::array<char, 4096> list{};
    const Descriptor file(::open("/proc/thread-self/children", O_RDONLY));
    const char* end =
        list.data() + std::max<ssize_t>(0, ::read(file.get(), list.data(), list.size()));
    bool any = false;
    for (const char* next = list.data(); next < end;) {
        pid_t child = 0;
        next = std::from_chars(next, end, child).ptr;
        // A number without its space was cut short by the end of the buffer.
        if (next++ < end && child > 0) {
            ::kill(-child, SIGKILL);
            any |= ::kill(child, SIGKILL) == 0;
        }
    }
    return any;
}

[[noreturn]] void run_guard(const PreparedLaunch& launch, bool spares_daemons, int lifeline,
                            std::size_t command_line_size) {
    sigset_t all;
    sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    ::setpgid(0, 0);
    ::prctl(PR_SET_CHILD_SUBREAPER, spares_daemons ? 0 : 1);
    rename_guard(command_line_size);

    StartReport report;
    report.error = launch.start(report.child);
    lifeline = ::dup2(lifeline, 0);
    close_descriptors_from(1);
    ::send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
    if (report.error == 0) {
        watch_child(report.child, lifeline);
        ::kill(-report.child, SIGKILL);
        // When a process dies, its children become ours.
        while (kill_children()) {
            for (int flags = 0; ::waitpid(-1, nullptr, flags) > 0;) {
                flags = WNOHANG;
            }
        }
    }
    ::_exit(0);
}

/// How many bytes our arguments take, from `program_invocation_name` on; 0 if that has been
/// pointed elsewhere.
std::size_t own_command_line_size() {
    static const std::string command_line = read_file("/proc/self/cmdline");
    const std::string_view first = program_invocation_name;
    return first == command_line.c_str() ? command_line.size() : 0;
}

} // namespace

GuardedChild::GuardedChild(Launch launch, ChildStreams streams) {
    const PreparedLaunch prepared(launch, streams);
    const std::size_t command_line_size = own_command_line_size();
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_system_error("cannot make a socket pair");
    }
    lifeline_ = Descriptor(ends[0]);
    Descriptor guards_end(ends[1]);
    guard_ = ::fork();
    if (guard_ < 0) {
        throw_system_error("cannot start " + launch.arguments.front());
    }
    if (guard_ == 0) {
        run_guard(prepared, launch.spares_daemons, guards_end.get(), command_line_size);
    }
    guards_end.close();

    StartReport report{.error = EAGAIN};
    while (::recv(lifeline_.get(), &report, sizeof report, 0) < 0 && errno == EINTR) {
    }
    if (report.error != 0) {
        release_guard();
        prepared.throw_error(report.error);
    }
    child_ = report.child;
}

GuardedChild::~GuardedChild() {
    ::kill(-child_, SIGKILL); // in case the guard has been killed
    release_guard();
}

std::optional<ChildEnding> GuardedChild::ending() const {
    ChildEnding ending;
    const ssize_t count = ::recv(lifeline_.get(), &ending, sizeof ending, MSG_PEEK | MSG_DONTWAIT);
    if (count == 0) {
        throw Error("the guard of a child process was killed");
    }
    return count > 0 ? std::optional(ending) : std::nullopt;
}

void GuardedChild::release_guard() {
    // Not just closed, since another guard that is starting may hold a copy.
    ::shutdown(lifeline_.get(), SHUT_WR);
    reap(guard_);
}

} // namespace hexarena
