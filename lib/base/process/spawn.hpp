#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <sys/resource.h>
#include <sys/types.h>
#include <vector>

#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

/// The program cannot run, as opposed to the machine lacking the means to start it.
class UnrunnableProgram : public Error {
public:
    using Error::Error;
};

/// Descriptors for a child's standard streams; -1 stands for /dev/null.
struct ChildStreams {
    int input = -1;
    int output = -1;
    int error = -1;
};

/// A launch as plain pointers, so that a fork of a threaded program may start it. Each list ends
/// with a null.
struct PackedLaunch {
    char* const* arguments = nullptr;
    char* const* environment = nullptr;
    char* const* paths = nullptr; ///< Where the program may be, in the order of the PATH.
    const char* folder = nullptr; ///< Empty for the current one.
    std::optional<rlimit> task_limit;

    /// Starts a child in a process group of its own, with default signals and no other descriptors.
    /// Returns 0 or the system's error number.
    int start(ChildStreams streams, pid_t& child) const noexcept;
};

/// A launch with its whole command, environment and search path worked out.
class PreparedLaunch {
public:
    explicit PreparedLaunch(const Launch& launch);

    std::size_t packed_size() const;

    /// Copies all of it to `memory`, which must hold `packed_size` bytes and be aligned for
    /// pointers.
    const PackedLaunch& pack(std::span<std::byte> memory) const;

    /// Throws `UnrunnableProgram` for that error number, or `Error` if the machine is at fault.
    [[noreturn]] void throw_error(int code) const;

private:
    std::string program_;
    std::string folder_;
    std::vector<std::string> arguments_;
    std::vector<std::string> environment_;
    std::vector<std::string> paths_;
    std::optional<rlimit> task_limit_;
};

/// Waits for a child that has ended or been killed.
void reap(pid_t child);

} // namespace hexarena
