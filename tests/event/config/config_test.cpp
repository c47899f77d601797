#include <cstdlib>
#include <map>

#include "lib/base/os/file.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "tests/event/config/config_with.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

std::string complaint(const std::string& settings, const std::string& engine_keys = "") {
    try {
        config_with(settings, engine_keys);
    } catch (const UsageError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Config, NeedsOnlyEngines) {
    const TournamentConfig config = config_with("");
    EXPECT_EQ(config.rules.rules, Rules());
    EXPECT_EQ(config.rules.format->games, 2);
    EXPECT_THAT(config.players[1].entrant.engine.launch.arguments, ElementsAre("y", "z z"));
}

TEST(Config, AnEnginesOwnSettingsOverrideTheTournaments) {
    const TournamentConfig config =
        config_with(R"(/* a */ "time": {"main": 60, "increment": 0.5}, // b
        "restart": true)",
                    R"(, "time": {"move": 2}, "restart": false)");
    EXPECT_EQ(to_string(config.time_of(config.players[0])), "60+0.5");
    EXPECT_EQ(to_string(config.time_of(config.players[1])), "2/move");
    EXPECT_TRUE(config.players[0].entrant.restart);
    EXPECT_FALSE(config.players[1].entrant.restart);
}

TEST(Config, AByoyomiPeriodOfNoTimeIsSuddenDeath) {
    EXPECT_EQ(config_with(R"("time": {"main": 60, "byoyomi": 0, "byoyomi_moves": 3})").time,
              parse_time_control("60"));
}

TEST(Config, NamesTheKeyItsPlaceAndTheNearMiss) {
    EXPECT_EQ(
        complaint("\n  \"gmaes\": 4"),
        "t.json:2:3: error: \"gmaes\" is an unknown key; did you mean \"games\"? [unknown-key]");
    EXPECT_EQ(complaint("", R"(, "stup": [])"),
              "t.json:3:37: error: \"engines[1].stup\" is an unknown key; did you mean \"setup\"? "
              "[unknown-key]");
    EXPECT_THAT(complaint(R"("format": "round robin")"),
                HasSubstr("did you mean \"round-robin\"?"));
    EXPECT_THAT(complaint(R"("time": {"main": 1, "incremnt": 1})"), HasSubstr("\"time.incremnt\""));
}

TEST(Config, RefusesWhatIsWrongOrCannotApply) {
    const std::map<std::string, std::string> cases{
        {R"("games": "4")", "must be a whole number"},
        {R"("games": 2.5)", "must be a whole number"},
        {R"("games": 1e999)", "too large"},
        {R"("games": 2, "games": 4)", "given twice"},
        {R"("board": 64)", "from 1 to 63"},
        {R"("seed": -1)", "0 or more"},
        {R"("swap": "yes")", "true or false"},
        {R"("move_timeout": 0)", "above 0"},
        {R"("time": {"increment": 1})", "needs main time"},
        {R"("time": {"main": 1,})", "no comma before"},
        {R"("sprt": {"elo1": 5})", "does not apply to the format"},
        {R"("format": "sprt", "sprt": {"elo0": 5, "elo1": 5})", "elo1"},
        {R"("format": "sprt", "games": 7)", "must be even"},
        {R"("variant": "beck", "swap": true)", "Beck"},
        {R"("variant": "free-sides", "adjudicate": "proof")", "cannot prove"},
        {R"("solver_share": 0.05)", R"(needs "adjudicate": "proof")"},
        {R"("adjudicate": "proof", "solver_share": 5)", "from 0 to 1"},
        {R"("openings": ["a1 a1"])", "already occupied"},
        {R"("openings": "no-such-file")", "no-such-file"},
        {R"("shuffle_openings": true)", "applies only"},
        {"\"name\": " + std::string(100'000, '['), "nested too deeply"}};
    for (const auto& [settings, words] : cases) {
        EXPECT_THAT(complaint(settings), AllOf(StartsWith("t.json:1:"), HasSubstr(words)));
    }
    EXPECT_THAT(complaint("", R"(, "setup": ["a\nb"])"), HasSubstr("one GTP command"));
    EXPECT_THAT(complaint("", R"(}, {"name": "a", "command": "x")"),
                HasSubstr("two engines are called \"a\""));
    EXPECT_THAT(complaint("", R"(}, {"name": "c")"), HasSubstr("lacks the key \"command\""));
}

TEST(Config, ReadsAFileAsWindowsSavesIt) {
    const test::Sandbox box;
    box.write(
        "a.json",
        "{\"name\": \"Liga é\", // c\r\n\"engines\": [{\"name\": \"a\", \"command\": \"x\"},\r\n"
        "{\"name\": \"b\", \"command\": \"x\"}]}\r\n");
    box.run("iconv -f utf-8 -t utf-16 a.json > b.json");
    EXPECT_EQ(read_config_file(box / "b.json").rules.name, "Liga é");
}

TEST(Config, FlagsAloneDescribeATournament) {
    const TournamentConfig config =
        make_config({.engines = {"a=x --k=1", "me=human"}, .board = "7x5", .time = "60+0.5"});
    EXPECT_THAT(config.players[0].entrant.engine.launch.arguments, ElementsAre("x", "--k=1"));
    EXPECT_TRUE(config.has_human());
    EXPECT_EQ(config.rules.rules.size, (BoardSize{7, 5}));
    EXPECT_THROW(make_config({.engines = {"a=x"}}), UsageError);
    EXPECT_THROW(make_config({.engines = {"a=x", "b="}}), UsageError);
    EXPECT_THROW(make_config({.engines = {"a=x", "b=y"}, .games = 0}), UsageError);
}

TEST(SchemaFile, IsWhatTheTablesOfSettingsGenerate) {
    const std::filesystem::path file = test::source_dir() / "docs/tournament.schema.json";
    if (std::getenv("HEXARENA_REWRITE_SCHEMA") != nullptr) {
        write_file(file, tournament_schema(executor_schema()));
    }
    EXPECT_TRUE(read_file(file) == tournament_schema(executor_schema()))
        << file << " is out of date. To rewrite it, run\n  HEXARENA_REWRITE_SCHEMA=1 "
        << test::shell_word(test::binary_dir() / "tests/bin/test-config");
}

} // namespace
} // namespace hexarena
