#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "lib/base/core/error.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/game/rules/side.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_game.hpp"

namespace hexarena {
namespace {

TEST(Notation, ColumnsIncludeIAndGoOnAfterZ) {
    EXPECT_EQ(to_string(Cell{8, 0}), "i1");
    EXPECT_EQ(to_string(Cell{26, 9}), "aa10");
    EXPECT_EQ(to_string(Cell{62, 62}), "bk63");
    EXPECT_EQ(parse_cell("BK63"), (Cell{62, 62}));
}

TEST(Notation, RefusesWhatIsNoCell) {
    for (const char* text : {"", "a", "1", "1a", "a-1", "a+1", "a1 ", "abc1", "a99999999999"}) {
        EXPECT_FALSE(parse_cell(text)) << text;
    }
}

TEST(Notation, BoardSizes) {
    EXPECT_EQ(parse_board_size("7"), (BoardSize{7, 7}));
    EXPECT_EQ(parse_board_size("63x1"), (BoardSize{63, 1}));
    for (const char* text : {"0", "64", "7x", "x7", "-3", "7x7x7"}) {
        EXPECT_FALSE(parse_board_size(text)) << text;
    }
}

TEST(Notation, MoveLists) {
    EXPECT_EQ(to_string(parse_moves(" C2  Swap pass")), "c2 swap pass");
    EXPECT_THROW(parse_moves("c2 resign"), Error);
}

TEST(Notation, Variants) {
    const Variant all{.beck = true, .free_sides = true, .stones = 40};
    EXPECT_EQ(to_string(all), "beck free-sides stones=40");
    EXPECT_EQ(parse_variant("Stones=40 BECK free-sides"), all);
    EXPECT_EQ(parse_variant(""), Variant{});
    EXPECT_FALSE(parse_variant("stones=0"));
    EXPECT_FALSE(parse_variant("japanese"));
}

Game played(BoardSize size, std::string_view moves, Variant variant = {}) {
    return {Rules{.size = size, .variant = variant}, parse_moves(moves)};
}

TEST(Game, BlackJoinsTopAndBottomAndWhiteLeftAndRight) {
    EXPECT_EQ(played({2, 2}, "b1 a1 a2").winner(), Seat::first);
    EXPECT_EQ(played({2, 2}, "a1 b1 b2 a2").winner(), Seat::second);
    EXPECT_FALSE(played({2, 2}, "a1 a2 b1").winner());
}

TEST(Game, TheOnlyCellWinsAtOnce) {
    const Game game = played({1, 1}, "a1");
    EXPECT_EQ(game.winner(), Seat::first);
    EXPECT_EQ(game.check(Move::swap()), Violation::game_over);
}

TEST(Game, APieceSwapReflectsTheStoneAndTheBoard) {
    const Game game = played({5, 3}, "e2 swap");
    EXPECT_EQ(game.board().size(), (BoardSize{3, 5}));
    EXPECT_EQ(game.board().at(*parse_cell("b5")), Colour::white);
    EXPECT_EQ(game.board().stone_count(Colour::black), 0);
    EXPECT_EQ(game.seat_to_move(), Seat::first);
}

TEST(Game, NamesEachViolation) {
    const Game game = played({3, 3}, "a1 b2");
    EXPECT_EQ(game.check(*parse_move("b2")), Violation::occupied);
    EXPECT_EQ(game.check(*parse_move("d1")), Violation::off_board);
    EXPECT_EQ(game.check(*parse_move("a0")), Violation::off_board);
    EXPECT_EQ(game.check(Move::swap()), Violation::misplaced_swap);
    EXPECT_EQ(played({3, 3}, "pass").check(Move::swap()), Violation::misplaced_swap);
    EXPECT_EQ(Game({.swap = false}, parse_moves("a1")).check(Move::swap()), Violation::swap_is_off);
    EXPECT_THROW(played({3, 3}, "a1 a1"), Error);
    EXPECT_THROW(Board({64, 1}), Error);
}

TEST(Game, InBecksHexTheSecondPlayerChoosesTwiceAndCannotSwap) {
    EXPECT_EQ(played({3, 3}, "", {.beck = true}).seat_to_move(), Seat::second);
    const Game game = played({3, 3}, "a1", {.beck = true});
    EXPECT_EQ(game.seat_to_move(), Seat::second);
    EXPECT_EQ(game.board().at({0, 0}), Colour::black);
    EXPECT_FALSE(game.can_swap());
}

TEST(Game, WithFreeSidesEitherDirectionWins) {
    const Game game = played({3, 3}, "a2 a1 b2 b1 c2", {.free_sides = true});
    EXPECT_EQ(game.winner(), Seat::first);
    EXPECT_THAT(game.board().winning_chain(), ElementsAre(Cell{0, 1}, Cell{1, 1}, Cell{2, 1}));
}

TEST(Game, RunningOutOfStonesEndsItUndecided) {
    EXPECT_FALSE(played({3, 3}, "a1 b1 c3", {.stones = 2}).is_over());
    const Game game = played({3, 3}, "a1 b1 c3 b2", {.stones = 2});
    EXPECT_TRUE(game.is_over());
    EXPECT_FALSE(game.winner());
    EXPECT_EQ(played({2, 2}, "a1 b1 b2 a2", {.stones = 2}).winner(), Seat::second);
}

TEST(Board, RemovingAStoneCanUndoAWin) {
    Board board = played({2, 2}, "b1 a1 a2").board();
    board.remove({0, 1});
    EXPECT_FALSE(board.winner());
    EXPECT_EQ(board, played({2, 2}, "b1 a1").board());
}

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

} // namespace
} // namespace hexarena
