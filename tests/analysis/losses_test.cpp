#include "lib/analysis/losses/suite.hpp"
#include "lib/analysis/losses/time_sharing.hpp"
#include "lib/base/core/random.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Games against a weak and a strong opponent, of whom only the strong one meets the opening a1.
std::vector<OwnGame> games_with_weakness(Random& random, double weakness_in_b1) {
    std::vector<OwnGame> games;
    for (int number = 0; number < 400; ++number) {
        const bool is_strong = number % 4 < 2;
        const int column = static_cast<int>(is_strong ? random.below(5) : 1 + random.below(4));
        OwnGame game{.seat = both_seats[number % 2]};
        game.record.players[other(game.seat)] = is_strong ? "strong" : "weak";
        game.record.moves.assign(20 + random.below(30), Move::stone({column, 0}));
        game.record.opening_length = 2;
        const double chance = (is_strong ? 0.4 : 0.95) - (column == 1 ? weakness_in_b1 : 0);
        game.record.result = {random.unit() < chance ? game.seat : other(game.seat)};
        games.push_back(game);
    }
    return games;
}

std::vector<std::string> standing_out_in(const std::vector<OwnGame>& games) {
    std::vector<std::string> names;
    for (const auto& [by, groups] : break_down_score(games)) {
        for (const GroupScore& group : groups) {
            if (group.stands_out && by != "opponent") {
                names.push_back(group.name);
            }
        }
    }
    return names;
}

TEST(ScoreBreakdown, MarksAWeaknessAndNeitherChanceNorTheOpponentsStrength) {
    Random random(1);
    int false_alarms = 0;
    for (int run = 0; run < 100; ++run) {
        false_alarms += standing_out_in(games_with_weakness(random, 0)).empty() ? 0 : 1;
    }
    EXPECT_LE(false_alarms, 5);
    EXPECT_THAT(standing_out_in(games_with_weakness(random, 0.35)), Contains("b1"));
}

TEST(Mistakes, AreOnlyThePlayersOwnChoices) {
    // On 3x3 without swap, a1 loses for Black, and then a2 loses for White.
    OwnGame game{{.rules = {{3, 3}, false}, .moves = parse_moves("a1 a2 b2 c1 b1 a3 b3")}};
    game.record.result = {Seat::first, Reason::connection};
    const GameMistakes found = find_mistakes(game, {{1'000'000}, 10'000'000});
    ASSERT_EQ(found.mistakes.size(), 1U);
    EXPECT_THAT(names_of(found.mistakes[0].winning_moves),
                ElementsAre("c1", "a2", "b2", "c2", "a3"));
    game.record.opening_length = 1;
    EXPECT_THAT(find_mistakes(game, {{1'000'000}, 10'000'000}).mistakes, IsEmpty());

    game.seat = Seat::second;
    game.record.evaluations.resize(7);
    game.record.evaluations[0] = Evaluation{0.99F};
    game.record.evaluations[1] = Evaluation{0.75F};
    game.record.evaluations[3] = Evaluation{0.25F};
    const GameMistakes of_white = find_mistakes(game, {{1'000'000}});
    EXPECT_EQ(of_white.mistakes.at(0).move, 2U);
    EXPECT_EQ(of_white.worst_misjudgement.value().move, 2U);
    EXPECT_TRUE(of_white.worst_misjudgement->is_proven);
}

TEST(SharedTime, NeverExceedsTheLimitAndSamplesTheLostGamesEvenly) {
    for (const std::size_t count : {2, 40, 5000}) {
        std::vector<OwnGame> games(count, {{.rules = {{11, 11}}}});
        for (std::size_t index = 0; index < count; ++index) {
            games[index].record.result = {both_seats[index % 2]};
        }
        const std::vector<MistakeEffort> efforts = share_time(games, {.seconds = 60});
        double seconds = 0;
        std::vector<std::size_t> searched;
        for (std::size_t index = 0; index < count; ++index) {
            seconds += efforts[index].estimate_seconds +
                       static_cast<double>(efforts[index].proofs.total) / 1e8;
            if (efforts[index].estimate_seconds > 0) {
                EXPECT_FALSE(games[index].is_won());
                searched.push_back(index);
            }
        }
        EXPECT_LE(seconds, 60.001);
        ASSERT_GE(searched.size(), std::min<std::size_t>(count / 2, 20));
        EXPECT_GE(searched.back(), 9 * count / 10);
    }
}

TEST(Suite, JudgesByItsMarksAndThenByTheSolver) {
    const SuitePosition position{"", {{3, 3}, false}, {}, {{1, 1}}};
    EXPECT_EQ(judge_answer(position, parse_move("b2"), 0), SuiteVerdict::wins);
    EXPECT_EQ(judge_answer(position, parse_move("a2"), 1'000'000), SuiteVerdict::wins);
    EXPECT_EQ(judge_answer(position, parse_move("a1"), 1'000'000), SuiteVerdict::loses);
    EXPECT_EQ(judge_answer(position, std::nullopt, 0), SuiteVerdict::loses);
    EXPECT_EQ(judge_answer(position, parse_move("d4"), 0), SuiteVerdict::fault);
    EXPECT_EQ(judge_answer({"", {{11, 11}, false}}, parse_move("f6"), 1000),
              SuiteVerdict::unproven);
}

} // namespace
} // namespace hexarena
