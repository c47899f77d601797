// Champions after rulings, entries, withdrawals and changed settings.

#include <numeric>

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Engines that resign in the second seat, so that every pair of games is split.
std::vector<std::string> splitting(const std::string& names) {
    std::vector<std::string> engines;
    for (const char name : names) {
        engines.push_back(fake({name}, "resigns=w"));
    }
    return engines;
}

/// The two records of a match that `winner` wins 2-0.
std::vector<std::string> sweep(char winner, char loser) {
    return {fmt::format("(;GM[11]SZ[5]PB[{}]PW[{}];B[a1];W[b2];B[c3];W[resign])\n", winner, loser),
            fmt::format("(;GM[11]SZ[5]PB[{}]PW[{}];B[a1];W[b2];B[resign])\n", loser, winner)};
}

std::string shuffled_sweeps(const std::vector<std::string>& matches, std::uint64_t seed) {
    std::vector<std::string> records;
    for (const std::string& match : matches) {
        std::ranges::copy(sweep(match[0], match[1]), std::back_inserter(records));
    }
    Random(seed).shuffle(records);
    return std::accumulate(records.begin(), records.end(), std::string());
}

void set_every_game_aside(const League& league) {
    league.must_run(
        fmt::format("set -e; for game in {{1..{}}}; do hex-tourney replay t.db $game; done",
                    league.games().size()));
}

} // namespace

TEST(Standings, AKnockoutMatchIsDecidedInPlayingOrder) {
    const League league(R"("format": "knockout", "games": 2, "playoffs": 1, "board": 5)",
                        splitting("ab"));
    EXPECT_THAT(league.play().out, HasSubstr("Joint champions"));
    EXPECT_THAT(champions_of(league), ElementsAre("a", "b"));
    league.must_run("hex-tourney overrule t.db 1 --winner b --reason x && "
                    "hex-tourney overrule t.db 4 --winner a --reason x");
    const auto status = status_of(league);
    EXPECT_THAT(champions_of(league), ElementsAre("b"));
    EXPECT_EQ(status["rounds"][0]["matches"][0]["wins"], nlohmann::json({0, 2}));
    EXPECT_EQ(status["rounds"][0]["matches"][0]["winner"], "b");
    EXPECT_EQ(status["ratings"]["games"], 4);
}

TEST(Standings, OneFileInAnyOrderTakesAKnockoutToItsEnd) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const League league(R"("format": "knockout", "playoffs": 0, "board": 5)",
                            splitting("abcd"));
        league.play();
        set_every_game_aside(league);
        EXPECT_THAT(champions_of(league), IsEmpty());
        EXPECT_THAT(league.run("hex-tourney status t.db").out,
                    testing::AllOf(
                        testing::ContainsRegex("Final +3 +.winner of match 1. +.winner of match 2"),
                        Not(HasSubstr("Champion"))));
        league.write("rest.sgf", shuffled_sweeps({"ad", "cb", "ca"}, seed));
        EXPECT_THAT(league.must_run("hex-tourney enter t.db rest.sgf").err,
                    Not(HasSubstr("extra")));
        EXPECT_THAT(league.play().out, HasSubstr("Champion: c."));
        EXPECT_EQ(league.games().size(), 6U);
    }
}

TEST(Standings, AFinalThatWasEnteredTooEarlyMovesIntoItsRound) {
    const League league(R"("format": "knockout", "playoffs": 0, "board": 5)", splitting("abcd"));
    league.play();
    set_every_game_aside(league);
    league.write("final.sgf", shuffled_sweeps({"ca"}, 1));
    league.write("semis.sgf", shuffled_sweeps({"ad", "cb"}, 1));
    EXPECT_THAT(league.must_run("hex-tourney enter t.db final.sgf").err,
                HasSubstr("decides nothing"));
    EXPECT_THAT(league.must_run("hex-tourney enter t.db semis.sgf").err,
                HasSubstr("belongs to round 2"));
    EXPECT_THAT(champions_of(league), ElementsAre("c"));
    EXPECT_EQ(league.games().size(), 6U);
}

TEST(Standings, OneFileTakesASwissToItsEndUnderNewPairingsOrTheOld) {
    for (const std::vector<std::string>& matches :
         {std::vector<std::string>{"ba", "cd", "cb", "ad"}, {"ba", "cd", "ca", "db"}}) {
        const League league(R"("format": "swiss", "board": 5)", splitting("abcd"));
        league.play();
        ASSERT_EQ(status_of(league)["rounds"][1]["matches"][0]["players"],
                  nlohmann::json({"a", "c"}));
        set_every_game_aside(league);
        league.write("rest.sgf", shuffled_sweeps(matches, 1));
        EXPECT_THAT(league.must_run("hex-tourney enter t.db rest.sgf").err,
                    Not(HasSubstr("extra")));
        EXPECT_THAT(league.play().out, HasSubstr("Champion: c."));
        EXPECT_EQ(league.games().size(), 8U);
    }
}

TEST(Standings, FewerGamesTakeNoPointsFromEarlierSwissRounds) {
    const League league(R"("format": "swiss", "games": 6, "board": 5)", splitting("abc"));
    league.play();
    const auto before = status_of(league);
    ASSERT_THAT(league.play("--games 2 --accept-changes"), ExitsWith(0));
    EXPECT_EQ(status_of(league)["standings"], before["standings"]);
    EXPECT_EQ(column_of(before, "points"), (Column{{"a", 6}, {"b", 9}, {"c", 9}}));
}

TEST(Standings, TheRestOfAPairedSwissMatchGoesToTheOpponent) {
    const League league(R"("format": "swiss", "games": 4, "rounds": 1, "board": 5)",
                        {fake("a"), fake("b", "resigns=bw"), fake("c")});
    league.play();
    league.must_run(
        "hex-tourney replay t.db 3 && hex-tourney replay t.db 4 && hex-tourney withdraw t.db b");
    const auto status = status_of(league);
    EXPECT_EQ(column_of(status, "points"), (Column{{"a", 4}, {"b", 0}, {"c", 4}}));
    EXPECT_EQ(column_of(status, "forfeit_wins"), (Column{{"a", 2}, {"b", 0}, {"c", 0}}));
    EXPECT_EQ(status["ratings"]["games"], 2);
    EXPECT_EQ(status["rounds"][0]["byes"], nlohmann::json({"c"}));
    EXPECT_EQ(status["complete"], true);
}

TEST(Standings, TheTermsOfAWithdrawalCanBeChosenAndChanged) {
    const League league(R"("board": 5)", splitting("abc"));
    league.play();
    league.must_run("hex-tourney replay t.db 6");
    const auto points_after = [&](const std::string& flag) {
        league.must_run("hex-tourney withdraw t.db c " + flag);
        return column_of(status_of(league), "points");
    };
    EXPECT_EQ(points_after(""), (Column{{"a", 2}, {"b", 2}, {"c", 1}}));
    EXPECT_EQ(points_after("--forfeit"), (Column{{"a", 2}, {"b", 3}, {"c", 1}}));
    EXPECT_THAT(champions_of(league), ElementsAre("b"));
    EXPECT_EQ(points_after("--annul"), (Column{{"a", 1}, {"b", 1}, {"c", 0}}));
    EXPECT_THAT(champions_of(league), ElementsAre("a", "b"));
    EXPECT_EQ(status_of(league)["ratings"]["games"], 5);
    points_after("--undo");
    EXPECT_THAT(champions_of(league), IsEmpty());
    EXPECT_THAT(league.run("hex-tourney withdraw t.db c --forfeit --annul"), ExitsWith(2));
}

TEST(Standings, AForfeitThatIsEnteredScoresAndIsNotRated) {
    const League league(R"("board": 5)", splitting("ab"));
    league.play();
    league.write("absent.sgf", "(;GM[11]SZ[5]PB[b]PW[a]RE[W+F])");
    league.must_run("hex-tourney replay t.db 2 && hex-tourney enter t.db absent.sgf");
    const auto status = status_of(league);
    EXPECT_EQ(column_of(status, "points"), (Column{{"a", 2}, {"b", 0}}));
    EXPECT_EQ(column_of(status, "forfeit_wins"), (Column{{"a", 1}, {"b", 0}}));
    EXPECT_EQ(status["ratings"]["games"], 1);
    EXPECT_THAT(league.run("hex-rate table t.db").out,
                HasSubstr("1 game forfeited without a move"));
}

TEST(Standings, ForfeitsOutlastALowerNumberOfGames) {
    const League league(R"("board": 5, "games": 4)", splitting("ab"));
    league.play("--games 2");
    league.must_run("hex-tourney withdraw t.db b");
    league.play();
    league.must_run("hex-tourney withdraw t.db b --forfeit");
    league.play("--games 2");
    EXPECT_EQ(column_of(status_of(league), "points"), (Column{{"a", 3}, {"b", 1}}));
}

TEST(Standings, TheClosingTableOfAnSprtShowsItsCrashes) {
    const League league(R"("format": "sprt", "games": 36, "max_faults": 0, "board": 5)",
                        {fake("new", "fault=crash"), fake("old")});
    EXPECT_THAT(league.play().out,
                testing::ContainsRegex("Faults +Time losses +Forfeits.*\nnew +36 +0 +0 +36 crash"));
}

} // namespace hexarena::test
