#pragma once

// The sandbox, which is bubblewrap's. docs/courses.md says what it does and does not protect.

#include <filesystem>
#include <vector>

#include "lib/core/command_line.hpp"

namespace hexarena {

/// How many processes bubblewrap itself keeps running.
inline constexpr int bubblewrap_processes = 2;

/// The folders that every sandbox shows, if the machine has them.
std::vector<std::filesystem::path> system_folders();

/// The command that runs a launch in its sandbox. It must be started with an empty environment,
/// since it passes on the launch's variables itself. Throws `Error` if bubblewrap is missing.
std::vector<std::string> bubblewrap_command(const Launch& launch);

} // namespace hexarena
