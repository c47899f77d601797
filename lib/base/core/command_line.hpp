#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/seconds.hpp"

namespace hexarena {

/// What a program in a sandbox sees of the machine's files, beside the system's folders. All paths
/// are absolute.
struct SandboxView {
    std::filesystem::path own_folder; ///< It works on a private copy of this. May be empty.
    std::vector<std::filesystem::path> visible; ///< Files and folders that it may read.
    std::vector<std::filesystem::path> hidden;  ///< Folders within the system's that look empty.

    bool operator==(const SandboxView&) const = default;
};

/// The limits on a program and all its descendants. A limit of 0 is none.
struct Confinement {
    int ram_megabytes = 0; ///< Real memory, over all its processes.
    int processes = 0;
    bool pause = false; ///< Its processes are stopped while it is not being asked anything.
    bool sandbox = false;
    int scratch_megabytes = 128; ///< The size of each place that a sandbox lets it write to.
    SandboxView view;
    /// In a sandbox it writes to its own folder itself and not to a copy, as a build must.
    bool keeps_writes = false;

    bool operator==(const Confinement&) const = default;
};

/// What a program and its descendants have used.
struct ResourceUse {
    Seconds processor{};
    std::int64_t peak_kilobytes = 0; ///< Real memory.

    double peak_megabytes() const { return static_cast<double>(peak_kilobytes) / 1024; }
    bool operator==(const ResourceUse&) const = default;
};

/// How to start a program. None of it is interpreted by a shell.
struct Launch {
    /// The first is the program: a path, or a name on the PATH.
    std::vector<std::string> arguments;
    std::filesystem::path folder;                   ///< Empty for our own working folder.
    std::map<std::string, std::string> environment; ///< Added to our own environment.
    int memory_megabytes = 0; ///< Address space for each process; 0 for no limit.
    /// Lets descendants that leave its process group outlive it, as the jobs of a scheduler must.
    bool spares_daemons = false;
    Confinement confinement;
    bool merges_output = false; ///< Its standard output goes where its standard error does.
    /// If positive, it gets a network of its own, in which we listen on this port of the loopback.
    int private_port = 0;

    bool operator==(const Launch&) const = default;
};

/// Splits a command at spaces, honouring quotes and backslashes as a shell does, and expanding
/// nothing. Throws `UsageError` for an unclosed quote or an empty command.
std::vector<std::string> split_command(std::string_view command);

/// The word as a shell must be given it, in single quotes if it needs them.
std::string shell_quoted(std::string_view word);

/// The inverse of `split_command`, and safe to hand to a shell.
std::string join_command(const std::vector<std::string>& words);

} // namespace hexarena
