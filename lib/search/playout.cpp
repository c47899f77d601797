#include "lib/search/playout.hpp"

#include <algorithm>
#include <bit>

namespace hexarena {

Playout::Playout(const Position& position)
    : start_(position), stride_(position.board.size().columns + 2),
      steps_{1, stride_, stride_ - 1, -1, -stride_, 1 - stride_}, to_move_(position.to_move) {
    const BoardSize size = position.board.size();
    const int points = stride_ * (size.rows + 2);
    index_in_order_.resize(points);
    frontier_.resize(points);
    for (int point = 0; point < points; ++point) {
        const Cell cell = cell_of(point);
        if (!size.contains(cell)) {
            start_marks_.push_back(border_mark(cell));
        } else if (const auto stone = position.board.at(cell)) {
            start_marks_.push_back(mark_of(*stone));
        } else {
            start_marks_.push_back(0);
            index_in_order_[point] = order_.size();
            order_.push_back(point);
        }
    }
    restart();
}

Playout::Mark Playout::border_mark(Cell cell) const {
    const BoardSize size = start_.board.size();
    const bool is_black = cell.y < 0 || cell.y == size.rows || start_.variant.free_sides;
    const bool is_white = cell.x < 0 || cell.x == size.columns || start_.variant.free_sides;
    return (is_black ? mark_of(Colour::black) : 0) | (is_white ? mark_of(Colour::white) : 0);
}

void Playout::restart() {
    marks_ = start_marks_;
    played_ = 0;
    to_move_ = start_.to_move;
}

void Playout::play(Point point) {
    const Point displaced = order_[played_];
    index_in_order_[displaced] = index_in_order_[point];
    order_[index_in_order_[point]] = displaced;
    index_in_order_[point] = played_;
    order_[played_++] = point;
    marks_[point] = mark_of(to_move_);
    to_move_ = other(to_move_);
}

Playout::Point Playout::bridge_reply(int direction) const {
    if (played_ == 0) {
        return 0;
    }
    // `ring` holds two bits for each neighbour, and is repeated so that a shift rotates it.
    const Point last = order_[played_ - 1];
    unsigned ring = 0;
    for (int side = 0; side < 6; ++side) {
        ring |= marks_[last + steps_[side]] << (2 * side);
    }
    ring |= ring << 12;
    const unsigned own = to_move_ == Colour::black ? ring : ring >> 1;
    const unsigned empty = ~(ring | ring >> 1);
    const unsigned replies = own & (empty >> 2) & (own >> 4) & 0x555;
    if (replies == 0) {
        return 0;
    }
    const int turn = std::countr_zero((replies | replies << 12) >> (2 * direction)) / 2;
    return last + steps_[(direction + turn + 1) % 6];
}

float Playout::finish(Random& random) {
    while (played_ < order_.size()) {
        const std::uint64_t bits = random.next();
        const Point reply = bridge_reply(static_cast<int>((bits & 0xffff) * 6 >> 16));
        const std::size_t pick = (bits >> 32) * (order_.size() - played_) >> 32;
        play(reply != 0 ? reply : order_[played_ + pick]);
    }
    if (has_ordinary_goal(start_.variant)) {
        return black_connects() ? 1 : 0;
    }
    return score_in_order();
}

bool Playout::black_connects() {
    constexpr Mark black = mark_of(Colour::black);
    const BoardSize size = start_.board.size();
    unreached_ = marks_;
    std::fill_n(unreached_.begin(), stride_, 0);
    std::size_t waiting = 0;
    const auto reach = [&](int point) {
        frontier_[waiting] = point;
        waiting += unreached_[point] == black ? 1 : 0;
        unreached_[point] = 0;
    };
    for (int x = 0; x < size.columns; ++x) {
        reach(point_of({x, 0}));
    }
    while (waiting > 0) {
        const Point point = frontier_[--waiting];
        if (point >= point_of({0, size.rows - 1})) {
            return true;
        }
        for (int side = 5; side >= 0; --side) {
            reach(point + steps_[side]);
        }
    }
    return false;
}

/// Replays the stones in order. In the variants, the full board does not determine the result,
/// which depends on who connected first and with how many stones.
float Playout::score_in_order() {
    replay_ = start_.board;
    Colour colour = start_.to_move;
    for (std::size_t turn = 0; turn < played_ && !replay_.winner(); ++turn) {
        replay_.place(cell_of(order_[turn]), colour);
        colour = other(colour);
    }
    const Colour winner = replay_.winner().value_or(Colour::black);
    const int used = replay_.stone_count(winner);
    const int supply = start_.variant.stones.value_or(used);
    // Random games rarely end within a small supply of stones, so a connection that needed more
    // gets partial credit.
    const float margin = used <= supply ? 0.5F : 0.35F * supply / used;
    return winner == Colour::black ? 0.5F + margin : 0.5F - margin;
}

} // namespace hexarena
