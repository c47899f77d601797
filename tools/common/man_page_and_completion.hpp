#pragma once

// What is installed beside a tool, made from its real options so that it cannot fall behind them.

#include <string>

#include <CLI/CLI.hpp>

namespace hexarena {

/// In roff, for section 1.
std::string manual_page(const CLI::App& tool);

/// A script for bash-completion.
std::string bash_completion(const CLI::App& tool);

} // namespace hexarena
