#pragma once

// Simulated results as files, for hex-rate and its peers. Player 7 is called `p7`.

#include <filesystem>

#include "lib/ratings/stats/tally.hpp"

namespace hexarena::test {

/// The matchups must be single games.
void write_csv(const std::filesystem::path& path, const Tally& tally);

/// With the seven tags that PGN demands.
void write_pgn(const std::filesystem::path& path, const Tally& tally);

} // namespace hexarena::test
