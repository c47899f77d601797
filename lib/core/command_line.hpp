#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// How to start a program. No shell reads any of it.
struct Launch {
    std::vector<std::string>
        arguments;                ///< The first is the program: a path, or a name on the PATH.
    std::filesystem::path folder; ///< Empty for our own working folder.
    std::map<std::string, std::string> environment; ///< Added to ours.
    int memory_megabytes = 0; ///< Address space for each process; 0 for no limit.
    /// Lets descendants that leave its process group outlive it, as the jobs of a scheduler must.
    bool spares_daemons = false;

    bool operator==(const Launch&) const = default;
};

/// Splits a command at spaces, honouring quotes and backslashes as a shell does, and expanding
/// nothing. Throws `UsageError` for an unclosed quote or an empty command.
std::vector<std::string> split_command(std::string_view command);

/// One word for a shell, quoted unless it needs no quotes.
std::string shell_quoted(std::string_view word);

/// The inverse of `split_command`, and safe to hand to a shell.
std::string join_command(const std::vector<std::string>& words);

} // namespace hexarena
