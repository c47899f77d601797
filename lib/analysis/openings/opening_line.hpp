#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lib/record/game_record.hpp"

namespace hexarena {

/// The start of a game as stones that alternate from Black. A swap is taken as a side swap, which
/// changes who has the stones and not the board, so `c2 swap d6` begins like `c2 f4`.
struct OpeningLine {
    std::vector<Cell> stones;     ///< Up to the first pass.
    std::optional<Colour> winner; ///< Of these stones, whoever came to own them.
    /// Whether the second player swapped; nothing if they never had that choice to make.
    std::optional<bool> swapped;
};

/// At most `depth` stones of a valid game from the empty board.
OpeningLine opening_line(const GameRecord& record, std::size_t depth);

/// The stones in an order that is the same for all ways of reaching their position.
std::vector<Cell> position_of(std::span<const Cell> stones);

/// Whether `a` comes before `b` when the board is read row by row.
constexpr bool reads_before(Cell a, Cell b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

} // namespace hexarena
