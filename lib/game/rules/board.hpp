#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// A position: the stones on a board, and which colour has connected its sides. It knows nothing of
/// turns, so stones may be placed in any order. Every cell passed in must lie on the board.
class Board {
public:
    /// Throws `Error` for a size out of range. With `free_sides` either pair of sides wins.
    explicit Board(BoardSize size = {}, bool free_sides = false);

    BoardSize size() const { return size_; }
    bool has_free_sides() const { return free_sides_; }
    std::optional<Colour> at(Cell cell) const {
        const std::uint8_t stone = stones_[point_of(cell)];
        return stone == no_stone ? std::nullopt : std::optional(static_cast<Colour>(stone));
    }
    bool is_empty(Cell cell) const { return stones_[point_of(cell)] == no_stone; }
    int stone_count(Colour colour) const { return stone_counts_[colour]; }

    /// The cells that hold a stone of this colour, or the empty cells for no colour, row by row.
    std::vector<Cell> cells_of(std::optional<Colour> stone) const;
    std::vector<Cell> empty_cells() const { return cells_of(std::nullopt); }

    /// Puts a stone on an empty cell, in near-constant time on average.
    [[gnu::always_inline]] void place(Cell cell, Colour colour) {
        assert(size_.contains(cell) && is_empty(cell));
        ++stone_counts_[colour];
        Coverage& coverage = coverage_[colour];
        coverage.rows_missing &= ~(std::uint64_t{1} << cell.y);
        coverage.columns_missing &= ~(std::uint64_t{1} << cell.x);
        const bool may_connect = coverage.rows_missing == 0 || coverage.columns_missing == 0;
        stones_[point_of(cell)] = static_cast<std::uint8_t>(colour);
        if (may_connect) {
            coverage.is_grouped ? join_neighbours(cell, colour) : form_groups(colour);
        }
    }

    /// Empties cells and determines the winner again, in time proportional to the board.
    void remove(std::span<const Cell> cells);
    void remove(Cell cell) { remove({&cell, 1}); }

    /// The colour that connected first. Later stones do not change it.
    std::optional<Colour> winner() const { return winner_; }

    /// A shortest chain of the winner's stones from one side to the other; empty without a winner.
    std::vector<Cell> winning_chain() const;

    /// The position in the other swap form: cells reflected and colours exchanged.
    Board swapped() const;

    /// Whether the size and the stones are the same.
    bool operator==(const Board& other_board) const;

private:
    static constexpr std::uint8_t no_stone = 2;

    /// A node of the union-find forest.
    struct Point {
        std::uint8_t sides = 0; ///< At a root: the sides that its group touches.
        std::int16_t link = -1; ///< The parent, or at a root the group's size, negated.
    };

    /// The rows and columns in which a colour has no stone yet. It cannot connect before it has one
    /// in every row or in every column, so its union-find groups are built only then. Most games
    /// between people end before that.
    struct Coverage {
        std::uint64_t rows_missing = 0; ///< One bit for each row.
        std::uint64_t columns_missing = 0;
        bool is_grouped = false;
    };

    void form_groups(Colour colour);
    void join_neighbours(Cell cell, Colour colour);
    int point_of(Cell cell) const { return (cell.y + 1) * (size_.columns + 1) + cell.x + 1; }
    int root_of(int point);
    int unite(int root, int other_root);
    std::uint8_t sides_at(Cell cell) const;
    bool wins(Colour colour, std::uint8_t sides) const;
    std::vector<Cell> chain_between(std::uint8_t from, std::uint8_t to) const;

    BoardSize size_;
    bool free_sides_;
    /// The colour at each point. A border of empty points avoids bounds checks on neighbours.
    std::vector<std::uint8_t> stones_;
    std::vector<Point> points_; ///< Empty until a colour's groups are formed.
    PerColour<int> stone_counts_;
    PerColour<Coverage> coverage_;
    std::optional<Colour> winner_;
};

} // namespace hexarena
