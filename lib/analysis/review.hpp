#pragma once

#include <filesystem>
#include <iosfwd>

#include "formats/table/output_format.hpp"
#include "lib/analysis/engine_options.hpp"
#include "lib/source/source_options.hpp"

namespace hexarena {

struct ReviewOptions {
    SourceOptions sources;
    std::optional<std::int64_t> game; ///< Only this one of the selected games, from 1.
    double effort = 20;               ///< Millions of the solver's steps for each position.
    EngineOptions engine;
    OutputFormat format = OutputFormat::text;
    std::filesystem::path output; ///< For the annotated SGF.
    bool split = false;
    std::filesystem::path picture;
};

/// `hex-analyze review`. Returns the exit status. An engine that fails midway is reported and
/// started again for the next game.
int review_games(const ReviewOptions& options, std::ostream& out);

} // namespace hexarena
