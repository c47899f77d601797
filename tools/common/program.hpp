#pragma once

#include <vector>

#include "tools/common/command.hpp"

namespace hexarena {

/// The subcommands of the tool that calls it. The build defines this function from the tool's
/// folder: each NAME.cpp there that has no header, apart from main.cpp, must define
/// `ToolCommand NAME_command()`.
std::vector<ToolCommand> subcommands_in_folder();

/// Parses the command line and does what it asks. Turns an exception into one message and the
/// documented exit status, which it returns.
int run_tool(const ToolCommand& tool, std::vector<ToolCommand> subcommands, int argc, char** argv);

} // namespace hexarena
