#pragma once

#include <filesystem>
#include <iosfwd>

#include "formats/table/output_format.hpp"
#include "lib/analysis/opening_map.hpp"
#include "lib/source/source_options.hpp"

namespace hexarena {

struct OpeningsOptions {
    static constexpr int default_least_games_in_map = 5;

    SourceOptions sources;
    std::string moves;              ///< The position to look on from.
    std::optional<int> least_games; ///< For a move to be shown.
    OutputFormat format = OutputFormat::text;
    std::filesystem::path picture;
    OpeningFigure figure = OpeningFigure::wins;
};

/// `hex-analyze openings`. Returns the exit status.
int explore_openings(const OpeningsOptions& options, std::ostream& out);

} // namespace hexarena
