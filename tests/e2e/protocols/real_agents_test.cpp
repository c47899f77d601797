#include <set>

#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {

/// HEXARENA_AGENTS names a tournament's file whose engines are real, competent agents.
TEST(RealAgents, BeatARandomPlayerInBothSeatsWithAndWithoutASwap) {
    const auto file = path_from_environment("HEXARENA_AGENTS");
    if (!file) {
        GTEST_SKIP() << "set HEXARENA_AGENTS";
    }
    const Ran ran = Sandbox().run("hex-tourney check --format json " + shell_word(*file));
    ASSERT_THAT(ran, ExitsWith(0)) << ran.out;
    const auto report = nlohmann::json::parse(ran.out);
    for (const nlohmann::json& entrant : report["entrants"]) {
        std::set<std::pair<std::string, bool>> kinds;
        for (const nlohmann::json& game : entrant["games"]) {
            kinds.emplace(game["seat"], game["swapped"]);
            EXPECT_EQ(game["outcome"], "won") << entrant["name"] << game;
        }
        EXPECT_GE(kinds.size(), 3U) << entrant["name"];
    }
}

} // namespace hexarena::test
