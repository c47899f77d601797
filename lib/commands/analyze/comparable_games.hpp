#pragma once

#include <string>
#include <vector>

#include "lib/source/source_options.hpp"

namespace hexarena {

/// Games on one board and of one variant, whose openings can be compared.
struct LikeGames {
    Rules rules;
    std::vector<GameRecord> games;  ///< With only their first moves.
    std::vector<std::string> notes; ///< Sentences on what was left out, and on repeated records.
    int exit_status = 0;
};

/// Reads the sources and keeps the most numerous kind of game, each cut to `most_moves`. Throws
/// `Error` if there is no game.
LikeGames read_like_games(const SourceOptions& sources, std::size_t most_moves);

} // namespace hexarena
