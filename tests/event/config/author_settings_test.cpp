#include "lib/event/config/config_file.hpp"
#include "lib/event/config/run_flags.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

std::vector<std::string> player_names(const TournamentConfig& config) {
    std::vector<std::string> names;
    names.reserve(config.players.size());
    for (const PlayerConfig& player : config.players) {
        names.push_back(player.entrant.engine.name);
    }
    return names;
}

void expect_refusal(const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { parse_config(text, "t.json"); },
                ThrowsMessage<UsageError>(HasSubstr(message)));
}

TEST(Sweep, MakesAnEntryForEachCombinationWithTheDefaults) {
    const TournamentConfig config = parse_config(R"({"restart": true,
        "defaults": {"command": "x -n {n}", "setup": ["one"], "environment": {"A": "1", "B": "1"},
                     "restart": false, "time": "9"},
        "engines": [{"sweep": {"n": [100, 0.5], "t": ["1/move", "2"]}, "time": "{t}",
                     "setup": ["two {n}"], "environment": {"B": "{n}"}},
                    {"name": "me", "human": true}, {"name": "own", "command": "y"}]})",
                                                 "t.json");
    EXPECT_THAT(player_names(config), ElementsAre("n=100 t=1/move", "n=100 t=2", "n=0.5 t=1/move",
                                                  "n=0.5 t=2", "me", "own"));
    const PlayerConfig& third = config.players[2];
    EXPECT_THAT(third.entrant.engine.launch.arguments, ElementsAre("x", "-n", "0.5"));
    EXPECT_THAT(third.entrant.engine.setup, ElementsAre("one", "two 0.5"));
    EXPECT_THAT(third.entrant.engine.launch.environment,
                ElementsAre(Pair("A", "1"), Pair("B", "0.5")));
    EXPECT_EQ(third.time, parse_time_control("1/move"));
    EXPECT_FALSE(third.entrant.restart);
    EXPECT_THAT(config.players[5].entrant.engine.launch.arguments, ElementsAre("y"));
}

TEST(Sweep, RefusesWhatCannotBeMeant) {
    const auto refuses = [](const std::string& entry, const std::string& message) {
        expect_refusal(R"({"engines": [{"command": "x {n}", )" + entry + "}]}", message);
    };
    refuses(R"("sweep": {"m": [1, 2]})", "does not contain {m}");
    refuses(R"("sweep": {"n": []})", "at least one value");
    refuses(R"("sweep": {"n": [[1]]})", R"("engines[0].sweep.n[0]" must be a number)");
    refuses(R"("sweep": {"seed": [1]})", "already has a meaning");
    refuses(R"("sweep": {"n": [1, 2]}, "name": "a")", R"(two engines are called "a")");
    const std::string many = "[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21]";
    refuses(R"("name": "{a}{b}", "sweep": {"n":)" + many + R"(,"a":)" + many + R"(,"b":)" + many +
                "}",
            "more than 10,000 entries");
    expect_refusal(R"({"defaults": {"name": "a"}, "engines": []})", "applies only to an entry");
}

TEST(TuneSettings, AreCheckedAndStored) {
    const auto with = [](const std::string& parameter) {
        return R"({"format": "tune", "tune": {"games": 100, "parameters": [{"name": "c", )" +
               parameter + R"(}]}, "engines": [{"name": "a", "command": "x {c}"}]})";
    };
    const TournamentRules rules =
        parse_config(with(R"("min": 1, "max": 100, "log": true, "integer": true)"), "t.json").rules;
    EXPECT_EQ(rules.format->values_in_trial(std::nullopt), (Facts{{"c", "10"}}));
    EXPECT_EQ(parse_tournament_rules(serialise(rules)).format->conditions(),
              rules.format->conditions());
    expect_refusal(with(R"("min": 1)"), R"(lacks the key "max")");
    expect_refusal(with(R"("min": 1, "max": 1)"), R"(max" must be greater)");
    expect_refusal(with(R"("min": 0, "max": 1, "log": true)"), "must be above 0");
    expect_refusal(with(R"("min": 0, "max": 1, "start": 2)"), "must lie in the range");
    expect_refusal(with(R"("min": 0, "max": 1.5, "integer": true)"), "must be a whole number");
    expect_refusal(with(R"("min": 0, "max": 1e300)"), "1e15 in size");
    expect_refusal(with(R"("min": 0, "max": 1}, {"name": "c", "min": 0, "max": 1)"), "earlier");
    expect_refusal(with(R"("min": 0, "max": 1}, {"name": "d", "min": 0, "max": 1)"),
                   "{d} is tuned");
    expect_refusal(R"({"format": "tune", "engines": []})", R"(lacks the key "tune")");
}

TEST(EngineFlag, TellsANameFromACommandAndMakesUpMissingNames) {
    EXPECT_THAT(player_names(make_config(
                    {.engines = {"./new/engine", "/a/old/engine --seed {seed}", "/b/older/engine",
                                 "/b/older/engine", "sh e.sh --depth=3", "env A=1 sh e.sh",
                                 "my engine=sh e.sh", "sh 2=sh e.sh"}})),
                ElementsAre("new/engine", "engine", "older/engine", "engine (2)",
                            "sh e.sh --depth=3", "env A=1 sh e.sh", "my engine", "sh 2"));
}

TEST(EngineFlag, NeverTakesTheProgramForTheOptionOfASeed) {
    EXPECT_THAT(player_names(make_config({.engines = {"-x {seed}", "y -s {seed}"}})),
                ElementsAre("-x", "y"));
}

TEST(EngineFlag, ReplacesOnlyTheCommandOfAnEntry) {
    const test::Sandbox box;
    const auto file =
        box.write("t.json", R"({"format": "sprt", "sprt": {"alpha": 0.01}, "engines": [
        {"name": "new", "command": "x", "setup": ["fast"]}, {"name": "old", "command": "x"}]})");
    const TournamentConfig config =
        make_config({.file = file, .engines = {"new=y -z"}, .sprt = "-2.5, +5"});
    EXPECT_THAT(player_names(config), ElementsAre("new", "old"));
    EXPECT_THAT(config.players[0].entrant.engine.launch.arguments, ElementsAre("y", "-z"));
    EXPECT_THAT(config.players[0].entrant.engine.setup, ElementsAre("fast"));
    EXPECT_EQ(config.rules.format->test()->settings(), (SprtSettings{-2.5, 5, 0.01, 0.05}));
    EXPECT_THROW(make_config({.file = file, .engines = {"new=y", "new=z"}}), UsageError);
    for (const char* bounds : {"5", "0,10,0.05", "10,0", "0,x", "0,nan", "0,10,0.05,0.9"}) {
        EXPECT_THROW(make_config({.file = file, .sprt = bounds}), UsageError) << bounds;
    }
}

} // namespace
} // namespace hexarena
