#pragma once

// Rows of results that stand for several games.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/games/parsed_game.hpp"

namespace hexarena {

/// A whole number that is not negative, also as `3.0`, `3,0` or `1e3`. A count above
/// `WinCounts::most_games` becomes one more than that. `1.000` could be 1 or 1000 and gives
/// nothing, and so does `1,000` unless `has_decimal_points`.
std::optional<std::int64_t> parse_game_count(std::string_view text, bool has_decimal_points);

/// Calls `take` once for each game of a row with counts, with that game's result in the row.
void for_each_counted_game(ResultRow row, const std::function<void(const ResultRow&)>& take);

/// Holds the counts of all sources to `WinCounts::most_games`.
class CountLimit {
public:
    /// Adds the counts of a row, or returns the error for which the whole row is left out.
    std::optional<Diagnostic> admit(const ResultRow& row);

private:
    std::int64_t games_ = 0;
};

/// Takes the rows of one table, each of which gives results from one player's side. If every
/// pairing that it has from both sides has the same results on both, marks the rows of the later
/// side as repeats. Returns a warning on what was decided, unless no pairing has both sides.
std::optional<Diagnostic> mark_second_sides(std::vector<ResultRow>& rows);

} // namespace hexarena
