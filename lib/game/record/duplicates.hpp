#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {

/// One game of a `DuplicateGroup`, and where it was found.
struct DuplicateGame {
    std::string file;
    std::int64_t number = 0;
    PerSeat<std::string> players;
    /// To the earlier games of its group: `original`, `same record`, `same moves` or `rotated`.
    std::string_view relation;
};

/// Games that have the same moves, up to a half turn of the board.
struct DuplicateGroup {
    Fingerprint orientation; ///< Tells the moves of the first game from their rotation.
    std::size_t move_count = 0;
    std::vector<DuplicateGame> games;
};

/// Groups games by their moves, for `hex-record duplicates`.
class DuplicateFinder {
public:
    /// Adds game `number` of `file`. A game with neither moves nor a set-up is ignored.
    void add(const GameRecord& record, const std::string& file, std::int64_t number);

    /// Returns the groups of two games or more, in the order of their first games. Call it once,
    /// after the last `add`.
    std::vector<DuplicateGroup> take_groups();

private:
    std::vector<DuplicateGroup> groups_;
    std::unordered_map<Fingerprint, std::size_t, Fingerprint::Hash> group_numbers_;
    std::unordered_set<Fingerprint, Fingerprint::Hash> records_;
};

} // namespace hexarena
