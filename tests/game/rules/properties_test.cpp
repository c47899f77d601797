#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "lib/game/rules/side.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena {
namespace {

/// Written without the library's geometry, as a second opinion.
bool flood_fill_connects(const Board& board, Colour colour) {
    const bool down = colour == Colour::black;
    const auto [columns, rows] = board.size();
    std::vector<Cell> open(down ? columns : rows);
    for (int i = 0; i < std::ssize(open); ++i) {
        open[i] = down ? Cell{i, 0} : Cell{0, i};
    }
    std::vector<bool> seen(board.size().cell_count());
    while (!open.empty()) {
        const auto [x, y] = open.back();
        open.pop_back();
        if (x < 0 || y < 0 || x >= columns || y >= rows || seen[y * columns + x] ||
            board.at({x, y}) != colour) {
            continue;
        }
        if (down ? y == rows - 1 : x == columns - 1) {
            return true;
        }
        seen[y * columns + x] = true;
        open.insert(
            open.end(),
            {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}, {x + 1, y - 1}, {x - 1, y + 1}});
    }
    return false;
}

Game any_game(int longest_side) {
    Random random(*rc::gen::noShrink(rc::gen::arbitrary<std::uint64_t>()));
    return test::random_game({.size = test::random_size(longest_side, random)}, random);
}

} // namespace

RC_GTEST_PROP(Rules, AFullBoardHasExactlyOneWinner, (std::uint64_t seed)) {
    Random random(seed);
    Board board(test::random_size(BoardSize::longest_side, random));
    for (const Cell cell : board.empty_cells()) {
        board.place(cell, both_colours[random.below(2)]);
    }
    RC_ASSERT(board.winner().has_value());
    RC_ASSERT(flood_fill_connects(board, *board.winner()));
    RC_ASSERT(!flood_fill_connects(board, other(*board.winner())));
}

RC_GTEST_PROP(Rules, AgreeWithAFloodFillAfterEveryMove, ()) {
    const Game whole = any_game(13);
    Game game(whole.rules());
    for (const Move move : whole.moves()) {
        game.play(move);
        for (const Colour colour : both_colours) {
            RC_ASSERT(flood_fill_connects(game.board(), colour) ==
                      (game.board().winner() == colour));
        }
    }
}

RC_GTEST_PROP(Rules, RotationKeepsTheWinner, ()) {
    const Game game = any_game(19);
    const std::vector<Move> turned = rotated(game.moves(), game.rules().size);
    RC_ASSERT(Game(game.rules(), turned).winner() == game.winner());
    RC_ASSERT(canonical_rotation(turned, game.rules().size) ==
              canonical_rotation(game.moves(), game.rules().size));
}

RC_GTEST_PROP(Rules, TheSideSwapFormHasTheSameWinningPerson, ()) {
    const Game game = any_game(19);
    RC_PRE(game.was_swapped());
    Board board(game.rules().size);
    board.place(game.moves()[0].cell, Colour::black);
    for (std::size_t i = 2; i < game.moves().size(); ++i) {
        board.place(translated(game.moves()[i].cell, SwapForm::sides),
                    translated(both_colours[i % 2], SwapForm::sides));
    }
    const Seat person = board.winner() == Colour::white ? Seat::first : Seat::second;
    RC_ASSERT(game.winner() == person);
    RC_ASSERT(board.swapped() == game.board());
}

RC_GTEST_PROP(Rules, TheWinningChainWinsAndHasNoStoneToSpare, ()) {
    const Game game = any_game(13);
    const Colour colour = *game.board().winner();
    Board board(game.board().size());
    for (const Cell cell : game.board().winning_chain()) {
        RC_ASSERT(game.board().at(cell) == colour);
        RC_ASSERT(!board.winner());
        board.place(cell, colour);
    }
    RC_ASSERT(flood_fill_connects(board, colour));
}

} // namespace hexarena
