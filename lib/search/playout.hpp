#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lib/core/random.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// A board of any size that is quick to fill with random stones, again and again from one position.
/// Its cells are numbered as points, inside a rim that stands for the sides.
class Playout {
public:
    using Point = std::uint16_t;

    explicit Playout(const Position& position);

    Point point_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
    Cell cell_of(Point point) const { return {point % stride_ - 1, point / stride_ - 1}; }

    /// Goes back to the position.
    void restart();

    Colour to_move() const { return to_move_; }
    std::span<const Point> empty_points() const { return std::span(order_).subspan(played_); }
    bool holds(Point point, Colour colour) const { return marks_[point] == mark_of(colour); }

    void play(Point point);

    /// The point that restores a bridge into which the last stone has intruded, or 0. With several,
    /// the search for one starts in `direction`, from 0 to 5.
    Point bridge_reply(int direction) const;

    /// Fills the board at random, except that bridges are defended, and returns Black's score from
    /// 0 to 1. Only a game that the supply of stones leaves undecided scores in between.
    float finish(Random& random);

private:
    using Mark = std::uint8_t; ///< A bit for each colour; a free side has both.
    static constexpr Mark mark_of(Colour colour) { return colour == Colour::black ? 1 : 2; }

    Mark rim_mark(Cell cell) const;
    bool black_connects();
    float score_in_order();

    Position start_;
    int stride_;
    std::array<int, 6> steps_;
    std::vector<Mark> start_marks_;
    std::vector<Mark> marks_;
    std::vector<Point> order_;         ///< The start's empty points, the played ones first.
    std::vector<std::uint16_t> place_; ///< Of each such point in `order_`.
    std::size_t played_ = 0;
    Colour to_move_;
    std::vector<Mark> unreached_;
    std::vector<Point> frontier_;
    Board replay_;
};

} // namespace hexarena
