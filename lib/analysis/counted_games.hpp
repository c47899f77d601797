#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// What to count besides the games that ratings take as evidence.
struct CountingOptions {
    bool keep_repeats = false;
    bool keep_unplayed = false;
};

struct CountedGames {
    std::vector<bool> counts; ///< For each game.
    /// The others, by a phrase such as "read twice".
    std::map<std::string, std::int64_t> left_out;
};

/// Leaves out duplicate records, unplayed games and copies of a game, by the rules of ratings. Of a
/// tournament's game the latest revision counts. A record with a `digest` needs none of its moves.
CountedGames count_games(const std::vector<std::reference_wrapper<const GameRecord>>& games,
                         CountingOptions options);

/// Whether a record is no more than an opening and perhaps a score, as a line of a tally is. Many
/// different games have the same such record.
bool is_anonymous_opening(const GameRecord& record);

/// A note such as "Left out: 2 games read twice.", with the options that count those games. Nothing
/// if no game was left out.
std::vector<std::string> left_out_notes(const std::map<std::string, std::int64_t>& left_out);

} // namespace hexarena
