#include <cmath>

#include <nlohmann/json.hpp>

#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/intervals.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

RatingList lopsided_list() {
    const Fit fit{.ratings = {{{365, 110, 190, 1020}}, {{-20, 40, -150, 30}}, {{-100, 0}}},
                  .groups = 1};
    RatingList list{.names = {"ada", "bo", "cy"}};
    ScoreSheet scores(3);
    scores.add({0, 1, 0.5}, 20);
    scores.add({1, 2, 0.5}, 20);
    list.players =
        list_players(list.names, scores, fit, {}, [](const ListedPlayer&) { return true; });
    return list;
}

TEST(Intervals, AreSpeltFromTheirEnds) {
    EXPECT_EQ(spell_estimate({365, 100, 190, 1020}), "365 (95% interval: 190 to 1020)");
    EXPECT_EQ(spell_interval({1, 1, -0.4, 3.26}), "-0.4 to 3.3");
    EXPECT_EQ(spell_estimate({1500, 0}), "1500");
    EXPECT_EQ(spell_interval({5, NAN}), "");
}

TEST(Intervals, ATableAlignsBothEnds) {
    EXPECT_THAT(to_text(rating_table(lopsided_list())),
                StartsWith("Rank  Name     Elo  95% interval  Games  Wins  Score  LOS\n"
                           "   1  ada    365.0   190 to 1020     20    10  50.0%\n"
                           "   2  bo     -20.0  -150 to   30     40    20  50.0%\n"
                           "   3  cy    -100.0                   20    10  50.0%\n"));
}

TEST(Intervals, ASheetHasTheHalfWidthAndThenTheEnds) {
    EXPECT_THAT(to_csv(rating_table(lopsided_list(), OutputFormat::csv)),
                StartsWith("Rank,Name,Elo,±95%,Games,Wins,Score,LOS,Low,High\n"
                           "1,ada,365.0,415.0,20,10,50.0%,,190.0,1020.0\n"));
}

TEST(Intervals, JsonHasTheEndsAndTheErrorSaysWhoIsProvisional) {
    const auto ada = players_json(lopsided_list().players)[0];
    EXPECT_EQ(ada["low"], 190);
    EXPECT_EQ(ada["high"], 1020);
    EXPECT_EQ(ada["provisional"], true);
}

TEST(Intervals, ThoseOfAMonthReachTheHistoryAndThePeak) {
    ResultSet results;
    for (const char* date : {"2020-01-05", "2022-01-05"}) {
        results.add({.players = {{"ada", "bo"}}, .date = date}, 1);
    }
    RatingList list = rate(results);
    list.months.at(0).front().rating = {900, 50, 850, 1200};
    list.months.at(0).front().games = 10;
    HistoryWalk walk(results, list, {}, ErrorMethod::exact);
    EXPECT_EQ(spell_interval(walk.next().value().players.at(0).rating), "850 to 1200");
    const Peak peak = peak_of(list, list.players.at(0), walk.timeline(), {});
    EXPECT_EQ(spell_interval(peak.rating), "850 to 1200");
    EXPECT_EQ(peak.when, "in 2020-01");
}

} // namespace
} // namespace hexarena
