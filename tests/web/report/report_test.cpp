#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "lib/analysis/openings/statistics.hpp"
#include "lib/base/core/error.hpp"
#include "lib/web/report/report.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

class Report : public testing::Test {
protected:
    void add_win(const std::string& winner, const std::string& loser, const char* moves) {
        const GameRecord record{.rules = {.size = {3, 3}},
                                .players = {{winner, loser}},
                                .moves = parse_moves(moves),
                                .result = Result{Seat::first, Reason::resignation},
                                .event = "Club night"};
        ASSERT_TRUE(read.results.add(record));
        digest.add(record, read.results.games().back(), true);
    }

    ReadResults read;
    GameDigest digest{2};
};

TEST_F(Report, CountsEveryGameAndKeepsOnlyTheLatest) {
    add_win("ada", "bo", "a1 swap");
    add_win("ada", "bo", "a1 b2");
    add_win("bo", "ada", "b2");
    const Continuation a1 = digest.boards().at("3x3").first_moves.stats().continuations.front();
    EXPECT_EQ(a1.games, 2);
    EXPECT_EQ(a1.swaps.successes, 1);
    EXPECT_EQ(digest.kept().front().number, 2);
    EXPECT_THAT(make_report(read, digest), HasSubstr("Lists the last 2 games of 3 rated games"));
}

TEST_F(Report, SaysThatItListsNoGameWithoutSeats) {
    add_win("ada", "bo", "a1 b2");
    const GameRecord row{.players = {{"bo", "ada"}}};
    ASSERT_TRUE(read.results.add(row, 1, Naming::exact, {.lacks_seats = true}));
    digest.add(row, read.results.games().back(), false);
    EXPECT_EQ(digest.kept().size(), 1U);
    EXPECT_THAT(make_report(read, digest), HasSubstr("Rated but not listed: 1 game from counts"));
}

TEST_F(Report, CountsSwapsInAllGamesThatAllowedOneAndColoursThemAsTheHeatMapDoes) {
    add_win("ada", "bo", "a1 swap");
    add_win("ada", "bo", "a1 swap b2");
    add_win("ada", "bo", "a1 b2");
    add_win("ada", "bo", "a1");
    digest.add_unrated(
        {.rules = {.size = {3, 3}}, .players = {{"ada", "bo"}}, .moves = parse_moves("c3 swap")},
        true);
    const auto data = report_data(read, digest, {}, {});
    const auto& swaps = data["boards"]["maps"][0]["cells"]["c3"]["swaps"];
    EXPECT_EQ(swaps["value"], 75);
    EXPECT_EQ(data["play"]["swaps"], 3);
    EXPECT_EQ(data["play"]["swapChances"], 4);

    // On white, this translucent blue is #bad2f6.
    EXPECT_EQ(swaps["rgb"].dump(), "[43,116,226]");
    EXPECT_EQ(swaps["opacity"], 0.325);
    EXPECT_THAT(opening_map(digest.boards().at("3x3").first_moves.stats(),
                            {.rules = {.size = {3, 3}}}, OpeningFigure::swaps, 1),
                HasSubstr("#bad2f6"));
}

TEST_F(Report, HasEachPlayersScoresInTheListedGames) {
    add_win("cy", "ada", "b2 a1");
    add_win("ada", "bo", "a1 swap");
    add_win("bo", "ada", "b2 a1");
    EXPECT_EQ(report_data(read, digest, {}, {})["scores"][0].dump(),
              R"({"name":"ada","opponents":[["bo",2,1]],"boards":[["3x3",2,1]],)"
              R"("openings":[["3x3, answered b2",1,0],["3x3, opened a1",1,1]],)"
              R"("swaps":[["did not swap",1,0],["was swapped",1,1]]})");
}

TEST_F(Report, IsTitledAfterTheEventUnlessATitleIsGiven) {
    add_win("ada", "bo", "a1");
    EXPECT_THAT(make_report(read, digest), HasSubstr("<title>Club night</title>"));
    EXPECT_THAT(make_report(read, digest, {}, {.title = "A & B"}),
                HasSubstr("<title>A &amp; B</title>"));
}

TEST_F(Report, ANameCannotBecomeMarkup) {
    add_win("</script><b>", "bo", "a1");
    const std::string page = make_report(read, digest);
    EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003cb>)"));
    EXPECT_THAT(page, Not(HasSubstr("</script><b>")));
}

TEST_F(Report, CanBeAbandonedFromItsProgressCallback) {
    add_win("ada", "bo", "a1");
    EXPECT_THROW(make_report(read, digest, {}, {.on_progress = [] { throw Error("stop"); }}),
                 Error);
}

} // namespace
} // namespace hexarena
