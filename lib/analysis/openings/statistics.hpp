#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

/// The start of a game as stones that alternate from Black. A swap is taken as a side swap, which
/// changes who has the stones and not the board, so `c2 swap d6` begins like `c2 f4`.
struct OpeningLine {
    std::vector<Cell> stones;     ///< Up to the first pass.
    std::optional<Colour> winner; ///< The colour of these stones that won, whoever owned it.
    /// Whether the second player swapped; nothing if they never had that choice to make.
    std::optional<bool> swapped;
};

/// At most `depth` stones of a valid game from the empty board.
OpeningLine opening_line(const GameRecord& record, std::size_t depth);

/// The stones in a canonical order, which is the same for all move orders that reach their
/// position.
std::vector<Cell> position_of(std::span<const Cell> stones);

/// Whether `a` comes before `b` when the board is read row by row.
constexpr bool reads_before(Cell a, Cell b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/// The results of the games that continued with one stone.
struct Continuation {
    Cell cell;
    std::optional<Cell> twin; ///< Its rotation, if that makes the same position and is merged in.
    std::int64_t games = 0;
    Proportion wins;        ///< For the stone's colour, in decided games.
    Proportion swaps;       ///< First stones only.
    Proportion opener_wins; ///< First stones only: for whoever played it, swapped or not.
};

struct OpeningStats {
    std::int64_t games = 0; ///< The games that reached the position, even if they ended there.
    std::vector<Continuation> continuations; ///< Most played first.
};

/// Counts the games that reach the position of `start` by any order of moves, in either rotation,
/// with or without a swap. Cells are given as they would be played after `start`.
class OpeningCounter {
public:
    explicit OpeningCounter(const GameRecord& start);

    /// The game must be on the board of `start`.
    void add(const GameRecord& game);
    OpeningStats stats() const;

private:
    BoardSize size_;
    std::vector<Cell> upright_;
    std::vector<Cell> turned_;
    SwapForm form_ = SwapForm::pieces;
    std::int64_t games_ = 0;
    std::map<Cell, Continuation> by_cell_;
};

/// The same for games that are all at hand.
OpeningStats opening_stats(std::span<const GameRecord> games, const GameRecord& start);

/// The figure that a heat map shows in each cell.
enum class OpeningFigure : std::uint8_t { wins, swaps, games, opener_wins };

/// A translucent colour, which suits a light and a dark background.
struct Shade {
    std::array<int, 3> rgb{};
    double opacity = 0;
};

/// One figure of one stone, as every heat map shows it. Rates run from orange through clear at a
/// half to blue, which colour-blind readers can tell apart, and counts from clear to blue.
struct Heat {
    double value = 0;       ///< A count, or a percentage. NaN for a rate of no games.
    std::int64_t games = 0; ///< How many games the value rests on.
    Shade shade;
};

/// `next` must be one of the continuations of `stats`.
Heat heat_of(const OpeningStats& stats, const Continuation& next, OpeningFigure figure);

/// An SVG heat map of the next stones after `start`. A rate that rests on fewer than `least_games`
/// is left out, as noise.
std::string opening_map(const OpeningStats& stats, const GameRecord& start, OpeningFigure figure,
                        std::int64_t least_games);

/// Describes a position, as in "13x13 after c2 swap".
std::string describe_start(const GameRecord& start);

} // namespace hexarena
