#pragma once

#include "lib/store/inquiries.hpp"
#include "lib/store/reader.hpp"

namespace hexarena {

/// As `load_conditions`.
Conditions read_conditions(const std::filesystem::path& path);

std::optional<GameId> find_same_game(Database& database, PerSeat<PlayerId> players,
                                     std::int64_t moves_hash);

} // namespace hexarena
