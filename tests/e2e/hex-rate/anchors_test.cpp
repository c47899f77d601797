#include <map>

#include "tests/support/json_output.hpp"
#include "tests/support/league.hpp"

namespace hexarena::test {
namespace {

using Elos = std::map<std::string, double>;

Elos elos_in(const json& list) {
    Elos elos;
    for (const json& player : list["players"]) {
        elos[player["name"]] = player["elo"];
    }
    return elos;
}

Elos elos_of_status(const League& league) {
    return elos_in(json_from(league, "hex-tourney status t.db")["ratings"]);
}

const std::string strong_entry = entry("strong", "hex-engine --playouts 100 --seed {seed}");

TEST(Anchors, EveryViewShowsTheSameFixedList) {
    const League league(R"("board": 4, "games": 6, "anchors": {"b": 1500}, "report": "t.html")",
                        {fake("a"), fake("b"), fake("c")});
    const json played = json_from(league, League::command)["ratings"];
    EXPECT_EQ(elos_in(played)["b"], 1500);
    EXPECT_EQ(json_from(league, "hex-tourney status t.db")["ratings"], played);
    EXPECT_EQ(rate_json(league, "table t.db")["players"], played["players"]);
    EXPECT_THAT(league.read("t.html"), HasSubstr("b at 1500"));
    league.must_run("hex-tourney handouts t.db -o out");
    EXPECT_THAT(league.read("out/b/summary.txt"), ContainsRegex("Elo +1500.0"));

    EXPECT_EQ(elos_in(rate_json(league, "table t.db --alias b=base"))["base"], 1500);
    Elos replaced = elos_in(rate_json(league, "table t.db --anchor a=7"));
    EXPECT_EQ(replaced["a"], 7);
    EXPECT_LT(replaced["b"], 1000);
    Elos free = elos_in(rate_json(league, "table t.db --no-anchors"));
    EXPECT_NEAR(free["a"] + free["b"] + free["c"], 0, 0.1);
}

TEST(Anchors, KeepAStandingListSteadyWhenAVersionIsAdded) {
    const auto shifts = [](const std::string& anchors) {
        const std::string settings = R"("board": 5, "games": 40, "restart": true)" + anchors;
        const League league(settings, {fake("a"), fake("b")});
        league.must_run(League::command);
        Elos before = elos_of_status(league);
        league.configure(settings, {fake("a"), fake("b"), strong_entry});
        league.must_run(League::command);
        Elos after = elos_of_status(league);
        return std::pair(after["a"] - before["a"], after["b"] - before["b"]);
    };
    EXPECT_THAT(shifts(""), Pair(testing::Lt(-100), testing::Lt(-100)));
    EXPECT_THAT(shifts(R"(, "anchors": {"a": 0})"), Pair(0, testing::DoubleNear(0, 20)));
}

TEST(Anchors, MayChangeOnResumingAndOutlastTheirEntries) {
    const League league(R"("board": 4)", {fake("a"), fake("b"), fake("c")});
    league.must_run(League::command);
    EXPECT_THAT(league.play("--anchor c=-20"), ExitsWith(0));
    EXPECT_EQ(elos_of_status(league)["c"], -20);

    league.configure(R"("board": 4, "anchors": {"c": {"elo": 300, "se": 25}})",
                     {fake("a"), fake("b")});
    const json status = json_from(league, League::command);
    EXPECT_THAT(status["events"], IsEmpty());
    EXPECT_EQ(status["games"], 6);
    EXPECT_EQ(status["ratings"]["players"],
              rate_json(league, "table t.db --anchor c=300:25")["players"]);
}

TEST(Anchors, DecideTheRankingOfALadderAsTheyDoItsRatings) {
    const League league(
        R"("board": 5, "format": "ladder", "games": 6, "anchors": {"a": 900, "strong": 0})",
        {fake("a"), strong_entry});
    EXPECT_EQ(json_from(league, League::command)["champions"], json::array({"a"}));
    EXPECT_EQ(json_from(league, "hex-tourney status t.db")["champions"], json::array({"a"}));
}

TEST(Anchors, FollowTheirProgramsThroughSeveralDatabases) {
    const League league(R"("board": 4, "anchors": {"a": 100})", {fake("a"), fake("b")});
    league.must_run(League::command);
    league.configure(R"("board": 4)", {fake("a", "sleep=0"), fake("b")});
    league.must_run("hex-tourney run t.json --db other.db");
    const Elos elos = elos_in(rate_json(league, "table other.db t.db"));
    EXPECT_THAT(elos, AllOf(SizeIs(3), Contains(Pair(StartsWith("a@"), 100))));

    league.must_run("hex-tourney run t.json --db other.db --anchor b=5000");
    const Ran both = league.must_run("hex-rate table other.db t.db --format json");
    EXPECT_THAT(both.err, HasSubstr("[different-anchors]"));
    EXPECT_THAT(elos_in(json::parse(both.out)), Each(Pair(testing::_, testing::Lt(1000))));
}

TEST(Anchors, BadOnesAreRefusedBeforeAnythingIsStored) {
    const League league;
    for (const auto& [anchors, message] :
         {std::pair(R"({"mohx": 0})", R"(no engine is called "mohx"; did you mean "mohex"?)"),
          {R"({"mohex": "0"})", "must be a number"},
          {R"({"mohex": 1e9})", "must be from -100000 to 100000"},
          {R"({"mohex": {"elo": 0, "se": -1}})", "must be from 0 to 10000"},
          {R"(["mohex"])", "must be an object"}}) {
        league.configure(fmt::format(R"("anchors": {})", anchors), {fake("mohex"), fake("b")});
        const Ran ran = league.play();
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, HasSubstr(message));
        EXPECT_FALSE(exists(league / "t.db"));
    }
}

} // namespace
} // namespace hexarena::test
