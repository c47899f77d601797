#include "lib/game/record/position.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace hexarena {
namespace {

/// The stones on a board, in order of their cells. Unlike a `Board` it takes illegal moves.
struct Stones {
    BoardSize size;
    std::vector<std::pair<Cell, Colour>> list;

    void add(Cell cell, Colour colour) {
        list.emplace(std::ranges::lower_bound(list, std::pair(cell, colour)), cell, colour);
    }

    void play(Move move, Colour colour) {
        if (move.is_stone()) {
            add(move.cell, colour);
        } else if (move.is_swap() && list.size() == 1) {
            list[0] = {reflected(list[0].first), Colour::white};
            size = reflected(size);
        }
    }

    bool is_like(const Stones& others) const {
        const auto is_rotation = [&](const auto& one, const auto& another) {
            return rotated(one.first, size) == another.first && one.second == another.second;
        };
        // A rotation reverses the order of cells.
        return list == others.list || std::equal(list.begin(), list.end(), others.list.rbegin(),
                                                 others.list.rend(), is_rotation);
    }
};

} // namespace

bool reaches_position(const GameRecord& record, std::span<const Move> moves) {
    Stones wanted;
    Colour turn = Colour::black;
    for (const Move move : moves) {
        wanted.play(move, std::exchange(turn, other(turn)));
    }
    const Setup setup = record.setup.value_or(Setup{});
    Stones stones{record.rules.size};
    for (const Colour colour : both_colours) {
        for (const Cell cell : setup.stones[colour]) {
            stones.add(cell, colour);
        }
    }
    turn = setup.to_move;
    for (const Move move : record.moves) {
        if (stones.list.size() > wanted.list.size() || stones.is_like(wanted)) {
            break;
        }
        stones.play(move, std::exchange(turn, other(turn)));
    }
    return stones.is_like(wanted);
}

} // namespace hexarena
