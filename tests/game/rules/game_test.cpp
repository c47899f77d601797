#include <gmock/gmock.h>

#include "lib/base/core/error.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

Game played(BoardSize size, std::string_view moves, Variant variant = {}) {
    return {Rules{.size = size, .variant = variant}, parse_moves(moves)};
}

} // namespace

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
    EXPECT_THAT(game.board().winning_chain(),
                testing::ElementsAre(Cell{0, 1}, Cell{1, 1}, Cell{2, 1}));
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

} // namespace hexarena
