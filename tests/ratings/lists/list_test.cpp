#include "lib/base/core/error.hpp"
#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/model_choice.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/rating_notes.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

GameRecord meeting(const std::string& first, const std::string& second,
                   const std::string& pair = "") {
    return {.players = {{first, second}}, .pair = pair};
}

/// Adds so many wins of `winner` from each seat.
void add_wins(ResultSet& results, const std::string& winner, const std::string& loser, int count,
              const std::string& date = "") {
    for (int game = 0; game < count; ++game) {
        results.add({.players = {{winner, loser}}, .date = date}, 1);
        results.add({.players = {{loser, winner}}, .date = date}, 0);
    }
}

TEST(ResultSet, SaysWhatItLeavesOut) {
    ResultSet results({.aliases = {{"A", "a"}, {"unmet", "a"}}});
    results.add(meeting("a", "b"));
    results.add(meeting("a", ""), 1);
    results.add(meeting("a", "A"), 1);
    results.add(meeting("A", "b"), 1);
    EXPECT_EQ(results.names(), (std::vector<std::string>{"a", "b"}));
    EXPECT_THAT(caveats_of(rate(results)),
                ElementsAre("Aliases that matched no rated game: unmet.",
                            "Left out: 1 game without a result, 1 game without both names, "
                            "1 game of a player against itself."));
}

TEST(ResultSet, APairNeedsTheSameMarkAndExchangedSeats) {
    ResultSet results;
    for (const GameRecord& game :
         {meeting("a", "b", "1"), meeting("a", "b", "2"), meeting("a", "c", "1"), meeting("b", "a"),
          meeting("b", "a", "1"), meeting("a", "b")}) {
        results.add(game, 1);
    }
    ASSERT_EQ(results.pairs().size(), 1U);
    EXPECT_EQ(results.pairs()[0].earlier, 0U);
    EXPECT_EQ(results.pairs()[0].later, 4U);
    EXPECT_EQ(results.tally().matchups.size(), 6U);
}

TEST(Aliases, FollowChainsInEitherOrder) {
    Aliases aliases;
    for (const char* alias : {"b=c", "a=b", "c=d"}) {
        add_alias(aliases, alias);
    }
    EXPECT_EQ(aliases, (Aliases{{"a", "d"}, {"b", "d"}, {"c", "d"}}));
    EXPECT_THROW(add_alias(aliases, "a=e"), UsageError);
    EXPECT_THROW(add_alias(aliases, "d=a"), UsageError);
}

TEST(RatingList, RanksEachGroupApartAndNamesIt) {
    ResultSet results;
    add_wins(results, "x", "y", 50);
    add_wins(results, "a", "b", 2);
    add_wins(results, "b", "a", 1);
    add_wins(results, "b", "A", 1);
    const RatingList list = rate(results, {.least_games = 3});
    std::string order;
    for (const ListedPlayer& player : list.players) {
        order += std::to_string(player.rank) + player.name + (player.superiority ? ">" : " ");
    }
    EXPECT_EQ(order, "1a>2b 1x>2y ");
    EXPECT_EQ(remark_on(list.players[2]), "won every game");
    const std::vector<std::string> notes = rating_notes(list);
    EXPECT_THAT(notes, Contains(HasSubstr("group 1 is a and 2 others; group 2 is x and 1 other")));
    EXPECT_THAT(notes, Contains(HasSubstr("1 player with fewer than 3 games")));
    EXPECT_THAT(notes, Contains(HasSubstr("\"a\" and \"A\"")));
}

TEST(RatingList, MarksOnlyWhatAReaderCanCheck) {
    ResultSet results;
    add_wins(results, "best", "good", 4);
    add_wins(results, "good", "a", 2);
    add_wins(results, "a", "b", 3);
    add_wins(results, "b", "a", 2);
    add_wins(results, "b", "worst", 2);
    const auto remarks = [](const RatingList& list) {
        std::string text;
        for (const ListedPlayer& player : list.players) {
            text.append(remark_on(player)) += ';';
        }
        return text;
    };
    EXPECT_EQ(remarks(rate(results)), "won every game;;;;lost every game;");
    const RatingList plain = rate(results, {.fit = {.prior = 0}});
    EXPECT_EQ(remarks(plain), "won every game;no upper limit;;;lost every game;");
    EXPECT_THAT(rating_notes(plain),
                Contains(HasSubstr("no upper limit for best, good, as no other player ever beat")));
}

TEST(ModelChoice, EnginesStayStaticHoweverLongTheyPlay) {
    const auto model_of = [](GameRecord record, int games_a_day) {
        ResultSet results;
        for (int game = 0; game < 3 * games_a_day; ++game) {
            record.date = std::to_string(2020 + game / games_a_day) + "-05-06";
            std::swap(record.players[Seat::first], record.players[Seat::second]);
            results.add(record, game % 3 == 0 ? 1 : 0);
        }
        return choose_model(results, results.times(), {}).model;
    };
    GameRecord game = meeting("a", "b");
    EXPECT_EQ(model_of(game, 20), RatingModel::history);
    EXPECT_EQ(model_of(meeting("a", "b", "1"), 2), RatingModel::constant);
    game.moves = parse_moves("a1 b2 c3");
    EXPECT_EQ(model_of(game, 19), RatingModel::history);
    EXPECT_EQ(model_of(game, 20), RatingModel::constant);
    game.origin.tournament = "5be1c0d2a7f3";
    EXPECT_EQ(model_of(game, 1), RatingModel::constant);
}

TEST(ModelChoice, AnUndatedGameIsPlacedWhereBothPlayersPlayed) {
    ResultSet results;
    for (const auto& [first, second, date] :
         std::vector<std::array<std::string, 3>>{{"a", "b", "2020-01-01"},
                                                 {"a", "c", "2020-01-11"},
                                                 {"c", "d", "2020-01-31"},
                                                 {"a", "b", ""},
                                                 {"b", "d", ""},
                                                 {"new", "c", ""},
                                                 {"x", "y", ""}}) {
        results.add({.players = {{first, second}}, .date = date}, 1);
    }
    EXPECT_THAT(with_undated_placed(results, results.times()).days,
                ElementsAre(20200101, 20200111, 20200131, 20200101, 20200116, 20200121, 20200111));
}

TEST(Calendar, WeeksAreThoseOfIso8601) {
    EXPECT_EQ(period_label(parse_day("2021.01.03"), Period::week), "2020-W53");
    EXPECT_EQ(period_label(parse_day("2024-12-30"), Period::week), "2025-W01");
    EXPECT_EQ(period_number(20210104, Period::week), period_number(20210103, Period::week) + 1);
    EXPECT_EQ(parse_day("2024-07"), 20240701);
    EXPECT_EQ(parse_day("????.??.??"), no_day);
}

TEST(RatingHistory, FollowsATurnOfFormAndKeepsItsScaleWhenOthersJoin) {
    ResultSet results;
    add_wins(results, "a", "b", 5, "2024-03-02");
    add_wins(results, "b", "a", 15, "2024-03-30");
    add_wins(results, "a", "b", 15, "2024-01-05");
    add_wins(results, "b", "a", 5, "2024-01-06");
    add_wins(results, "a", "novice", 20, "2024-04-01");
    add_wins(results, "a", "b", 1);
    const RatingList overall = rate(results);
    const auto history = [&](int window) {
        return rating_history(results, overall, {Period::month, 0, window}, ErrorMethod::exact);
    };
    const RatingHistory all = history(0);
    ASSERT_EQ(all.steps.size(), 3U);
    EXPECT_EQ(all.steps[0].label, "2024-01");
    EXPECT_EQ(all.steps[0].players[0].name, "a");
    EXPECT_NEAR(all.steps[1].players[0].rating.elo, all.steps[1].players[1].rating.elo, 0.01);
    EXPECT_NEAR(all.steps[1].players[0].rating.elo, all.steps[2].players[0].rating.elo, 5);
    EXPECT_THAT(all.notes, Contains(HasSubstr("2 games without a date")));
    EXPECT_EQ(history(2).steps[1].players[0].name, "b");
    EXPECT_EQ(history(2).steps[1].players[0].games, 40);
}

TEST(RatingHistory, ListsCopiesAsGamesAndFitsThemOnce) {
    ResultSet results;
    for (int game = 0; game < 8; ++game) {
        results.add({.players = {{"a", "b"}},
                     .moves = parse_moves("a1 b2 c3 d4 e5 f6"),
                     .result = Result{Seat::first, Reason::resignation},
                     .opening_length = 1});
    }
    const RatingList overall = rate(results);
    ASSERT_EQ(overall.copies, 7);
    const RatingHistory history =
        rating_history(results, overall, {.games_per_step = 4}, ErrorMethod::none);
    EXPECT_EQ(history.steps.at(0).players.at(0).games, 4);
    EXPECT_EQ(history.steps.at(1).players.at(0).games, 8);
    EXPECT_NEAR(history.steps[0].players[0].rating.elo, history.steps[1].players[0].rating.elo,
                1e-6);
}

TEST(SprtReplay, TheFirstVerdictStands) {
    ResultSet results({.assume_pairs = true});
    add_wins(results, "new", "old", 30);
    add_wins(results, "old", "new", 60);
    add_wins(results, "old", "other", 1);
    EXPECT_THROW(replay_sprt(results, {}), UsageError);
    const SprtReplay replay = replay_sprt(results, {{0, 50}, "new", "old"});
    EXPECT_EQ(replay.verdict, SprtVerdict::accept_h1);
    EXPECT_EQ(replay.counted, (PairCounts{0, 0, 23}));
    EXPECT_EQ(replay.ratios.size(), 90U);
    EXPECT_NEAR(replay.lead.elo, -119, 1);
}

TEST(Calendar, NamesThePeriodOfADay) {
    EXPECT_EQ(period_label(20240309, Period::day), "2024-03-09");
    EXPECT_EQ(period_label(20240309, Period::week), "2024-W10");
    EXPECT_EQ(period_label(20240309, Period::month), "2024-03");
    EXPECT_EQ(period_label(20240331, Period::quarter), "2024-Q1");
    EXPECT_EQ(period_label(20241001, Period::quarter), "2024-Q4");
    EXPECT_EQ(period_label(20240309, Period::year), "2024");
}

TEST(Calendar, NumbersPeriodsConsecutivelyAcrossANewYear) {
    // 1 January 2024 was a Monday, so every kind of period began on it.
    for (const Period period :
         {Period::day, Period::week, Period::month, Period::quarter, Period::year}) {
        EXPECT_EQ(period_number(20240101, period), period_number(20231231, period) + 1)
            << name_of(period);
    }
    EXPECT_EQ(period_number(20240331, Period::quarter), period_number(20240101, Period::quarter));
}

} // namespace
} // namespace hexarena
