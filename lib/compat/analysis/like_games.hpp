#pragma once

#include "lib/commands/analyze/comparable_games.hpp"

namespace hexarena {

using LikeGames = ComparableGames;

inline LikeGames read_like_games(const SourceOptions& sources, std::size_t most_moves) {
    return read_comparable_games(sources, most_moves);
}

} // namespace hexarena
