#pragma once

#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/board.hpp"

namespace hexarena::test {

/// Plain minimax over every way to fill a board with few empty cells. It shares nothing with the
/// solver, and has `Board` judge each full board.
class BruteForce {
public:
    explicit BruteForce(const Board& board);

    Colour winner(Colour mover) { return winner_from(0, 0, mover); }
    Colour winner_after(Colour mover, Cell cell);

    /// The winner once `loser` has been given every empty cell outside `carrier`.
    Colour winner_within(const std::vector<Cell>& carrier, Colour loser, Colour mover);

private:
    unsigned bit_of(Cell cell) const;
    Colour winner_from(unsigned black, unsigned white, Colour mover);

    std::vector<Cell> cells_;
    unsigned all_;
    std::vector<bool> black_connects_; ///< Indexed by the set of cells that Black holds.
    std::vector<unsigned> in_base_3_;  ///< Each set of cells as a number in base 3.
    std::vector<std::uint8_t> known_;  ///< For each state: 0, or 1 + the winner.
};

/// An unfinished position with at most `empty_cells`, in which neither colour is far ahead.
Board random_close_position(BoardSize size, int empty_cells, Random& random);

} // namespace hexarena::test
