#pragma once

#include <compare>
#include <cstdint>

#include "lib/record/game_record.hpp"

namespace hexarena {

/// A 128-bit hash, which stands for its subject in sets of any realistic size.
struct Fingerprint {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const Fingerprint&) const = default;

    struct Hash {
        std::size_t operator()(const Fingerprint& print) const noexcept { return print.low; }
    };
};

/// Equal for the same record met twice: the same board, players, moves, winner, event, round, date
/// and name. Moves alone will not do, since time-outs have none and engines repeat themselves; nor
/// will the name, which files edited by hand give to several games.
Fingerprint identity_of(const GameRecord& record);

/// Equal for games with the same board, set-up and moves, up to half a turn of the board.
Fingerprint line_of_play(const GameRecord& record);

/// A stable hash of a game's moves, equal for games that are the same up to rotation.
std::int64_t stored_moves_hash(const std::vector<Move>& moves, BoardSize size);

} // namespace hexarena
