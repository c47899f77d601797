#pragma once

#include <CLI/CLI.hpp>

#include "formats/source/source_options.hpp"
#include "lib/commands/common/sources.hpp"

namespace hexarena {

/// Adds what every command that takes sources has: SOURCE..., the selection, aliases, and how to
/// read and report. `options` must outlive the parsing.
void add_source_options(CLI::App& command, SourceOptions& options);

/// Adds the source options, `--game` and `--move`. `choice` must outlive the parsing.
void add_position_options(CLI::App& command, PositionChoice& choice);

} // namespace hexarena
