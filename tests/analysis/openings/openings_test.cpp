#include "lib/analysis/openings/book.hpp"
#include "lib/analysis/openings/statistics.hpp"
#include "lib/game/rules/cell.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

GameRecord five_by_five(std::string_view moves, std::optional<Seat> winner = std::nullopt,
                        const std::string& pair = "") {
    GameRecord game{.rules = {{5, 5}}, .moves = parse_moves(moves), .pair = pair};
    if (winner) {
        game.result = {*winner, Reason::resignation};
    }
    return game;
}

/// Each continuation as "cell games wins/decided".
std::vector<std::string> after(const std::vector<GameRecord>& games, std::string_view moves) {
    std::vector<std::string> rows;
    for (const Continuation& next : opening_stats(games, five_by_five(moves)).continuations) {
        rows.push_back(to_string(next.cell) + ' ' + std::to_string(next.games) + ' ' +
                       std::to_string(next.wins.successes) + '/' +
                       std::to_string(next.wins.trials));
    }
    return rows;
}

TEST(OpeningStats, MergesRotationsAndNormalisesSwaps) {
    // All four reach Black b1, White c2. Black's stones win the first three.
    const std::vector games{five_by_five("b1 c2", Seat::first), five_by_five("d5 c4", Seat::first),
                            five_by_five("b1 swap b3", Seat::second), five_by_five("d5 swap d3")};
    EXPECT_THAT(after(games, ""), ElementsAre("b1 4 3/3"));
    EXPECT_THAT(after(games, "b1"), ElementsAre("c2 4 0/3"));
    EXPECT_THAT(after(games, "d5"), ElementsAre("c4 4 0/3"));
    EXPECT_THAT(after(games, "b1 swap"), ElementsAre("b3 4 0/3"));
    const Continuation first = opening_stats(games, five_by_five("")).continuations.front();
    EXPECT_EQ(first.swaps.share(), 0.5);
    EXPECT_EQ(first.opener_wins.successes, 2);
    EXPECT_EQ(first.twin, parse_cell("d5"));
}

TEST(OpeningStats, FindsAPositionByAnyOrderOfMoves) {
    const std::vector games{five_by_five("a1 b2 c1 d4", Seat::second), five_by_five("c1 b2 a1 d4"),
                            five_by_five("b2 a1 c1 e4"), five_by_five("a1 b2 c1"),
                            five_by_five("a1 b2 c1 pass e4")};
    EXPECT_THAT(after(games, "a1 b2 c1"), ElementsAre("d4 2 1/1"));
    EXPECT_EQ(opening_stats(games, five_by_five("a1 b2 c1")).games, 4);
}

TEST(OpeningStats, MergesRepliesToASymmetricPosition) {
    EXPECT_THAT(after({five_by_five("c3 b4"), five_by_five("c3 d2")}, "c3"),
                ElementsAre("d2 2 0/0"));
}

TEST(OpeningStats, CountsSwapsOnlyWhereThereWasAChoice) {
    std::vector games{five_by_five("c3 swap"), five_by_five("c3"), five_by_five("c3 a1"),
                      five_by_five("c3 a1")};
    games[2].rules.swap = false;
    games[3].opening_length = 2;
    EXPECT_EQ(opening_stats(games, five_by_five("")).continuations.front().swaps.trials, 1);
}

TEST(Proportion, GivesWilsonsInterval) {
    EXPECT_NEAR(Proportion(8, 10).interval().low, 0.4902, 1e-4);
    EXPECT_NEAR(Proportion(8, 10).interval().high, 0.9433, 1e-4);
    EXPECT_NEAR(Proportion(0, 6).interval().high, 0.3903, 1e-4);
    EXPECT_EQ(Proportion().interval().high, 1);
}

TEST(BookCandidates, KeepsDistinctBalancedOpeningsThatTellPlayersApart) {
    BookCandidates candidates({.depth = 2, .least_games = 4});
    int pairs = 0;
    const auto add_pair = [&](std::string_view moves, Seat one, Seat another) {
        candidates.add(five_by_five(moves, one, std::to_string(++pairs)));
        candidates.add(five_by_five(moves, another, std::to_string(pairs)));
    };
    for (int round = 0; round < 2; ++round) {
        add_pair("a2 c3", Seat::first, Seat::second);
        add_pair("e4 c3", Seat::second, Seat::first);
        add_pair("a3 c3", Seat::first, Seat::second);
        add_pair("c3 a1", Seat::first, Seat::first);
        add_pair("b1 c3", both_seats[round], both_seats[round]);
    }
    add_pair("b2 c3", Seat::first, Seat::second);
    add_pair("b2", Seat::first, Seat::second);
    const BookSelection selection = candidates.select();
    ASSERT_EQ(selection.openings.size(), 2);
    EXPECT_EQ(to_string(selection.openings[0].stones), "a2 c3");
    EXPECT_EQ(to_string(selection.openings[1].stones), "a3 c3");
    EXPECT_EQ(selection.lopsided, 1);
    EXPECT_EQ(selection.always_split, 1);
    EXPECT_EQ(selection.too_rare, 1);
}

} // namespace
} // namespace hexarena::test
