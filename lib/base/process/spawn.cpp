#include "lib/base/process/spawn.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/descriptor.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/bubblewrap.hpp"

namespace hexarena {
namespace {

std::vector<std::string> arguments_of(const Launch& launch) {
    std::vector<std::string> arguments =
        launch.confinement.sandbox ? bubblewrap_command(launch) : launch.arguments;
    if (launch.memory_megabytes > 0) {
        // A limit set after the start would miss an early fork.
        arguments.insert(arguments.begin(), {"/bin/sh", "-c", R"(ulimit -v "$0" && exec "$@")",
                                             std::to_string(launch.memory_megabytes * 1024L)});
    }
    return arguments;
}

std::vector<std::string> environment_of(const Launch& launch) {
    std::vector<std::string> entries;
    const bool is_confined = launch.confinement.sandbox;
    for (char** entry = environ; !is_confined && *entry != nullptr; ++entry) {
        std::string text = *entry;
        if (!launch.environment.contains(text.substr(0, text.find('=')))) {
            entries.push_back(std::move(text));
        }
    }
    for (const auto& [name, value] :
         is_confined ? bubblewrap_environment(launch) : launch.environment) {
        entries.push_back(fmt::format("{}={}", name, value));
    }
    return entries;
}

/// `ResourceWatch` holds the limit on processes, but a fork bomb could fill the machine between two
/// of its samples. The kernel's limit counts all threads of the user, so it is set well above the
/// number that the machine has now.
std::optional<rlimit> task_limit_of(const Launch& launch) {
    constexpr rlim_t headroom = 1000;
    if (launch.confinement.processes == 0) {
        return std::nullopt;
    }
    const std::string load = read_file("/proc/loadavg"); // as in "0.20 0.18 0.12 1/80 11206"
    const std::string_view rest = std::string_view(load).substr(load.find('/') + 1);
    rlimit limit{};
    ::getrlimit(RLIMIT_NPROC, &limit);
    limit.rlim_cur = limit.rlim_max =
        std::min(limit.rlim_cur, parse_number<rlim_t>(rest.substr(0, rest.find(' '))).value_or(0) +
                                     launch.confinement.processes + headroom);
    return limit;
}

std::vector<std::string> paths_of(const std::string& program) {
    if (program.empty() || program.find('/') != program.npos) {
        return {program};
    }
    const char* search_path = std::getenv("PATH");
    std::vector<std::string> paths;
    for (const std::string_view folder : split(search_path ? search_path : "/bin:/usr/bin", ':')) {
        paths.push_back(std::filesystem::path(folder) / program);
    }
    return paths;
}

/// Makes `target` an inheritable copy of `source`, or of /dev/null if that is -1.
bool redirect(int source, int target) {
    if (source < 0) {
        ::close(target); // so that a number is free
        source = ::open("/dev/null", O_RDWR);
        return source == target ||
               (source >= 0 && ::dup2(source, target) >= 0 && ::close(source) == 0);
    }
    return (source == target ? ::fcntl(target, F_SETFD, 0) : ::dup2(source, target)) >= 0;
}

void restore_default_signals() {
    struct sigaction action{};
    action.sa_handler = SIG_DFL;
    for (int signal = 1; signal < NSIG; ++signal) {
        ::sigaction(signal, &action, nullptr);
    }
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void report_and_exit(int report, int error) {
    [[maybe_unused]] const ssize_t written = ::write(report, &error, sizeof error);
    ::_exit(127);
}

/// The error number that a child wrote, or 0 once it has started its program.
int read_report(int report) {
    int error = 0;
    while (::read(report, &error, sizeof error) < 0 && errno == EINTR) {
    }
    return error;
}

/// Returns only on failure, with the error number. This is not execvpe, which would hand a file
/// that is not a program to the shell.
int execute(const PackedLaunch& launch) noexcept {
    bool denied = false;
    for (char* const* path = launch.paths; *path != nullptr; ++path) {
        ::execve(*path, launch.arguments, launch.environment);
        if (errno == EACCES) {
            denied = true;
        } else if (errno != ENOENT && errno != ENOTDIR && errno != ESTALE && errno != ENODEV &&
                   errno != ETIMEDOUT) {
            return errno;
        }
    }
    return denied ? EACCES : errno;
}

/// In the child: sets it up and runs the program, or writes the error number to `report`. The child
/// shares our memory, so it makes nothing but system calls.
[[noreturn]] void run_child(const PackedLaunch& launch, ChildStreams streams, int report) noexcept {
    constexpr int kept_report = STDERR_FILENO + 1;
    const bool ready =
        ::setpgid(0, 0) == 0 && redirect(streams.input, STDIN_FILENO) &&
        redirect(streams.output, STDOUT_FILENO) && redirect(streams.error, STDERR_FILENO) &&
        (*launch.folder == '\0' || ::chdir(launch.folder) == 0) &&
        (!launch.task_limit || ::setrlimit(RLIMIT_NPROC, &*launch.task_limit) == 0) &&
        (report == kept_report || ::dup3(report, kept_report, O_CLOEXEC) >= 0);
    if (!ready) {
        report_and_exit(report, errno);
    }
    close_descriptors_from(kept_report + 1);
    restore_default_signals();
    report_and_exit(kept_report, execute(launch));
}

} // namespace

PreparedLaunch::PreparedLaunch(const Launch& launch)
    : program_(launch.arguments.front()), folder_(launch.folder), arguments_(arguments_of(launch)),
      environment_(environment_of(launch)), paths_(paths_of(arguments_.front())),
      task_limit_(task_limit_of(launch)) {}

std::size_t PreparedLaunch::packed_size() const {
    std::size_t size = sizeof(PackedLaunch) + folder_.size() + 1;
    for (const auto* list : {&arguments_, &environment_, &paths_}) {
        size += (list->size() + 1) * sizeof(char*);
        for (const std::string& text : *list) {
            size += text.size() + 1;
        }
    }
    return size;
}

// The lists of pointers follow the launch, and the texts fill the memory from its end.
const PackedLaunch& PreparedLaunch::pack(std::span<std::byte> memory) const {
    auto* next_pointer = reinterpret_cast<char**>(memory.data() + sizeof(PackedLaunch));
    auto* last_text = reinterpret_cast<char*>(memory.data() + packed_size());
    const auto pack_text = [&](const std::string& text) {
        last_text -= text.size() + 1;
        std::copy_n(text.c_str(), text.size() + 1, last_text);
        return last_text;
    };
    const auto pack_list = [&](const std::vector<std::string>& texts) {
        char** list = next_pointer;
        next_pointer = std::ranges::transform(texts, next_pointer, pack_text).out;
        *next_pointer++ = nullptr;
        return list;
    };
    return *new (memory.data()) PackedLaunch{pack_list(arguments_), pack_list(environment_),
                                             pack_list(paths_), pack_text(folder_), task_limit_};
}

// This is not posix_spawn, which can change the folder only from glibc 2.29 on and close all other
// descriptors only from 2.34 on. Like posix_spawn it uses vfork, which copies no page tables.
int PackedLaunch::start(ChildStreams streams, pid_t& child) const noexcept {
    // A pipe and not shared memory, since Valgrind and ThreadSanitizer turn vfork into fork.
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        return errno;
    }
    const Descriptor reader(ends[0]);
    Descriptor writer(ends[1]);

    // None of our signal handlers may run in the child while it shares our memory.
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &previous);
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const pid_t started = ::vfork();
    if (started == 0) {
        run_child(*this, streams, writer.get());
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const int fork_error = errno;
    ::pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    if (started < 0) {
        return fork_error;
    }

    writer.close();
    if (const int error = read_report(reader.get()); error != 0) {
        reap(started);
        return error;
    }
    child = started;
    return 0;
}

void PreparedLaunch::throw_error(int code) const {
    const std::string message =
        fmt::format("cannot start {}: {}", program_, std::generic_category().message(code));
    if (code == EAGAIN || code == ENOMEM || code == EMFILE || code == ENFILE) {
        throw Error(message);
    }
    throw UnrunnableProgram(message);
}

void reap(pid_t child) {
    while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace hexarena
