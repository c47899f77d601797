#pragma once

// The sandbox, which is bubblewrap's. docs/courses.md says what it does and does not protect.

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// How many processes bubblewrap itself keeps running.
inline constexpr int bubblewrap_processes = 2;

/// The folders that every sandbox shows, if the machine has them.
std::vector<std::filesystem::path> system_folders();

/// The variables with which bubblewrap must be started, and no others. They are those of the launch
/// that cannot affect it, and so stay out of its command line, which any user can read.
std::map<std::string, std::string> bubblewrap_environment(const Launch& launch);

/// The command that runs a launch in its sandbox. Throws `Error` if bubblewrap is missing.
std::vector<std::string> bubblewrap_command(const Launch& launch);

/// What to do about a sandbox that has failed with this message.
std::string sandbox_remedy(std::string_view failure);

/// This machine does not let us make a network namespace.
class NoPrivateNetwork : public Error {
public:
    using Error::Error;
};

/// Listens on a TCP port of 127.0.0.1. On failure the descriptor is empty, and `errno` says why. A
/// child of `fork` may call it.
Descriptor listen_on_loopback(int port) noexcept;

/// A network namespace with nothing but a loopback, in which any number of programs can each have
/// the same port. It is prepared in advance, so that a fork of a threaded program may enter it.
class PrivateNetwork {
public:
    explicit PrivateNetwork(int port);

    /// Moves this process, which must have one thread, into the network, and listens there. It
    /// fails as `listen_on_loopback` does.
    Descriptor enter() const noexcept;

private:
    int port_;
    std::string user_map_;
    std::string group_map_;
};

} // namespace hexarena
