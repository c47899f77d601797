#pragma once

#include <algorithm>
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

    /// Puts a stone on an empty cell, in constant time on average.
    [[gnu::always_inline]] void place(Cell cell, Colour colour) {
        assert(size_.contains(cell) && is_empty(cell));
        ++stone_counts_[colour];
        stones_[point_of(cell)] = static_cast<std::uint8_t>(colour);
        add_to_way(colour, colour, cell);
        if (free_sides_) {
            add_to_way(colour, other(colour), cell);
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

    /// A *way* is one colour's stones on their way from the top to the bottom, or from the left to
    /// the right. This is one of its rows or columns, with a bit for each cell.
    struct Line {
        std::uint64_t joined = 0; ///< The stones that are connected with the first side.
        std::uint64_t loose = 0;  ///< The others.
    };

    /// The cells of a line that touch a joined stone.
    static std::uint64_t beside_joined(const Line* line) {
        return line[-1].joined | line[-1].joined >> 1 | line->joined << 1 | line->joined >> 1 |
               line[1].joined | line[1].joined << 1;
    }

    /// The first line of the way of `colour` between the usual sides of `sides`.
    Line* way_of(Colour colour, Colour sides) {
        const int way = static_cast<int>(sides) + (colour == sides ? 0 : 2);
        return &lines_[way * lines_for_each_way() + 1];
    }

    [[gnu::always_inline]] void add_to_way(Colour colour, Colour sides, Cell cell) {
        const auto [x, y] = sides == Colour::black ? cell : reflected(cell);
        Line* const line = way_of(colour, sides) + y;
        line->loose |= std::uint64_t{1} << x;
        if ((line->loose & beside_joined(line)) != 0) {
            join_stones(colour, sides, y);
        }
    }

    void join_stones(Colour colour, Colour sides, int changed_line);
    int lines_for_each_way() const { return std::max(size_.columns, size_.rows) + 2; }
    int point_of(Cell cell) const { return (cell.y + 1) * (size_.columns + 1) + cell.x + 1; }
    std::uint8_t sides_at(Cell cell) const;
    std::vector<Cell> chain_between(std::uint8_t from, std::uint8_t to) const;

    BoardSize size_;
    bool free_sides_;
    /// The colour at each point. A border of empty points avoids bounds checks on neighbours.
    std::vector<std::uint8_t> stones_;
    /// Of two ways, or four with free sides. Each has its first side as a line of joined stones
    /// before it, and an empty line after it.
    std::vector<Line> lines_;
    PerColour<int> stone_counts_;
    std::optional<Colour> winner_;
};

} // namespace hexarena
