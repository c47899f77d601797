#pragma once

// A tool's man page and shell completion, generated from its options so that they cannot get out of
// date.

#include <string>

#include <CLI/CLI.hpp>

namespace hexarena {

/// The man page, in roff, for section 1.
std::string manual_page(const CLI::App& tool);

/// A script for bash-completion.
std::string bash_completion(const CLI::App& tool);

} // namespace hexarena
