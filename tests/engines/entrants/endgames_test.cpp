#include "lib/engines/entrants/check/endgames.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

bool wins_by(Board board, Cell cell, Colour colour) {
    board.place(cell, colour);
    return board.winner() || std::ranges::none_of(board.empty_cells(), [&](Cell reply) {
               return wins_by(board, reply, other(colour));
           });
}

TEST(Endgame, EachColourHasItsOwnWinningMoves) {
    for (std::uint64_t number = 0; number < 8; ++number) {
        const int side = number < 4 ? Endgame::shortest_side : 7;
        const Endgame endgame(side, number);
        for (const Colour colour : both_colours) {
            const Game game = endgame.game({{side, side}, true}, colour, false);
            ASSERT_EQ(game.colour_to_move(), colour);
            int wins = 0;
            for (const Cell cell : game.board().empty_cells()) {
                const bool is_win = wins_by(game.board(), cell, colour);
                EXPECT_EQ(endgame.wins_for(cell) == colour, is_win) << number;
                wins += is_win ? 1 : 0;
            }
            EXPECT_EQ(wins, 2);
        }
    }
}

TEST(Endgame, LooksTheSameWhoeverMovesAndAfterASideSwap) {
    const Rules rules{{11, 11}, true};
    const Endgame endgame(11, 5);
    const Board board = endgame.game(rules, Colour::black, false).board();
    EXPECT_EQ(board.stone_count(Colour::black), board.stone_count(Colour::white));
    for (const Colour colour : both_colours) {
        EXPECT_EQ(endgame.game(rules, colour, false).board(), board);
        const Game swapped = endgame.game(rules, colour, true);
        EXPECT_EQ(swapped.board().swapped(), board);
        EXPECT_EQ(swapped.colour_to_move(), other(colour));
    }
}

} // namespace
} // namespace hexarena
