#pragma once

// Writing the games of sources in another format, or as arrays.

#include <cstdint>
#include <set>
#include <string>

#include "formats/arrays/move_arrays.hpp"
#include "formats/games/target.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/game/record/edits.hpp"

namespace hexarena {

struct Conversion {
    SourceOptions sources;
    Target target;
    bool makes_arrays = false; ///< Writes `MoveArrays` as npz, in place of the target's format.
    bool is_canonical = false; ///< Of those arrays.
    OutputFile output;
    bool split = false; ///< `output` is a folder, with one file for each game.
    RecordEdit edit;    ///< Applied to every game, after the selection.
    /// The sources whose names mean nothing to the user, and so are not remembered.
    std::set<std::string> temporary_sources;
};

struct Converted {
    std::int64_t games = 0; ///< Those that were written.
    SourceSummary summary;
    std::string losses; ///< What the format left out, in words. Empty if it kept everything.
};

/// Writes the output whole or not at all. Games from several files remember their own, in the
/// formats that can hold it. A run that gave errors and no game writes no file. Throws `UsageError`
/// for options that do not fit together, and rather than replace a file that would be missed.
Converted convert(const Conversion& conversion, const DiagnosticSink& sink,
                  const ByteSink& standard_output);

struct ReadArrays {
    MoveArrays arrays;
    SourceSummary summary;
};

/// Reads the selected games into arrays. Their numbers count every game that `convert` would write
/// as SGF. Throws `UsageError` as `MoveArrays::add` does.
ReadArrays read_arrays(SourceOptions sources, bool is_canonical, const DiagnosticSink& sink,
                       const SourceReader::OtherReader& other = {});

} // namespace hexarena
