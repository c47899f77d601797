#include <cmath>

#include <nlohmann/json.hpp>

#include "lib/base/core/random.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

Oracle by_strength(std::vector<double> elo, Random& random) {
    return [elo = std::move(elo), &random](PlayerId first, PlayerId second) {
        return random.unit() < 1 / (1 + std::pow(10, (elo[second] - elo[first]) / 400))
                   ? Seat::first
                   : Seat::second;
    };
}

TEST(RoundRobin, GivesEveryPairingAPairBeforeAnyGetsAnother) {
    Schedule schedule(with_players(3), format_named("round-robin", 4));
    const auto games = play_out(schedule, lower_number_wins);
    ASSERT_EQ(games.size(), 12U);
    EXPECT_THAT(
        std::vector(games.begin(), games.begin() + 6),
        ElementsAre(Pair(0, 1), Pair(1, 0), Pair(0, 2), Pair(2, 0), Pair(1, 2), Pair(2, 1)));
}

TEST(RoundRobin, SharesOutTheFirstSeatsOfSingleGames) {
    Schedule schedule(with_players(7), format_named("round-robin", 1));
    play_out(schedule, first_seat_wins);
    EXPECT_THAT(standings_of(schedule), Each(testing::Field(&Standing::wins, 3)));
}

TEST(RoundRobin, ATieForTheLeadIsPlayedOff) {
    Schedule schedule(with_players(3), format_named("round-robin", 2, R"("playoffs": 5)"));
    int duels = 0;
    const auto games = play_out(schedule, [&](PlayerId first, PlayerId second) {
        if (std::max(first, second) == 2) {
            return lower_number_wins(first, second);
        }
        return ++duels <= 4 ? first_seat_wins(first, second) : lower_number_wins(second, first);
    });
    EXPECT_EQ(games.size(), 10U);
    const auto standings = standings_of(schedule);
    EXPECT_EQ(standings[0].player, 1);
    EXPECT_EQ(standings[0].points, standings[1].points);
    EXPECT_EQ(standings[1].rank, 2);
}

TEST(RoundRobin, AWithdrawnPlayerGetsNoGames) {
    Ledger ledger = with_players(3);
    ledger.withdrawn = {1};
    Schedule schedule(ledger, {});
    EXPECT_THAT(play_out(schedule, lower_number_wins), ElementsAre(Pair(0, 2), Pair(2, 0)));
}

TEST(Gauntlet, TheOthersNeverMeet) {
    Schedule schedule(with_players(3), format_named("gauntlet"));
    EXPECT_THAT(play_out(schedule, lower_number_wins),
                ElementsAre(Pair(0, 1), Pair(1, 0), Pair(0, 2), Pair(2, 0)));
}

TEST(Knockout, GivesByesToTheBestAndStopsEachMatchOnceItIsWon) {
    Schedule schedule(with_players(5), format_named("knockout", 5, R"("playoffs": 0)"));
    EXPECT_EQ(play_out(schedule, lower_number_wins).size(), 4U * 3);
    EXPECT_EQ(schedule.ledger().matches().front().a, 3);
    std::vector<int> ranks;
    for (const Standing& line : standings_of(schedule)) {
        ranks.push_back(line.rank);
    }
    EXPECT_THAT(ranks, ElementsAre(1, 2, 3, 3, 5));
}

TEST(Knockout, ATieGoesToPlayoffsAndThenToTheBetterSeed) {
    Schedule schedule(with_players(2), format_named("knockout", 2, R"("playoffs": 3)"));
    EXPECT_EQ(play_out(schedule, first_seat_wins).size(), 8U);
    EXPECT_EQ(standings_of(schedule).front().player, 0);
}

TEST(Knockout, TheOpponentOfAWithdrawnPlayerGoesOn) {
    Ledger ledger = with_players(4);
    ledger.withdrawn = {0};
    Schedule schedule(ledger, format_named("knockout", 1, R"("playoffs": 0)"));
    EXPECT_THAT(play_out(schedule, lower_number_wins), ElementsAre(Pair(1, 2), Pair(1, 3)));
}

TEST(Sprt, EndsOnAllWinAllLossAndAllSplit) {
    const auto verdict_when = [](const Oracle& oracle) {
        Schedule schedule(with_players(2), format_named("sprt", 10'000));
        EXPECT_LT(play_out(schedule, oracle).size(), 2000U);
        return schedule.format()->test()->verdict();
    };
    EXPECT_EQ(verdict_when(lower_number_wins), SprtVerdict::accept_h1);
    EXPECT_EQ(verdict_when([](PlayerId a, PlayerId b) { return lower_number_wins(b, a); }),
              SprtVerdict::accept_h0);
    EXPECT_EQ(verdict_when(first_seat_wins), SprtVerdict::accept_h0);
}

TEST(Sprt, CountsOnlyCompleteDecidedPairsInScheduleOrder) {
    Schedule schedule(with_players(2), format_named("sprt", 1000));
    schedule.replan();
    for (int number = 1; number < 11; ++number) {
        schedule.record({0, number}, number == 4 ? std::nullopt : std::optional(Seat::first));
    }
    schedule.replan();
    EXPECT_EQ(schedule.format()->test()->counted().total(), 0);
    schedule.record({0, 0}, Seat::second);
    schedule.replan();
    EXPECT_EQ(schedule.format()->test()->counted(), (PairCounts{.lost_both = 1, .split = 3}));
}

TEST(Adaptive, StopsAtItsBudgetOrItsPrecision) {
    Random random(1);
    const Oracle oracle = by_strength({0, 100, 200, 300}, random);
    Schedule budgeted(with_players(4),
                      format_from(R"("format": "adaptive", "adaptive": {"budget": 50})"));
    EXPECT_EQ(play_out(budgeted, oracle).size(), 50U);
    Schedule precise(with_players(4),
                     format_from(R"("format": "adaptive", "adaptive": {"precision": 120})"));
    EXPECT_THAT(play_out(precise, oracle).size(), AllOf(testing::Gt(50U), testing::Lt(400U)));
    nlohmann::ordered_json status;
    precise.format()->add_to_status({}, status);
    EXPECT_LE(status.at("precision"), 120);
}

TEST(Adaptive, SpendsItsGamesOnANewcomerToALeague) {
    Random random(2);
    const Oracle oracle = by_strength({0, 100, 200, 300, 400, 250}, random);
    Schedule league(with_players(5), format_named("round-robin", 60));
    play_out(league, oracle);
    Schedule schedule(with_players(6, league.ledger()),
                      format_from(R"("format": "adaptive", "adaptive": {"budget": 640})"));
    const auto games = play_out(schedule, oracle);
    EXPECT_EQ(games.size(), 40U);
    EXPECT_GE(
        std::ranges::count_if(games, [](auto game) { return game.first == 5 || game.second == 5; }),
        36);
}

TEST(Schedule, EveryFormatResumesToTheSameGames) {
    const Oracle oracle = [](PlayerId a, PlayerId b) { return both_seats[derive_seed(a, b) % 2]; };
    for (const auto& [name, keys] : short_formats) {
        const AnyFormat settings = format_named(name, 4, keys);
        Schedule unbroken(with_players(7), settings);
        const auto expected = play_out(unbroken, oracle);
        Ledger ledger = with_players(7);
        for (const auto& game : expected) {
            Schedule resumed(ledger, settings);
            ASSERT_THAT(play_out(resumed, oracle, 1), ElementsAre(game)) << name;
            ledger = resumed.ledger();
        }
        Schedule finished(ledger, settings);
        EXPECT_THAT(play_out(finished, oracle), IsEmpty()) << name;
    }
}

TEST(Swiss, NamesItsRoundsAlsoWhenTheirNumberIsTheDefault) {
    Schedule schedule(with_players(8), format_named("swiss"));
    schedule.replan();
    EXPECT_EQ(EventStandings(schedule, {}).current_round(), "Round 1 of 3");
}

TEST(Formats, ContinueOnlyFromThoseWhosePairingsTheyCanUse) {
    std::vector<std::string> changes;
    for (const AnyFormat& before : all_formats()) {
        for (const AnyFormat& now : all_formats()) {
            if (&now != &before && now->can_continue(*before)) {
                changes.push_back(
                    fmt::format("{} to {}", before->traits().name, now->traits().name));
            }
        }
        EXPECT_TRUE(before->can_continue(*before));
    }
    EXPECT_THAT(changes, ElementsAre("round-robin to gauntlet", "round-robin to adaptive",
                                     "gauntlet to round-robin", "gauntlet to adaptive",
                                     "ladder to adaptive"));
}

// The literals are texts that earlier releases stored.

TEST(StoredRules, AreTheTextOfTheFirstRelease) {
    TournamentRules rules{.name = "Cup",
                          .format = format_named("sprt", 40, R"("sprt": {"elo1": 5})"),
                          .rules = {.size = {7, 5}, .swap = false, .variant = {.beck = true}},
                          .seed = 9,
                          .openings = "none",
                          .spread_openings = true,
                          .move_timeout = Seconds(2),
                          .pass = PassPolicy::allow};
    rules.adjudicate = true;
    const std::string text =
        R"({"name":"Cup","format":"sprt","games":40,)"
        R"("sprt":{"elo0":0.0,"elo1":5.0,"alpha":0.05,"beta":0.05},"board":"7x5","swap":false,)"
        R"("variant":"beck","openings":"none","spread_openings":true,"seed":9,"move_timeout":2.0,)"
        R"("margin":0.1,"pass":"allow","adjudicate":"proof"})";
    EXPECT_EQ(serialise(rules), text);
    EXPECT_EQ(serialise(parse_tournament_rules(text)), text);
}

TEST(StoredRules, HaveOnlyTheKeysOfTheirFormat) {
    const auto fourth_fact = [](const std::string& keys) {
        const auto [key, value] = facts_of({.format = format_from(keys)})[3];
        return key + ' ' + value;
    };
    EXPECT_EQ(fourth_fact(""), "board 11x11");
    EXPECT_EQ(fourth_fact(R"("format": "gauntlet", "challengers": 2)"), "challengers 2");
    EXPECT_EQ(fourth_fact(R"("format": "swiss", "rounds": 3)"), "rounds 3");
    EXPECT_EQ(fourth_fact(R"("format": "adaptive")"), R"(adaptive {"precision":50.0,"budget":0})");
}

TEST(StoredRules, KeepAKnockoutWithoutPlayoffs) {
    const std::string text =
        serialise(TournamentRules{.format = format_named("knockout", 2, R"("playoffs": 0)")});
    EXPECT_EQ(serialise(parse_tournament_rules(text)), text);
    EXPECT_NE(serialise(TournamentRules{.format = format_named("knockout")}), text);
}

TEST(StoredRules, ThoseOfTheOldestDatabasesAreReadAndMalformedOnesRefused) {
    const std::string text =
        R"({"name":"Version 1","format":"round-robin","games":2,"board":"4x4","swap":true,)"
        R"("openings":"every first move","seed":1,"margin":0.1,"pass":"illegal",)"
        R"("adjudicate":"none"})";
    EXPECT_EQ(serialise(parse_tournament_rules(text)), text);
    for (const auto& [original, replacement] :
         {std::pair<std::string, std::string>{"round-robin", "league"},
          {R"("games":2)", R"("games":1e30)"},
          {"4x4", "4y4"},
          {R"("seed":1,)", ""}}) {
        const std::string malformed =
            std::string(text).replace(text.find(original), original.size(), replacement);
        EXPECT_THROW(parse_tournament_rules(malformed), std::exception) << malformed;
    }
}

} // namespace
} // namespace hexarena::test
