#pragma once

#include <filesystem>
#include <iosfwd>

#include "lib/archive/target.hpp"
#include "lib/source/source_options.hpp"

namespace hexarena {

struct ConvertOptions {
    SourceOptions sources;
    Target target;
    std::filesystem::path output; ///< Empty for standard output.
    bool split = false;           ///< `output` is a folder, which gets a file a game.
};

/// Writes the selected games in order, and returns the exit status. Findings, and what the target
/// does not hold, go to standard error.
int convert_sources(ConvertOptions options, std::ostream& out);

} // namespace hexarena
