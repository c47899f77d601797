#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

std::string rung_entry(int rung) {
    return fmt::format(R"({{"rung": {}}})", rung);
}

json measured(const Sandbox& box, const std::string& arguments) {
    return json::parse(box.must_run("hex-tourney measure --format json " + arguments).out);
}

std::map<std::string, double> elos_in(const json& ratings) {
    std::map<std::string, double> elos;
    for (const json& player : ratings["players"]) {
        elos[player["name"]] = player["elo"];
    }
    return elos;
}

TEST(Measure, PlacesARungAtItsOwnValue) {
    const League league(R"("board": 7)", {rung_entry(0), rung_entry(3), rung_entry(8)});
    league.must_run(League::command);
    const auto values = elos_in(status_of(league)["ratings"]);
    EXPECT_EQ(values.at("rung 0"), 0);
    for (const int rung : {0, 3, 8}) {
        const json found =
            measured(league, fmt::format("--board 7 hex-engine --rung {} --seed {{seed}}", rung));
        const double value = values.at(fmt::format("rung {}", rung));
        EXPECT_LE(found["low"], value);
        EXPECT_GE(found["high"], value);
        EXPECT_LT(found["high"].get<double>() - found["low"].get<double>(), 2 * 62);
        EXPECT_EQ(found["games"], 200);
        EXPECT_EQ(found["scale"], "Hexarena scale 1, 7x7");
    }
}

TEST(Measure, PrintsOneLineAndLeavesNoFile) {
    const Sandbox box;
    const Ran ran = box.must_run("hex-tourney measure --board 5 --games 20 hex-engine --rung 4");
    EXPECT_THAT(ran.out, MatchesRegex("hex-engine --rung 4: -?[0-9]+ Elo \\(95% interval -?[0-9]+ "
                                      "to [0-9]+\\) on Hexarena scale 1, 5x5, in 20 games.\n"));
    EXPECT_TRUE(is_empty(box.path()));
}

TEST(Measure, GoesOnInItsDatabaseAndIsWiderThanTheGamesAlone) {
    const League league;
    const auto measure = [&](int games) {
        return measured(league, fmt::format("--board 5 --db t.db --games {} --name it ", games) +
                                    "hex-engine --rung 9 --seed {seed}");
    };
    measure(20);
    const auto earlier = essence_of(league.games());
    const json found = measure(400);
    auto all = essence_of(league.games());
    EXPECT_EQ(all.size(), 400U);
    all.resize(20);
    EXPECT_EQ(all, earlier);
    EXPECT_EQ(measure(400), found);

    const json list = rate_json(league, "table t.db --advantage 0");
    for (const json& player : list["players"]) {
        if (player["name"] == "it") {
            EXPECT_NEAR(player["elo"], found["elo"], 3);
            EXPECT_GT(player["low"].get<double>(), found["low"].get<double>() + 0.2);
            EXPECT_LT(player["high"].get<double>(), found["high"].get<double>() - 0.2);
        }
    }
    EXPECT_TRUE(elos_in(list).contains("it"));
}

TEST(Measure, GivesABoundForAnEngineThatLosesEveryGame) {
    const Sandbox box;
    const json found = measured(box, "--board 5 fake-engine resigns=bw");
    EXPECT_EQ(found["bound"], "upper");
    EXPECT_TRUE(found["low"].is_null());
    EXPECT_THAT(found["citation"].get<std::string>(), HasSubstr("at most -"));
}

TEST(Measure, GivesABoundBeyondTheTopRung) {
    const League league(R"("board": 5)", {rung_entry(16), rung_entry(0)});
    league.must_run(League::command);
    const double top = elos_in(status_of(league)["ratings"]).at("rung 16");
    // No engine beats the top rung on this board, so rulings give it all games but the last.
    const std::string arguments = " --board 5 --db it.db --name it hex-engine --rung 0";
    int ruled = 0;
    for (const int games : {4, 8, 12, 16, 48}) {
        measured(league, fmt::format("--games {}", games) + arguments);
        for (; ruled < std::min(games, 47); ++ruled) {
            league.run(
                fmt::format("hex-tourney overrule it.db {} --winner it --reason test", ruled + 1));
        }
    }
    const json found = measured(league, "--games 48" + arguments);
    EXPECT_EQ(found["bound"], "lower");
    EXPECT_GT(found["low"], top);
    EXPECT_TRUE(found["high"].is_null());
    EXPECT_THAT(found["citation"].get<std::string>(), StartsWith("it: at least "));
}

TEST(Measure, RatesNoEngineThatKeepsFailing) {
    const Sandbox box;
    const Ran ran = box.run("hex-tourney measure --board 5 fake-engine fault=crash");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, HasSubstr("has no rating"));
}

TEST(Measure, RefusesWhatTheScaleLacks) {
    const Sandbox box;
    for (const auto& [arguments, message] :
         {std::pair("--board 6 hex-engine", "its sides are 5, 7, 9, 11, 13"),
          std::pair("--board 7x5 hex-engine", "no board 7x5"),
          std::pair("--games 7 hex-engine", "must be even"),
          std::pair("no-such-engine", "no-such-engine")}) {
        const Ran ran = box.run(std::string("hex-tourney measure ") + arguments);
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
}

TEST(RungEntries, KeepAListSteadyWhenAStrongVersionIsAdded) {
    const std::string settings = R"("board": 7, "games": 40)";
    std::vector engines{rung_entry(2), rung_entry(5), entry("v1", "hex-engine --rung 3")};
    const League league(settings, engines);
    league.must_run(League::command);
    const auto before = elos_in(status_of(league)["ratings"]);
    engines.push_back(level("greedy"));
    league.configure(settings, engines);
    league.must_run(League::command);
    const auto after = elos_in(rate_json(league, "table t.db"));
    EXPECT_EQ(after.at("rung 2"), before.at("rung 2"));
    EXPECT_EQ(after.at("rung 5"), before.at("rung 5"));
    EXPECT_NEAR(after.at("v1"), before.at("v1"), 25);
    EXPECT_GT(after.at("greedy"), after.at("rung 5"));
}

TEST(RungEntries, AreRefusedWhereTheyCannotApply) {
    for (const auto& [settings, engine, message] :
         {std::tuple("", R"({"rung": 17})", "0 to 16"),
          std::tuple("", R"({"rung": 1, "time": 5})", "cannot apply to a rung"),
          std::tuple(R"("board": 20)", R"({"rung": 1})", "up to 19x19"),
          std::tuple(R"("board": 6, "format": "placement")", R"({"rung": 1})",
                     "needs \"anchors\"")}) {
        const League league(settings, {fake("a"), engine});
        const Ran ran = league.play();
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
}

} // namespace
} // namespace hexarena::test
