#include "lib/os/spawn.hpp"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

#include <fmt/core.h>

namespace hexarena {
namespace {

std::vector<std::string> arguments_of(const Launch& launch) {
    std::vector<std::string> arguments = launch.arguments;
    if (launch.memory_megabytes > 0) {
        // posix_spawn sets no limits, and setting them afterwards would miss an early fork.
        arguments.insert(arguments.begin(), {"/bin/sh", "-c", R"(ulimit -v "$0" && exec "$@")",
                                             std::to_string(launch.memory_megabytes * 1024L)});
    }
    return arguments;
}

std::vector<std::string> environment_of(const Launch& launch) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!launch.environment.contains(text.substr(0, text.find('=')))) {
            entries.push_back(text);
        }
    }
    for (const auto& [name, value] : launch.environment) {
        entries.push_back(fmt::format("{}={}", name, value));
    }
    return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) {
        pointers[i] = strings[i].data();
    }
    return pointers;
}

} // namespace

PreparedLaunch::PreparedLaunch(const Launch& launch, ChildStreams streams)
    : program_(launch.arguments.front()), arguments_(arguments_of(launch)),
      environment_(environment_of(launch)), argv_(pointers_to(arguments_)),
      envp_(pointers_to(environment_)) {
    posix_spawn_file_actions_init(&actions_);
    int target = 0;
    for (const int source : {streams.input, streams.output, streams.error}) {
        if (source < 0) {
            posix_spawn_file_actions_addopen(&actions_, target++, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(&actions_, source, target++);
        }
    }
    posix_spawn_file_actions_addclosefrom_np(&actions_, target);
    if (!launch.folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions_, launch.folder.c_str());
    }

    posix_spawnattr_init(&attributes_);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                               POSIX_SPAWN_SETSIGDEF);
}

PreparedLaunch::~PreparedLaunch() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&actions_);
}

int PreparedLaunch::start(pid_t& child) const noexcept {
    return posix_spawnp(&child, argv_[0], &actions_, &attributes_, argv_.data(), envp_.data());
}

void PreparedLaunch::throw_error(int code) const {
    const std::string message =
        fmt::format("cannot start {}: {}", program_, std::generic_category().message(code));
    if (code == EAGAIN || code == ENOMEM || code == EMFILE || code == ENFILE) {
        throw Error(message);
    }
    throw UnrunnableProgram(message);
}

pid_t spawn(const Launch& launch, ChildStreams streams) {
    const PreparedLaunch prepared(launch, streams);
    pid_t child = 0;
    if (const int code = prepared.start(child); code != 0) {
        prepared.throw_error(code);
    }
    return child;
}

void reap(pid_t child) {
    while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace hexarena
