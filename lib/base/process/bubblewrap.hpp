#pragma once

// The sandbox, which is bubblewrap's. docs/courses.md says what it does and does not protect.

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/command_line.hpp"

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

} // namespace hexarena
