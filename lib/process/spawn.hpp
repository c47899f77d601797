#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <sys/resource.h>
#include <sys/types.h>
#include <vector>

#include "lib/core/command_line.hpp"
#include "lib/core/error.hpp"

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

/// A launch with all its memory allocated, so that a fork of a threaded program may start it.
class PreparedLaunch {
public:
    PreparedLaunch(const Launch& launch, ChildStreams streams);
    PreparedLaunch(const PreparedLaunch&) = delete;
    PreparedLaunch& operator=(const PreparedLaunch&) = delete;
    ~PreparedLaunch() = default;

    /// Starts a child in a process group of its own, with default signals and no other descriptors.
    /// Returns 0 or the system's error number.
    int start(pid_t& child) const noexcept;

    /// Throws `UnrunnableProgram` for that error number, or `Error` if the machine is at fault.
    [[noreturn]] void throw_error(int code) const;

private:
    /// In the child: sets it up and runs the program, or writes the error number to `report`.
    [[noreturn]] void run_child(int report) const noexcept;

    /// Returns only on failure, with the error number.
    int execute() const noexcept;

    std::string program_;
    std::filesystem::path folder_;
    ChildStreams streams_;
    std::vector<std::string> arguments_;
    std::vector<std::string> environment_;
    std::vector<char*> argv_;
    std::vector<char*> envp_;
    std::vector<std::string> paths_; ///< Where the program may be, in the order of the PATH.
    std::optional<rlimit> task_limit_;
};

/// Waits for a child that has ended or been killed.
void reap(pid_t child);

} // namespace hexarena
