#include <gmock/gmock.h>

#include "lib/config/config_file.hpp"
#include "lib/config/run_flags.hpp"
#include "lib/tournament/opening_book.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

using testing::HasSubstr;

TournamentConfig config_with(const std::string& settings, const std::string& engine_keys = "") {
    return parse_config("{" + settings + (settings.empty() ? "" : ",") +
                            "\n\"engines\": [{\"name\": \"a\", \"command\": [\"x\"]},\n" +
                            R"({"name": "b", "command": "y 'z z'")" + engine_keys + "}]}",
                        "t.json");
}

std::string complaint(const std::string& settings, const std::string& engine_keys = "") {
    try {
        config_with(settings, engine_keys);
    } catch (const UsageError& error) {
        return error.what();
    }
    return "accepted";
}

std::vector<std::string> openings_from(const std::string& file,
                                       const std::string& settings = R"("board": 5)") {
    const test::Sandbox box;
    const TournamentConfig config =
        config_with(settings + R"(, "openings": ")" + box.write("book", file).string() + '"');
    const OpeningBook book(config.openings, config.rules.rules, 1);
    std::vector<std::string> lines(book.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        lines[i] = to_string(book.at(i));
    }
    return lines;
}

} // namespace

TEST(Config, NeedsOnlyEngines) {
    const TournamentConfig config = config_with("");
    EXPECT_EQ(config.rules.rules, Rules());
    EXPECT_EQ(config.rules.format.games, 2);
    EXPECT_THAT(config.players[1].entrant.engine.launch.arguments,
                testing::ElementsAre("y", "z z"));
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
        {R"("openings": ["a1 a1"])", "already occupied"},
        {R"("openings": "no-such-file")", "no-such-file"},
        {R"("shuffle_openings": true)", "applies only"},
        {R"("executor": {"kind": "slrum"})", "did you mean \"slurm\"?"},
        {"\"name\": " + std::string(100'000, '['), "nested too deeply"}};
    for (const auto& [settings, words] : cases) {
        EXPECT_THAT(complaint(settings),
                    testing::AllOf(testing::StartsWith("t.json:1:"), HasSubstr(words)));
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
    EXPECT_THAT(config.players[0].entrant.engine.launch.arguments,
                testing::ElementsAre("x", "--k=1"));
    EXPECT_TRUE(config.has_human());
    EXPECT_EQ(config.rules.rules.size, (BoardSize{7, 5}));
    EXPECT_THROW(make_config({.engines = {"a=x"}}), UsageError);
    EXPECT_THROW(make_config({.engines = {"a=x", "y"}}), UsageError);
    EXPECT_THROW(make_config({.engines = {"a=x", "b=y"}, .games = 0}), UsageError);
}

TEST(Openings, TheDefaultIsEveryFirstMoveInAnOrderThatTheSeedFixes) {
    const Rules rules{.size = {3, 2}};
    const auto order = [&](std::uint64_t seed) {
        const OpeningBook book({}, rules, seed);
        std::vector<Move> moves(book.size());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            moves[i] = book.at(i).at(0);
        }
        return moves;
    };
    EXPECT_THAT(order(1), testing::UnorderedElementsAreArray(parse_moves("a1 b1 c1 a2 b2 c2")));
    EXPECT_NE(order(1), order(2));
    // Stored tournaments resume by this order, so it may never change.
    EXPECT_EQ(to_string(order(1)), "c2 b1 a2 a1 c1 b2");
}

TEST(Openings, SpreadOnesOfAPairingAreLegalAndDifferentOnEveryBoard) {
    for (const auto& [rules, count] : {std::pair{Rules{.size = {3, 3}}, 9 + 4 * 8 * 7},
                                       {Rules{.size = {7, 4}}, 3000},
                                       {Rules{}, 3000},
                                       {Rules{.size = {63, 63}}, 4500},
                                       {Rules{.variant = {.stones = 2}}, 500},
                                       {Rules{.size = {2, 2}}, 4}}) {
        const OpeningBook book({}, rules, 1);
        std::set<std::vector<Move>> lines;
        for (int index = 0; index < count; ++index) {
            const std::vector<Move> line = book.spread_at(5, 2, index);
            ASSERT_FALSE(Game(rules, line).is_over());
            ASSERT_EQ(line.size() == 1, index < rules.size.columns * rules.size.rows);
            ASSERT_TRUE(lines.insert(line).second) << to_string(line);
        }
    }
}

TEST(Openings, ComeFromLinesOrFromTheStartsOfGames) {
    EXPECT_THAT(openings_from("# mine\r\nA1\r\n\r\n1. b2 2. swap\r\n"),
                testing::ElementsAre("a1", "b2 swap"));
    const std::string games =
        "(;GM[11]SZ[5]RE[B+R];B[a1];W[b2];B[c3])(;GM[11]SZ[5]RE[B+R];B[a1];W[d2];B[c3])"
        "(;GM[11]SZ[7]RE[B+R];B[g7])";
    EXPECT_THAT(openings_from(games), testing::ElementsAre("a1"));
    EXPECT_THAT(openings_from(games, R"("board": 5, "opening_moves": 2)"),
                testing::ElementsAre("a1 b2", "a1 d2"));
}

TEST(Openings, OneThatCannotBePlayedIsRefused) {
    const auto refused_with = [](const char* words) {
        return testing::ThrowsMessage<UsageError>(HasSubstr(words));
    };
    EXPECT_THAT([] { openings_from("a1\nf6\n"); }, refused_with("book:2:"));
    EXPECT_THAT([] { openings_from("a1\nb2 swap\n", R"("board": 5, "swap": false)"); },
                refused_with("opening 2"));
    EXPECT_THAT([] { openings_from("a1\n7x7 b2\n"); }, refused_with("7x7"));

    EXPECT_THROW(openings_from(""), UsageError);
}

} // namespace hexarena
