#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/board.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// A board optimised for playing many random games from one position. Cells are addressed as
/// points, which index an array with a one-cell border that represents the sides.
class Playout {
public:
    using Point = std::uint16_t;

    explicit Playout(const Position& position);

    Point point_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
    Cell cell_of(Point point) const { return {point % stride_ - 1, point / stride_ - 1}; }

    std::size_t point_count() const { return marks_.size(); }

    /// Restores the starting position.
    void restart();

    Colour to_move() const { return to_move_; }
    std::span<const Point> empty_points() const { return std::span(order_).subspan(played_); }
    /// Since the starting position, in order.
    std::span<const Point> played_points() const { return std::span(order_).first(played_); }
    /// False for the border, and so for the point 0.
    bool is_empty(Point point) const { return marks_[point] == 0; }
    bool holds(Point point, Colour colour) const { return marks_[point] == mark_of(colour); }

    /// The marks of the six neighbours in order around the point, two bits each: 1 for Black, 2 for
    /// White, and 3 for a side that belongs to both.
    unsigned ring(Point point) const;

    /// Plays the next stone on an empty point.
    void play(Point point);

    /// Returns the point that saves a bridge into which the last stone intruded, or 0 if there is
    /// none. If there are several, it returns the first one around that stone from `direction`,
    /// which is 0 to 5.
    Point bridge_reply(int direction) const;

    /// Fills the board at random, except that bridges are defended, and returns Black's score. The
    /// score is 0 or 1, unless the winner needed more stones than the variant allows; then it lies
    /// in between.
    float finish(Random& random);

private:
    /// One bit for each colour. A side that either colour may use has both.
    using Mark = std::uint8_t;
    static constexpr Mark mark_of(Colour colour) { return colour == Colour::black ? 1 : 2; }

    Mark border_mark(Cell cell) const;
    bool black_connects();
    float score_in_order();

    Position start_;
    int stride_;
    std::array<int, 6> steps_;
    std::vector<Mark> start_marks_;
    std::vector<Mark> marks_;
    /// The empty points of the starting position, with the played ones first.
    std::vector<Point> order_;
    std::vector<std::uint16_t> index_in_order_; ///< Each point's index in `order_`.
    std::size_t played_ = 0;
    Colour to_move_;
    std::vector<Mark> unreached_;
    std::vector<Point> frontier_;
    Board replay_;
};

/// The maximum number of playouts in one search. Visit counts are floats, which cannot count beyond
/// 2^24.
inline constexpr std::int64_t most_playouts = 16'000'000;

struct MctsResult {
    Cell move;
    double win_rate = 0.5; ///< The mover's mean score in the playouts that began with `move`.
    std::int64_t playouts = 0;
    std::vector<Cell> line; ///< The best moves of the tree, from `move` on.
};

/// Chooses one of `candidates` by Monte Carlo tree search with RAVE (Gelly and Silver) and playouts
/// that defend bridges. `candidates` must hold at least one cell, and only empty ones. The search
/// stops after `playouts` or at the deadline, whichever comes first. Without a deadline, the result
/// depends only on the arguments.
MctsResult mcts_search(const Position& position, std::span<const Cell> candidates,
                       std::int64_t playouts, SearchDeadline deadline, Random& random);

} // namespace hexarena
