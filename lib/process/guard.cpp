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
#include <system_error>
#include <unistd.h>

#include "lib/os/file.hpp"
#include "lib/process/private_network.hpp"

namespace hexarena {
namespace {

/// The guard's first message. Its second and last is a `ChildEnding`.
struct StartReport {
    int error = 0;
    pid_t child = 0;
    bool lacks_network = false; ///< The error is that of making the private network.
};

/// A `StartReport` as a message, which may carry one descriptor.
class StartMessage {
public:
    explicit StartMessage(StartReport& report) : body_{&report, sizeof report} {}

    void send(int lifeline, const Descriptor& carried) {
        if (carried) {
            cmsghdr* part = CMSG_FIRSTHDR(&header_);
            part->cmsg_level = SOL_SOCKET;
            part->cmsg_type = SCM_RIGHTS;
            part->cmsg_len = CMSG_LEN(sizeof(int));
            const int number = carried.get();
            std::memcpy(CMSG_DATA(part), &number, sizeof number);
        } else {
            header_.msg_controllen = 0;
        }
        ::sendmsg(lifeline, &header_, MSG_NOSIGNAL);
    }

    Descriptor receive(int lifeline) {
        while (::recvmsg(lifeline, &header_, MSG_CMSG_CLOEXEC) < 0 && errno == EINTR) {
        }
        int number = -1;
        if (cmsghdr* part = CMSG_FIRSTHDR(&header_); part && part->cmsg_type == SCM_RIGHTS) {
            std::memcpy(&number, CMSG_DATA(part), sizeof number);
        }
        return Descriptor(number);
    }

private:
    iovec body_;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control_{};
    msghdr header_{.msg_iov = &body_,
                   .msg_iovlen = 1,
                   .msg_control = control_.data(),
                   .msg_controllen = control_.size()};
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

/// Starts the child and reports on it. Leaves the lifeline as descriptor 0, and no other open.
StartReport start_child(const PreparedLaunch& launch, const std::optional<PrivateNetwork>& network,
                        int lifeline) {
    StartReport report;
    Descriptor listener = network ? network->enter() : Descriptor();
    report.lacks_network = network && !listener;
    report.error = report.lacks_network ? errno : launch.start(report.child);
    ::dup2(lifeline, 0);
    if (listener) {
        listener = Descriptor(::dup2(listener.get(), 1));
    }
    close_descriptors_from(listener ? 2 : 1);
    StartMessage(report).send(0, listener);
    return report;
}

[[noreturn]] void run_guard(const PreparedLaunch& launch, bool spares_daemons,
                            const std::optional<PrivateNetwork>& network, int lifeline,
                            std::size_t command_line_size) {
    sigset_t all;
    sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    ::setpgid(0, 0);
    ::prctl(PR_SET_CHILD_SUBREAPER, spares_daemons ? 0 : 1);
    rename_guard(command_line_size);

    if (const StartReport report = start_child(launch, network, lifeline); report.error == 0) {
        watch_child(report.child, 0);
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
    const auto network = launch.private_port > 0
                             ? std::make_optional<PrivateNetwork>(launch.private_port)
                             : std::nullopt;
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
        run_guard(prepared, launch.spares_daemons, network, guards_end.get(), command_line_size);
    }
    guards_end.close();

    StartReport report{.error = EAGAIN};
    listener_ = StartMessage(report).receive(lifeline_.get());
    if (report.error != 0) {
        release_guard();
        if (report.lacks_network) {
            throw NoPrivateNetwork("cannot make a private network: " +
                                   std::generic_category().message(report.error));
        }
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
