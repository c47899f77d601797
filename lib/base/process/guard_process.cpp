#include "lib/base/process/guard_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/os/file.hpp"
#include "lib/base/process/bubblewrap.hpp"
#include "lib/base/process/process_tree.hpp"

namespace hexarena {
namespace {

// For each child, we send a `StartRequest`, and the guard answers with a `StartReport`. It sends a
// `ChildEnding` if the child ends. We then send a `Clearing`, and it sends that back once nothing
// is left below it.

struct StartRequest {
    const PackedLaunch* launch = nullptr;
    std::array<bool, 3> has_stream{}; ///< Which of the standard streams the message carries.
};

using Clearing = char;

/// The descriptors that go with a message. Empty places come last.
using Carried = std::array<Descriptor, 3>;

/// A message between us and a guard, which may carry descriptors.
class GuardMessage {
public:
    template <typename Body>
    explicit GuardMessage(Body& body) : body_{&body, sizeof body} {}

    /// Negative numbers are left out.
    bool send(int lifeline, std::array<int, 3> carried = {-1, -1, -1}) {
        const auto absent = std::ranges::remove_if(carried, [](int number) { return number < 0; });
        const std::size_t size = (carried.size() - absent.size()) * sizeof(int);
        cmsghdr* part = CMSG_FIRSTHDR(&header_);
        part->cmsg_level = SOL_SOCKET;
        part->cmsg_type = SCM_RIGHTS;
        part->cmsg_len = CMSG_LEN(size);
        std::memcpy(CMSG_DATA(part), carried.data(), size);
        header_.msg_controllen = size > 0 ? CMSG_SPACE(size) : 0;
        return ::sendmsg(lifeline, &header_, MSG_NOSIGNAL) > 0;
    }

    /// Returns nothing if the other side has ended.
    std::optional<Carried> receive(int lifeline) {
        ssize_t count = 0;
        while ((count = ::recvmsg(lifeline, &header_, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR) {
        }
        if (count <= 0) {
            return std::nullopt;
        }
        std::array<int, 3> numbers{-1, -1, -1};
        if (cmsghdr* part = CMSG_FIRSTHDR(&header_); part && part->cmsg_type == SCM_RIGHTS) {
            std::memcpy(numbers.data(), CMSG_DATA(part), part->cmsg_len - CMSG_LEN(0));
        }
        return Carried{Descriptor(numbers[0]), Descriptor(numbers[1]), Descriptor(numbers[2])};
    }

private:
    iovec body_;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(3 * sizeof(int))> control_{};
    msghdr header_{.msg_iov = &body_,
                   .msg_iovlen = 1,
                   .msg_control = control_.data(),
                   .msg_controllen = control_.size()};
};

// clang does not define GCC's marks of the sanitizers.
#ifdef __has_feature
#if __has_feature(thread_sanitizer) || __has_feature(address_sanitizer)
#define HEXARENA_SANITIZED
#endif
#endif

/// Forks without calling the handlers that libraries have registered for a fork. That of OpenBLAS
/// stops its threads, and hangs the program if another thread is computing with them.
pid_t fork_without_handlers() {
#if defined(HEXARENA_SANITIZED) || defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
    return ::fork(); // A sanitizer must know of it.
#else
    return static_cast<pid_t>(::syscall(SYS_clone, SIGCHLD, nullptr, nullptr, nullptr, nullptr));
#endif
}

// The guard is a fork of a program with threads, so from here to `run_keeper` nothing may allocate,
// lock or throw.

/// Takes another name and command line, so that killing the manager by name spares this process.
void take_name(std::string_view name, std::size_t command_line_size) {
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

/// Returns when a message arrives, or the lifeline closes. `endings` is a signalfd for SIGCHLD.
void watch_child(pid_t child, int lifeline, int endings) {
    std::array<pollfd, 2> watched{{{lifeline, POLLIN, 0}, {endings, POLLIN, 0}}};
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

/// Waits for a request, starts the child and reports on it. Returns nothing unless it has started.
std::optional<pid_t> start_child(const std::optional<PrivateNetwork>& network, int lifeline) {
    StartRequest request;
    std::optional<Carried> carried = GuardMessage(request).receive(lifeline);
    if (!carried) {
        return std::nullopt;
    }
    std::array<int, 3> streams{-1, -1, -1};
    bool is_complete = true;
    for (std::size_t stream = 0, next = 0; stream < streams.size(); ++stream) {
        if (request.has_stream[stream]) {
            streams[stream] = (*carried)[next++].get();
            is_complete &= streams[stream] >= 0;
        }
    }
    tms used{};
    ::times(&used);
    StartReport report{.earlier_ticks = used.tms_cutime + used.tms_cstime,
                       .guard = own_process_id()};
    const Descriptor listener = network ? network->enter() : Descriptor();
    report.lacks_network = network && !listener;
    if (report.lacks_network || !is_complete) {
        report.error = report.lacks_network ? errno : EMFILE;
    } else {
        report.error = request.launch->start({streams[0], streams[1], streams[2]}, report.child);
    }
    carried.reset();
    GuardMessage(report).send(lifeline, {listener.get(), -1, -1});
    return report.error == 0 ? std::optional(report.child) : std::nullopt;
}

[[noreturn]] void run_guard(const std::optional<PrivateNetwork>& network) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    const int endings = ::signalfd(-1, &signals, 0);
    while (const auto child = start_child(network, STDIN_FILENO)) {
        watch_child(*child, STDIN_FILENO, endings);
        ::kill(-*child, SIGKILL);
        Clearing clearing = 0;
        if (!kill_own_descendants() || !GuardMessage(clearing).receive(STDIN_FILENO)) {
            break;
        }
        GuardMessage(clearing).send(STDIN_FILENO);
    }
    ::_exit(0);
}

/// Forks the guard, and kills whatever that leaves behind if it is killed itself.
[[noreturn]] void run_keeper(bool spares_daemons, const std::optional<PrivateNetwork>& network,
                             int lifeline, std::size_t command_line_size) {
    sigset_t signals;
    sigfillset(&signals);
    ::sigprocmask(SIG_SETMASK, &signals, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    const auto become_reaper = [&](std::string_view name) {
        ::setpgid(0, 0);
        ::prctl(PR_SET_CHILD_SUBREAPER, spares_daemons ? 0 : 1);
        take_name(name, command_line_size);
    };
    become_reaper("orphan-reaper");
    // The lifeline fills the standard streams, so that no stream for a child gets their numbers.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        ::dup2(lifeline, stream);
    }
    close_descriptors_from(STDERR_FILENO + 1);
    const pid_t guard = fork_without_handlers();
    if (guard == 0) {
        become_reaper("engine-guard");
        run_guard(network);
    }
    close_descriptors_from(0);
    reap(guard);
    kill_own_descendants();
    ::_exit(0);
}

/// How many bytes our arguments take, from `program_invocation_name` on; 0 if that has been
/// pointed elsewhere.
std::size_t own_command_line_size() {
    static const std::string command_line = read_file("/proc/self/cmdline");
    const std::string_view first = program_invocation_name;
    return first == command_line.c_str() ? command_line.size() : 0;
}

bool needs_ordinary_guard(const Launch& launch) {
    return launch.private_port == 0 && !launch.spares_daemons;
}

} // namespace

GuardProcess::SharedMemory::SharedMemory(std::size_t size) {
    void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw_system_error("cannot share memory with a guard process");
    }
    bytes = {static_cast<std::byte*>(start), size};
}

GuardProcess::SharedMemory::~SharedMemory() {
    ::munmap(bytes.data(), bytes.size());
}

GuardProcess::GuardProcess(const Launch& launch, const PreparedLaunch& prepared)
    : memory_(std::max<std::size_t>(2 * prepared.packed_size(), 1 << 16)),
      is_ordinary_(needs_ordinary_guard(launch)) {
    const auto network = launch.private_port > 0
                             ? std::make_optional<PrivateNetwork>(launch.private_port)
                             : std::nullopt;
    const std::size_t command_line_size = own_command_line_size();
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_system_error("cannot make a socket pair");
    }
    lifeline_ = Descriptor(ends[0]);
    const Descriptor guards_end(ends[1]);
    keeper_ = fork_without_handlers();
    if (keeper_ < 0) {
        throw_system_error("cannot start " + launch.arguments.front());
    }
    if (keeper_ == 0) {
        run_keeper(launch.spares_daemons, network, guards_end.get(), command_line_size);
    }
}

GuardProcess::~GuardProcess() {
    // Not just closed, since another guard that is starting may hold a copy.
    ::shutdown(lifeline_.get(), SHUT_WR);
    reap(keeper_);
}

bool GuardProcess::can_serve(const Launch& launch, const PreparedLaunch& prepared) const {
    return is_ordinary_ && needs_ordinary_guard(launch) &&
           prepared.packed_size() <= memory_.bytes.size();
}

std::optional<StartReport> GuardProcess::start(const PreparedLaunch& prepared, ChildStreams streams,
                                               Descriptor& listener) {
    StartRequest request{&prepared.pack(memory_.bytes),
                         {streams.input >= 0, streams.output >= 0, streams.error >= 0}};
    if (!GuardMessage(request).send(lifeline_.get(),
                                    {streams.input, streams.output, streams.error})) {
        return std::nullopt;
    }
    StartReport report;
    auto carried = GuardMessage(report).receive(lifeline_.get());
    if (!carried) {
        return std::nullopt;
    }
    listener = std::move(carried->front());
    return report;
}

std::optional<ChildEnding> GuardProcess::ending() const {
    ChildEnding ending;
    const ssize_t count = ::recv(lifeline_.get(), &ending, sizeof ending, MSG_PEEK | MSG_DONTWAIT);
    if (count == 0) {
        throw Error("the guard of a child process was killed");
    }
    return count > 0 ? std::optional(ending) : std::nullopt;
}

bool GuardProcess::is_alive() const {
    pollfd watched{lifeline_.get(), 0, 0};
    return ::poll(&watched, 1, 0) <= 0;
}

bool GuardProcess::clear() {
    Clearing clearing = 0;
    if (!is_ordinary_ || !GuardMessage(clearing).send(lifeline_.get())) {
        return false;
    }
    // The child's ending may come first, and is longer.
    ChildEnding answer;
    ssize_t count = 0;
    do {
        count = ::recv(lifeline_.get(), &answer, sizeof answer, 0);
    } while (count == sizeof answer || (count < 0 && errno == EINTR));
    return count == sizeof clearing;
}

} // namespace hexarena
