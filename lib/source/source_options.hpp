#pragma once

#include <string>
#include <vector>

#include "lib/source/selection.hpp"

namespace hexarena {

/// What to read, and how.
struct SourceOptions {
    /// Files, folders, archives, databases, board URLs and `-`.
    std::vector<std::string> sources;
    Selection selection;
    /// Overrides whatever the files say about their charset.
    std::string encoding;
    /// The board of move lists that name none, unless the selection has a size.
    BoardSize default_size;
    /// Demands the specification: producers' habits and repairs become errors.
    bool strict = false;
    /// Also gives records that have a `setup`, which `Game` cannot replay.
    bool keep_positions = false;
    /// Also gives records with errors, whose moves may be illegal.
    bool keep_invalid = false;
    /// For whoever prints the diagnostics: do not fold repeats.
    bool all_findings = false;
};

} // namespace hexarena
