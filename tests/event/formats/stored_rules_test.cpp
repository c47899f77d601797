#include <gmock/gmock.h>

#include "lib/base/core/seconds.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/game/play/referee.hpp"
#include "tests/event/formats/simulation.hpp"

namespace hexarena {

// The literals are texts that earlier releases stored.

TEST(StoredRules, AreTheTextOfTheFirstRelease) {
    TournamentRules rules{.name = "Cup",
                          .format = test::format_named("sprt", 40, R"("sprt": {"elo1": 5})"),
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
        const auto [key, value] = facts_of({.format = test::format_from(keys)})[3];
        return key + ' ' + value;
    };
    EXPECT_EQ(fourth_fact(""), "board 11x11");
    EXPECT_EQ(fourth_fact(R"("format": "gauntlet", "challengers": 2)"), "challengers 2");
    EXPECT_EQ(fourth_fact(R"("format": "swiss", "rounds": 3)"), "rounds 3");
    EXPECT_EQ(fourth_fact(R"("format": "adaptive")"), R"(adaptive {"precision":50.0,"budget":0})");
}

TEST(StoredRules, KeepAKnockoutWithoutPlayoffs) {
    const std::string text =
        serialise(TournamentRules{.format = test::format_named("knockout", 2, R"("playoffs": 0)")});
    EXPECT_EQ(serialise(parse_tournament_rules(text)), text);
    EXPECT_NE(serialise(TournamentRules{.format = test::format_named("knockout")}), text);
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

} // namespace hexarena
