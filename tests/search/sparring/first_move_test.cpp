#include <gtest/gtest.h>

#include "lib/game/rules/cell.hpp"
#include "lib/search/solver.hpp"
#include "lib/search/sparring/sparring_player.hpp"

namespace hexarena::test {
namespace {

std::string strong_openings(BoardSize size) {
    std::vector<Cell> cells = Board(size).empty_cells();
    std::erase_if(cells, [&](Cell cell) { return !is_strong_opening(cell, {size}); });
    return to_string(cells);
}

TEST(FirstMove, SwapsExactlyTheWinningOpeningsOfTheSolvedBoards) {
    for (const BoardSize size : {BoardSize{2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {5, 4}, {4, 5}}) {
        Budget budget;
        EXPECT_EQ(strong_openings(size),
                  to_string(solve_every_move(Board(size), Colour::black, budget).winning));
    }
    // From `hex-analyze solve --board 7 --all`, which is too slow to run here.
    EXPECT_EQ(strong_openings({7, 7}), "g1 c2 e2 f2 g2 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 g4 "
                                       "b5 c5 d5 e5 f5 a6 b6 c6 e6 a7");
}

} // namespace
} // namespace hexarena::test
