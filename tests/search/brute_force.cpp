#include "tests/search/brute_force.hpp"

#include <algorithm>

namespace hexarena::test {

BruteForce::BruteForce(const Board& board)
    : cells_(board.empty_cells()), all_((1U << cells_.size()) - 1) {
    for (unsigned set = 0; set <= all_; ++set) {
        Board filled = board;
        for (const Cell cell : cells_) {
            if ((set & bit_of(cell)) != 0) {
                filled.place(cell, Colour::black);
            }
        }
        black_connects_.push_back(filled.winner() == Colour::black);
        in_base_3_.push_back(set == 0 ? 0 : 3 * in_base_3_[set / 2] + set % 2);
    }
    known_.resize(2 * (2 * in_base_3_.back() + 1));
}

Colour BruteForce::winner_after(Colour mover, Cell cell) {
    return mover == Colour::black ? winner_from(bit_of(cell), 0, other(mover))
                                  : winner_from(0, bit_of(cell), other(mover));
}

Colour BruteForce::winner_within(const std::vector<Cell>& carrier, Colour loser, Colour mover) {
    unsigned outside = all_;
    for (const Cell cell : carrier) {
        outside &= ~bit_of(cell);
    }
    return loser == Colour::black ? winner_from(outside, 0, mover) : winner_from(0, outside, mover);
}

unsigned BruteForce::bit_of(Cell cell) const {
    return 1U << (std::ranges::find(cells_, cell) - cells_.begin());
}

Colour BruteForce::winner_from(unsigned black, unsigned white, Colour mover) {
    if (black_connects_[black] || !black_connects_[all_ & ~white]) {
        return black_connects_[black] ? Colour::black : Colour::white;
    }
    std::uint8_t& known =
        known_[2 * (in_base_3_[black] + 2 * in_base_3_[white]) + static_cast<int>(mover)];
    if (known == 0) {
        Colour best = other(mover);
        for (unsigned left = all_ & ~(black | white); left != 0 && best != mover;
             left &= left - 1) {
            const unsigned bit = left & -left;
            best = mover == Colour::black ? winner_from(black | bit, white, other(mover))
                                          : winner_from(black, white | bit, other(mover));
        }
        known = 1 + static_cast<int>(best);
    }
    return static_cast<Colour>(known - 1);
}

Board random_close_position(BoardSize size, int empty_cells, Random& random) {
    // Each stone goes to whichever colour loses a random completion, which keeps the game close.
    Board board(size);
    for (auto cells = board.empty_cells(); std::ssize(cells) > empty_cells; cells.pop_back()) {
        random.shuffle(cells);
        Board completed = board;
        for (const Cell cell : cells) {
            completed.place(cell, both_colours[random.below(2)]);
        }
        const Colour behind = other(*completed.winner());
        Board next = board;
        next.place(cells.back(), behind);
        if (next.winner()) {
            board.place(cells.back(), other(behind));
        } else {
            board = next;
        }
        if (board.winner()) {
            return random_close_position(size, empty_cells, random);
        }
    }
    return board;
}

} // namespace hexarena::test
