#include "lib/game/rules/board.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

constexpr std::uint8_t top_side = 1;
constexpr std::uint8_t bottom_side = 2;
constexpr std::uint8_t left_side = 4;
constexpr std::uint8_t right_side = 8;

} // namespace

Board::Board(BoardSize size, bool free_sides) : size_(size), free_sides_(free_sides) {
    if (!size.is_valid()) {
        throw Error(fmt::format("a board must have 1 to {} cells on each side, not {}",
                                BoardSize::longest_side, to_string(size)));
    }
    stones_.assign(point_of({size.columns, size.rows}) + 1, no_stone);
    const std::size_t stride = lines_for_each_way();
    lines_.resize((free_sides ? 4 : 2) * stride);
    for (std::size_t side = 0; side < lines_.size(); side += stride) {
        lines_[side].joined = ~std::uint64_t{0};
    }
}

std::vector<Cell> Board::cells_of(std::optional<Colour> stone) const {
    std::vector<Cell> cells;
    for (int index = 0; index < size_.cell_count(); ++index) {
        if (at(size_.cell_at(index)) == stone) {
            cells.push_back(size_.cell_at(index));
        }
    }
    return cells;
}

void Board::remove(std::span<const Cell> cells) {
    for (const Cell cell : cells) {
        stones_[point_of(cell)] = no_stone;
    }
    Board rest(size_, free_sides_);
    // With free sides both colours can be connected, so the winner's stones go back first.
    const Colour leader = winner_.value_or(Colour::black);
    for (const Colour colour : {leader, other(leader)}) {
        for (int index = 0; index < size_.cell_count(); ++index) {
            if (const Cell kept = size_.cell_at(index); at(kept) == colour) {
                rest.place(kept, colour);
            }
        }
    }
    *this = std::move(rest);
}

std::vector<Cell> Board::winning_chain() const {
    std::vector<Cell> chain;
    if (winner_ && (free_sides_ || winner_ == Colour::black)) {
        chain = chain_between(top_side, bottom_side);
    }
    if (winner_ && chain.empty()) {
        chain = chain_between(left_side, right_side);
    }
    return chain;
}

Board Board::swapped() const {
    Board image(reflected(size_), free_sides_);
    for (const Colour colour : both_colours) {
        const auto stone = static_cast<std::uint8_t>(colour);
        auto found = stones_.begin();
        for (int left = stone_counts_[colour]; left > 0; --left, ++found) {
            found = std::find(found, stones_.end(), stone);
            const auto [y, x] =
                std::div(static_cast<int>(found - stones_.begin()) - 1, size_.columns + 1);
            image.place(reflected(Cell{x, y - 1}), other(colour));
        }
    }
    if (winner_) {
        image.winner_ = other(*winner_);
    }
    return image;
}

bool Board::operator==(const Board& other_board) const {
    return size_ == other_board.size_ && stones_ == other_board.stones_;
}

void Board::join_stones(Colour colour, Colour sides, int changed_line) {
    Line* const way = way_of(colour, sides);
    const int length = sides == Colour::black ? size_.rows : size_.columns;
    const std::uint64_t all_lines = (std::uint64_t{1} << length) - 1;
    // A line is looked at again only after a stone in or beside it is joined, as each is once.
    for (std::uint64_t pending = std::uint64_t{1} << changed_line; pending != 0;) {
        const int index = std::countr_zero(pending);
        const std::uint64_t bit = std::uint64_t{1} << index;
        const std::uint64_t found = way[index].loose & beside_joined(way + index);
        way[index].joined |= found;
        way[index].loose &= ~found;
        pending = (pending & ~bit) | (found != 0 ? (bit >> 1 | bit | bit << 1) & all_lines : 0);
    }
    if (!winner_ && way[length - 1].joined != 0) {
        winner_ = colour;
    }
}

std::uint8_t Board::sides_at(Cell cell) const {
    return (cell.y == 0 ? top_side : 0) | (cell.y == size_.rows - 1 ? bottom_side : 0) |
           (cell.x == 0 ? left_side : 0) | (cell.x == size_.columns - 1 ? right_side : 0);
}

std::vector<Cell> Board::chain_between(std::uint8_t from, std::uint8_t to) const {
    // A breadth-first search from the far side, so that its links lead from `from` to `to`.
    constexpr int unseen = -2;
    constexpr int last = -1;
    std::vector<int> next(size_.cell_count(), unseen);
    std::vector<int> queue;
    for (int index = 0; index < size_.cell_count(); ++index) {
        if (const Cell cell = size_.cell_at(index); at(cell) == winner_ && (sides_at(cell) & to)) {
            next[index] = last;
            queue.push_back(index);
        }
    }
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Cell cell = size_.cell_at(queue[head]);
        if (sides_at(cell) & from) {
            std::vector<Cell> chain;
            for (int index = queue[head]; index != last; index = next[index]) {
                chain.push_back(size_.cell_at(index));
            }
            return chain;
        }
        for (const Cell neighbour : neighbours(cell)) {
            if (at(neighbour) == winner_ && next[size_.index_of(neighbour)] == unseen) {
                next[size_.index_of(neighbour)] = queue[head];
                queue.push_back(size_.index_of(neighbour));
            }
        }
    }
    return {};
}

} // namespace hexarena
