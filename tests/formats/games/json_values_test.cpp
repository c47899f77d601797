#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

ReadGame game_with(const std::string& key, const std::string& value,
                   const std::string& moves = R"(["a1","b2"])") {
    return read_one(R"({"moves":)" + moves + ",\"" + key + "\":" + value + '}');
}

GameRecord valid_game_with(const std::string& key, const std::string& value,
                           const std::string& moves = R"(["a1","b2"])") {
    const ReadGame game = game_with(key, value, moves);
    EXPECT_EQ(game.codes(), "") << key << ": " << value;
    return game.record;
}

void expect_bad_values(const std::string& key, std::initializer_list<const char*> values) {
    for (const char* value : values) {
        const ReadGame game = game_with(key, value);
        ASSERT_EQ(game.codes(), "bad-value") << key << ": " << value;
        EXPECT_THAT(game.findings[0].message, StartsWith('"' + key + '"'));
        EXPECT_EQ(game.findings[0].position.column, 22);
    }
}

TEST(JsonKeys, SwapTakesEveryClearSpelling) {
    for (const char* no : {"false", "0", "0.0", R"("0")", R"("false")", R"("False")", R"("FALSE")",
                           R"(" no")", R"("off")", R"("N")", R"("f")"}) {
        EXPECT_FALSE(valid_game_with("swap", no).rules.swap) << no;
    }
    for (const char* yes : {"true", "1", "1.0", R"("1")", R"("True")", R"("yes")", R"("ON")",
                            R"("y")", R"("T")", "null"}) {
        EXPECT_TRUE(valid_game_with("swap", yes).rules.swap) << yes;
    }
    EXPECT_EQ(game_with("swap", "0", R"(["a1","swap"])").codes(), "misplaced-swap");
    expect_bad_values("swap", {"2", "-1", "0.5", R"("")", R"("sides")", "[]", "{}"});
}

TEST(JsonKeys, NumbersMayBeTextOrHaveAPoint) {
    for (const char* two : {"2", "2.0", R"(" 2")"}) {
        EXPECT_EQ(valid_game_with("opening_length", two).opening_length, 2);
        EXPECT_EQ(valid_game_with("rows", two).rules.size, (BoardSize{2, 2}));
    }
    EXPECT_EQ(valid_game_with("opening_length", R"("")").opening_length, 0);
    expect_bad_values("opening_length", {"-1", "1.5", "1e30", R"("two")", "true", "[1]"});
    EXPECT_EQ(game_with("columns", "true").codes(), "bad-size");
}

TEST(JsonKeys, TextMayBeANumberButNothingElse) {
    EXPECT_EQ(valid_game_with("round", "3").round, "3");
    EXPECT_EQ(valid_game_with("first", "null").players[Seat::first], "");
    for (const char* key : {"first", "second", "event", "round", "date", "name", "pair", "winner",
                            "reason", "variant"}) {
        expect_bad_values(key, {"false", "[]", "{}"});
    }
    expect_bad_values("winner", {"0", "1", R"("black")"});
}

TEST(JsonKeys, SecondsNeedOneNumberForEachMove) {
    using Times = std::vector<float>;
    EXPECT_EQ(valid_game_with("seconds", R"([1,"2.5"])").seconds, (Times{1, 2.5}));
    EXPECT_EQ(valid_game_with("seconds", "[null,2]").seconds, (Times{0, 2}));
    EXPECT_EQ(valid_game_with("seconds", "[]").seconds, Times{});
    for (const char* times : {"[1]", "[1,2]"}) {
        EXPECT_EQ(valid_game_with("seconds", times, R"(["a1","resign"])").seconds, Times{1});
    }
    const ReadGame white_begins =
        read_one(R"({"moves":["a1"],"setup":{"to_move":"white"},"seconds":[5]})");
    EXPECT_EQ(white_begins.outline(), "pass a1");
    EXPECT_EQ(white_begins.record.seconds, (Times{0, 5}));
    expect_bad_values("seconds", {"3", "[1]", "[1,2,3]", R"([1,"slow"])", "[1,true]", "[1,1e300]",
                                  R"({"a":1,"b":2})"});
}

TEST(JsonKeys, ASetUpNamesEachStoneClearly) {
    EXPECT_EQ(valid_game_with("setup", R"({"black":"c3","white":null,"to_move":null})").setup,
              (hexarena::Setup{.stones = {{{{Cell{2, 2}}, {}}}}}));
    expect_bad_values("setup", {"[]", R"("c3")", R"({"black":[3]})", R"({"black":{"x":"c3"}})",
                                R"({"black":["c3"],"white":["c3"]})", R"({"to_move":0})"});
}

} // namespace
} // namespace hexarena::test
