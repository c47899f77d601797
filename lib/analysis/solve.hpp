#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "formats/table/output_format.hpp"
#include "lib/archive/chosen_game.hpp"

namespace hexarena {

struct SolveOptions {
    PositionChoice position; ///< Without sources: the empty board of the selection's size.
    std::string moves;       ///< Played on from there.
    std::optional<Colour> to_move;
    bool all = false;
    double seconds = 600;
    int megabytes = 2048;
    OutputFormat format = OutputFormat::text;
    std::filesystem::path picture;
};

/// `hex-analyze solve`. Returns the exit status, which an unknown winner does not raise.
int solve_position(const SolveOptions& options, std::ostream& out);

} // namespace hexarena
