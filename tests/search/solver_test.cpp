#include "lib/base/core/error.hpp"
#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/search/solver.hpp"
#include "tests/search/brute_force.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

std::string winning_openings(BoardSize size) {
    Budget budget;
    return to_string(solve_every_move(Board(size), Colour::black, budget).winning);
}

Board board_after(BoardSize size, std::string_view moves) {
    return Game({size}, parse_moves(moves)).board();
}

/// Checks the winner, the winning move and the carrier, and the value of every move.
void expect_agreement(const Board& board, BruteForce& truth, Colour mover,
                      std::optional<int> threads = std::nullopt) {
    Budget budget;
    const Verdict verdict =
        (threads ? HexSolver(board, *threads) : HexSolver(board)).solve(mover, budget);
    const Colour winner = truth.winner(mover);
    ASSERT_EQ(verdict.winner, winner);
    ASSERT_EQ(truth.winner_within(verdict.carrier, other(winner), mover), winner);
    std::vector<Cell> winning;
    for (const Cell cell : board.empty_cells()) {
        if (truth.winner_after(mover, cell) == mover) {
            winning.push_back(cell);
        }
    }
    if (verdict.winning_move) {
        ASSERT_THAT(winning, Contains(*verdict.winning_move));
    } else if (winner == mover) {
        ASSERT_EQ(winning, board.empty_cells());
    }
    const MoveValues values = solve_every_move(board, mover, budget, {}, threads);
    ASSERT_EQ(to_string(values.winning), to_string(winning));
}

/// Returns the board on which `loser` has every empty cell outside the carrier.
Board narrowed_to(const std::vector<Cell>& carrier, Board board, Colour loser) {
    for (const Cell cell : board.empty_cells()) {
        if (std::ranges::count(carrier, cell) == 0) {
            board.place(cell, loser);
        }
    }
    return board;
}

TEST(Solver, AgreesWithBruteForceOnThousandsOfSmallPositions) {
    Random random(1);
    int decided_by_the_move = 0;
    for (int number = 0; number < 3000; ++number) {
        const BoardSize size{1 + static_cast<int>(random.below(6)),
                             1 + static_cast<int>(random.below(6))};
        const Board board =
            random_close_position(size, 4 + static_cast<int>(random.below(9)), random);
        BruteForce truth(board);
        for (const Colour mover : both_colours) {
            ASSERT_NO_FATAL_FAILURE(expect_agreement(board, truth, mover)) << "position " << number;
        }
        decided_by_the_move += truth.winner(Colour::black) != truth.winner(Colour::white) ? 1 : 0;
    }
    EXPECT_GT(decided_by_the_move, 750);
}

TEST(Solver, AgreesWithBruteForceOnOpenPositions) {
    Random random(2);
    for (int number = 0; number < 24; ++number) {
        const int side = 4 + number % 2;
        const Board board = random_close_position({side, side}, 15, random);
        BruteForce truth(board);
        for (const Colour mover : both_colours) {
            ASSERT_NO_FATAL_FAILURE(expect_agreement(board, truth, mover)) << "position " << number;
        }
    }
}

// Too large for brute force, but large enough that the search must do the work. Reflection
// renumbers the cells and exchanges the colours, and a carrier must be a win on its own.
TEST(Solver, IsConsistentWhereItMustSearch) {
    Random random(3);
    int searched = 0;
    for (int number = 0; number < 200; ++number) {
        const Board board = random_close_position({7, 7}, 41, random);
        const Colour mover = both_colours[number % 2];
        Budget budget;
        const Verdict verdict = HexSolver(board).solve(mover, budget);
        searched += budget.positions > 10 ? 1 : 0;
        const Colour loser = other(verdict.winner.value());
        ASSERT_EQ(HexSolver(board.swapped()).solve(other(mover), budget).winner, loser) << number;
        const Board narrowed = narrowed_to(verdict.carrier, board, loser);
        ASSERT_EQ(HexSolver(narrowed).solve(mover, budget).winner, verdict.winner) << number;
    }
    EXPECT_GT(searched, 30);
}

TEST(Solver, FindsTheKnownWinningOpenings) {
    EXPECT_EQ(winning_openings({1, 1}), "a1");
    EXPECT_EQ(winning_openings({2, 2}), "b1 a2");
    EXPECT_EQ(winning_openings({3, 3}), "c1 a2 b2 c2 a3");
    EXPECT_EQ(winning_openings({4, 4}), "d1 c2 b3 a4");
    EXPECT_EQ(winning_openings({5, 5}), "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5");
    EXPECT_EQ(winning_openings({6, 6}),
              "f1 b2 c2 d2 e2 f2 a3 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 a5 b5 c5 d5 e5 a6");
}

TEST(Solver, ProvesTheCentreOfSevenBySeven) {
    Budget budget;
    EXPECT_EQ(HexSolver(Board({7, 7})).solve_after(Colour::black, {3, 3}, budget).winner,
              Colour::black);
}

TEST(Solver, GivesARectangleToTheShorterWayWhoeverStarts) {
    for (const BoardSize size : {BoardSize{5, 4}, BoardSize{40, 2}, BoardSize{63, 3}}) {
        Budget budget;
        EXPECT_EQ(HexSolver(Board(size)).solve(Colour::white, budget).winner, Colour::black);
        EXPECT_EQ(HexSolver(Board(reflected(size))).solve(Colour::black, budget).winner,
                  Colour::white);
    }
}

TEST(Solver, ProvesAChainOfBridgesAcrossTheLargestBoard) {
    Board board({19, 19});
    for (int y = 1; y < 19; y += 2) {
        board.place({13 - y / 2, y}, Colour::black);
    }
    Budget budget{.most_work = 50'000'000};
    EXPECT_EQ(HexSolver(board).solve(Colour::white, budget).winner, Colour::black);
}

TEST(Solver, SaysUnknownWhenAnyLimitIsReached) {
    const Board board = board_after({9, 9}, "a2 e5");
    for (Budget budget : {Budget{.most_work = 1'000'000}, Budget{.deadline = SearchDeadline::in(0)},
                          Budget{.most_bytes = 1000}}) {
        const Verdict verdict = HexSolver(board).solve(Colour::black, budget);
        EXPECT_EQ(verdict.winner, std::nullopt);
        EXPECT_FALSE(verdict.candidates.empty());
        EXPECT_LT(budget.work, 1'500'000);
    }
}

TEST(Solver, NeverGuessesWhenCutShortAndResumes) {
    const Board board = board_after({6, 6}, "a3");
    HexSolver solver(board);
    Budget budget{.most_work = 0};
    Verdict verdict;
    int rounds = 0;
    for (; !verdict.winner; ++rounds) {
        budget.most_work = budget.work + 100'000;
        verdict = solver.solve(Colour::white, budget);
    }
    EXPECT_EQ(verdict.winner, Colour::black);
    EXPECT_GT(rounds, 5);
}

TEST(Solver, ListsUnsolvedMovesAsUnknown) {
    Budget budget{.most_work = 3'000'000};
    const MoveValues values = solve_every_move(Board({8, 8}), Colour::black, budget);
    EXPECT_EQ(values.winner, std::nullopt);
    EXPECT_EQ(values.unknown.size(), 64);
}

TEST(Solver, KnowsAFinishedGameAndRefusesTooManyCells) {
    Budget budget;
    const Board finished = board_after({2, 2}, "a1 b1 a2");
    EXPECT_EQ(HexSolver(finished).solve(Colour::white, budget).winner, Colour::black);
    EXPECT_TRUE(solve_every_move(finished, Colour::white, budget).winning.empty());
    EXPECT_THROW(HexSolver(Board({20, 19})), Error);
}

TEST(SolverWithThreads, AgreesWithBruteForce) {
    Random random(5);
    for (int number = 0; number < 200; ++number) {
        const int side = 4 + number % 3;
        const Board board = random_close_position({side, side}, number < 3 ? 14 : 11, random);
        BruteForce truth(board);
        for (const Colour mover : both_colours) {
            ASSERT_NO_FATAL_FAILURE(expect_agreement(board, truth, mover, 1 + number % 4))
                << "position " << number;
        }
    }
}

// Positions that brute force can check are over before the paths spread out. These are not.
TEST(SolverWithThreads, FindsOneValidProofWhateverTheirNumber) {
    Random random(6);
    int searched = 0;
    for (int number = 0; number < 80; ++number) {
        const Board board = random_close_position({7, 7}, 41, random);
        const Colour mover = both_colours[number % 2];
        Budget one{.most_work = 4'000'000};
        Budget several = one;
        const Verdict expected = HexSolver(board, 1).solve(mover, one);
        const Verdict verdict = HexSolver(board, 2 + number % 3).solve(mover, several);
        ASSERT_EQ(std::tie(verdict.winner, verdict.winning_move, verdict.carrier, several.work),
                  std::tie(expected.winner, expected.winning_move, expected.carrier, one.work))
            << number;
        if (!verdict.winner) {
            continue;
        }
        searched += several.positions > 20 ? 1 : 0;

        Budget budget;
        const Board narrowed = narrowed_to(verdict.carrier, board, other(verdict.winner.value()));
        ASSERT_EQ(HexSolver(narrowed).solve(mover, budget).winner, verdict.winner) << number;
        if (const auto move = verdict.winning_move) {
            ASSERT_EQ(HexSolver(board).solve_after(mover, *move, budget).winner, mover) << number;
        }
    }
    EXPECT_GT(searched, 5);
}

TEST(SolverWithThreads, FindsTheOpeningsThatOnePathFinds) {
    Budget budget;
    EXPECT_EQ(to_string(solve_every_move(Board({6, 6}), Colour::black, budget, {}, 3).winning),
              winning_openings({6, 6}));
}

TEST(SolverWithThreads, NeverGuessesWhenCutShortAndResumes) {
    HexSolver solver(board_after({6, 6}, "a3"), 3);
    Budget budget;
    Verdict verdict;
    int rounds = 0;
    for (; !verdict.winner; ++rounds) {
        budget.most_work = budget.work + std::int64_t{20'000} * (rounds + 1);
        verdict = solver.solve(Colour::white, budget);
    }
    EXPECT_EQ(verdict.winner, Colour::black);
    EXPECT_GT(rounds, 5);
}

TEST(SolverWithThreads, SharesItsLimitsAmongThem) {
    const auto spent = [](Budget budget, int threads) {
        const Board board = board_after({9, 9}, "a2 e5");
        EXPECT_EQ(HexSolver(board, threads).solve(Colour::black, budget).winner, std::nullopt);
        return budget;
    };
    EXPECT_LT(spent({.most_work = 10'000'000}, 4).work, 12'000'000);
    EXPECT_EQ(spent({.deadline = SearchDeadline::in(0)}, 4).positions, 1);
    const Budget small{.most_bytes = 1'500'000};
    EXPECT_LT(spent(small, 3).positions, spent(small, 1).positions / 2);
}

TEST(SolverWithThreads, CanBeLeftByAnExceptionAndUsedAgain) {
    HexSolver solver(board_after({6, 6}, "a3"), 3);
    Budget budget{.on_progress = [](const Budget& spent) {
        if (spent.positions == 40) {
            throw Error("stop");
        }
    }};
    EXPECT_THROW(solver.solve(Colour::white, budget), Error);
    EXPECT_EQ(solver.solve(Colour::white, budget).winner, Colour::black);
}

} // namespace
} // namespace hexarena::test
