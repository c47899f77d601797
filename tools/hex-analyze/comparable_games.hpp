#pragma once

#include <string>
#include <vector>

#include "formats/source/source_options.hpp"

namespace hexarena {

/// Games on one board and of one variant, whose openings can be compared.
struct ComparableGames {
    Rules rules;
    std::vector<GameRecord> games;  ///< Each cut to its first moves.
    std::vector<std::string> notes; ///< Sentences on what was left out, and on repeated records.
    int exit_status = 0;
};

/// Reads the sources and keeps the games of the most common board and variant, each cut to
/// `most_moves`. Throws `Error` if there is no game.
ComparableGames read_comparable_games(const SourceOptions& sources, std::size_t most_moves);

} // namespace hexarena
