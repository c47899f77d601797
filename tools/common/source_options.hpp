#pragma once

#include <CLI/CLI.hpp>

#include "lib/source/source_options.hpp"

namespace hexarena {

/// Adds what every command that takes sources has: SOURCE..., the selection, `--encoding` and
/// `--all-findings`. `options` must outlive the parsing.
void add_source_options(CLI::App& command, SourceOptions& options);

} // namespace hexarena
