#include "lib/os/spawn.hpp"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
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

[[noreturn]] void throw_spawn_error(const Launch& launch, int code) {
    const std::string message = fmt::format("cannot start {}: {}", launch.arguments.front(),
                                            std::generic_category().message(code));
    if (code == EAGAIN || code == ENOMEM || code == EMFILE || code == ENFILE) {
        throw Error(message);
    }
    throw UnrunnableProgram(message);
}

} // namespace

pid_t spawn(const Launch& launch, ChildStreams streams) {
    std::vector<std::string> arguments = arguments_of(launch);
    std::vector<std::string> environment = environment_of(launch);
    const std::vector<char*> argv = pointers_to(arguments);
    const std::vector<char*> envp = pointers_to(environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int target = 0;
    for (const int source : {streams.input, streams.output, streams.error}) {
        if (source < 0) {
            posix_spawn_file_actions_addopen(&actions, target++, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(&actions, source, target++);
        }
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, target);
    if (!launch.folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    }

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);

    pid_t child = 0;
    const int code = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), envp.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) {
        throw_spawn_error(launch, code);
    }
    return child;
}

void reap(pid_t child) {
    while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace hexarena
