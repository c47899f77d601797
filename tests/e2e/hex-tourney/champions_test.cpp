// Events in which the most points do not make the champion. tests/model tries the rules at random.

#include <fmt/format.h>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string with_playouts(const std::string& name, int playouts) {
    return entry(name, fmt::format("hex-engine --seed {{seed}} --playouts {}", playouts));
}

/// The number that follows `label`.
double figure_after(const std::string& label, const std::string& text) {
    return std::stod(text.substr(text.find(label) + label.size()));
}

} // namespace

TEST(Champions, OfAnAdaptiveEventHaveTheHighestRating) {
    for (int seed = 1; seed <= 6; ++seed) {
        const League league(
            fmt::format(R"("format": "adaptive", "adaptive": {{"budget": 160}}, "board": 5,
                           "seed": {}, "concurrency": 1)",
                        seed),
            {with_playouts("weak2", 2), with_playouts("weak3", 3), with_playouts("weak4", 4),
             with_playouts("strong1", 300), with_playouts("strong2", 300),
             with_playouts("strong3", 300)});
        ASSERT_THAT(league.play(), ExitsWith(0));
        const nlohmann::json status = status_of(league);
        EXPECT_THAT(champions_of(league),
                    testing::AllOf(Not(IsEmpty()), Each(HasSubstr("strong"))));
        EXPECT_EQ(column_of(status, "rank")[status["ratings"]["players"][0]["name"]], 1);
    }
}

TEST(Champions, OfAGauntletAreAmongTwoOrMoreChallengers) {
    const std::vector engines{fake("meek", "resigns=bw"), fake("half", "resigns=w"),
                              fake("opponent")};
    const League lone(R"("format": "gauntlet", "board": 3)", engines);
    EXPECT_THAT(lone.play().out, Not(HasSubstr("Champion: ")));
    EXPECT_THAT(champions_of(lone), IsEmpty());

    const League two(R"("format": "gauntlet", "challengers": 2, "board": 5)",
                     {engines[0], level("greedy"), level("mcts")});
    ASSERT_THAT(two.play(), ExitsWith(0));
    EXPECT_EQ(column_of(status_of(two), "rank")["mcts"], 0);
    EXPECT_EQ(column_of(status_of(two), "rank").size(), 3U);
    EXPECT_THAT(champions_of(two), Not(testing::Contains("mcts")));
}

TEST(Champions, DoNotWinOnPointsThatARivalCouldNeverPlayFor) {
    const std::string old = fake("old");
    const League league(R"("board": 7)", {old, fake("x", "resigns=bw"), fake("y", "resigns=bw")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.configure(R"("board": 7)", {old, level("greedy")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    const nlohmann::json status = status_of(league);
    EXPECT_EQ(column_of(status, "points")["old"], 4);
    EXPECT_EQ(column_of(status, "deciding_points")["old"], 0);
    EXPECT_THAT(champions_of(league), ElementsAre("greedy"));
}

TEST(Champions, AreNobodyWhenEveryoneHasWithdrawn) {
    for (const std::string terms : {"", "--forfeit", "--annul"}) {
        const League league(R"("board": 3)", {fake("a", "resigns=w"), fake("b", "resigns=w")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        league.must_run(fmt::format(
            "hex-tourney withdraw t.db a {0} && hex-tourney withdraw t.db b {0}", terms));
        EXPECT_THAT(champions_of(league), IsEmpty()) << terms;
    }
}

TEST(Sprt, HasOneLeadThoughItPlayedPastItsVerdict) {
    const std::string settings =
        R"("format": "sprt", "board": 5, "games": 200, "sprt": {"elo0": 0, "elo1": )";
    const std::vector engines{with_playouts("new", 200), level("random")};
    const League league(settings + "1}", engines);
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.configure(settings + "150}", engines);
    ASSERT_THAT(league.play("--accept-changes"), ExitsWith(0));
    const std::string status = league.must_run("hex-tourney status t.db").out;
    const std::string rated = league.must_run("hex-rate sprt t.db").out;
    ASSERT_THAT(rated, HasSubstr("Played after the verdict"));
    EXPECT_EQ(figure_after("Lead: ", status), figure_after("over random is ", rated));
}

} // namespace hexarena::test
