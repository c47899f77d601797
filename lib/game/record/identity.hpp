#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// A 128-bit hash. Collisions are negligible in sets of any realistic size.
struct Fingerprint {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const Fingerprint&) const = default;

    struct Hash {
        std::size_t operator()(const Fingerprint& print) const noexcept { return print.low; }
    };
};

/// A hash that is equal for two copies of one record: the same board, players, moves, winner,
/// event, round, date and name. The moves alone are not enough, since games lost on time may have
/// none and engines repeat games. Nor is the name, which edited files may give to several games.
Fingerprint identity_of(const GameRecord& record);

/// A hash that is equal for games with the same board, set-up and moves, up to rotation.
Fingerprint line_of_play(const GameRecord& record);

/// A stable hash of a game's moves, equal for games that are the same up to rotation.
std::int64_t stored_moves_hash(const std::vector<Move>& moves, BoardSize size);

} // namespace hexarena
