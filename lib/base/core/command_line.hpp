#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/confinement.hpp"

namespace hexarena {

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
