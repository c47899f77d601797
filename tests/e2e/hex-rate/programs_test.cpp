// A player is a program, and not a name.

#include <algorithm>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

class Programs : public testing::Test {
protected:
    /// Writes a script that plays by a network, which it is given as a file.
    void build(const std::string& folder, const std::string& weights) const {
        league.write(folder + "/bot.sh", "exec fake-engine seed=$1\n");
        league.write(folder + "/net.bin", weights);
    }

    void test_patch(const std::string& database, const std::string& tested,
                    const std::string& baseline, const std::string& flags = "",
                    const std::string& clock = "none") const {
        const auto engine = [&](const std::string& name, const std::string& folder) {
            return entry(name, fmt::format("sh {0}/bot.sh {{seed}} --net={0}/net.bin",
                                           (league / folder).string()));
        };
        league.configure(R"("format": "sprt", "board": 4, "games": 4, "time": ")" + clock + '"',
                         {engine("new", tested), engine("old", baseline)});
        league.must_run(fmt::format("hex-tourney run t.json --db {} {}", database, flags));
    }

    std::vector<std::string> names_in(const std::string& arguments) const {
        const json list = rate_json(league, "table " + arguments);
        std::vector<std::string> names;
        for (const json& player : list["players"]) {
            names.push_back(player["name"]);
        }
        std::ranges::sort(names);
        return names;
    }

    void SetUp() override {
        for (const std::string version : {"v1", "v2", "v3"}) {
            build(version, version);
        }
        test_patch("one.db", "v2", "v1");
    }

    static auto is_build_of(const std::string& name) { return MatchesRegex(name + "@[0-9a-f]{8}"); }

    League league;
};

TEST_F(Programs, OfOneNameAreRatedApartInEverySourceUntilAnAliasJoinsThem) {
    test_patch("two.db", "v3", "v1");
    const std::vector<std::string> names = names_in("one.db two.db");
    ASSERT_THAT(names, ElementsAre(is_build_of("new"), is_build_of("new"), "old"));
    EXPECT_EQ(names_in("two.db one.db"), names);
    for (const std::string format : {"sgf", "jsonl", "csv", "pgn"}) {
        const std::string text = league.must_run("hex-record convert two.db --to " + format).out;
        EXPECT_THAT(text, Not(AnyOf(HasSubstr("bot.sh"), HasSubstr("net.bin"))));
        league.write("two.txt", text);
        EXPECT_EQ(names_in("two.txt one.db"), names) << format;
    }

    EXPECT_THAT(names_in("one.db two.db --alias new=patch"), ElementsAre("old", "patch"));
    EXPECT_THAT(names_in(fmt::format("one.db two.db --alias {}={}", names[0], names[1])),
                ElementsAre(names[1], "old"));
    EXPECT_THAT(names_in("<(hex-record convert one.db two.db --alias new=patch --to sgf)"),
                ElementsAre("old", "patch"));
    for (const std::string& name : {names[0], names[1]}) {
        EXPECT_THAT(names_in("one.db two.db --player " + name), ElementsAre(name, "old"));
        EXPECT_EQ(rate_json(league, "player " + name + " one.db two.db")["opponents"][0]["games"],
                  4);
        EXPECT_THAT(
            objects_in(league.run("hex-record convert *.db --to jsonl --player " + name).out),
            SizeIs(4));
        EXPECT_EQ(rate_json(league, "sprt one.db two.db --test " + name)["pairs"], 2);
        EXPECT_THAT(league.run("hex-rate table one.db two.db --anchor " + name + "=0"),
                    ExitsWith(0));
    }
    EXPECT_THAT(league.run("hex-rate table one.db two.db --anchor new=0").err, HasSubstr(names[1]));
}

TEST_F(Programs, AreFollowedFromOneTestToTheNext) {
    test_patch("two.db", "v3", "v2");
    EXPECT_THAT(names_in("one.db two.db"),
                ElementsAre(is_build_of("new"), is_build_of("new"), is_build_of("old")));
    EXPECT_EQ(rate_json(league, "table one.db two.db")["groups"], 1);
}

TEST_F(Programs, StayTheSameInAnotherFolderAndWithAnotherClock) {
    build("moved/elsewhere", "v2");
    test_patch("two.db", "moved/elsewhere", "v1", "", "60");
    EXPECT_THAT(names_in("one.db two.db"), ElementsAre("new", "old"));
    for (const std::string command : {"table", "history", "sprt"}) {
        EXPECT_THAT(league.run("hex-rate " + command + " one.db two.db").out,
                    HasSubstr("clocks (60, none)"));
    }
    EXPECT_THAT(league.run("hex-rate table one.db").out, Not(HasSubstr("clocks")));
}

TEST_F(Programs, AreKnownByWhatIsInTheirFilesWhereverThoseLie) {
    const auto hash_in = [&](const std::string& folder, const std::string& policy,
                             const std::string& value, const std::string& depth) {
        build(folder, "net");
        league.write(folder + "/policy/data", policy);
        league.write(folder + "/value/data", value);
        const std::string home = (league / folder).string();
        const json engine{
            {"name", "a"},
            {"command",
             {"sh", home + "/bot.sh", "1", "--policy=" + home + "/policy/data", "--value",
              home + "/value/", "--log", home + "/out.txt"}},
            {"environment", {{"NET", home + "/net.bin"}, {"FLAGS", "v1/net.bin " + depth}}}};
        league.configure(R"("board": 3, "games": 2)", {engine.dump(), fake("b")});
        league.must_run("rm -f t.db*; hex-tourney run t.json --db t.db");
        const GameRecord game = league.games().at(0);
        return game.origin.programs[game.players[Seat::first] == "a" ? Seat::first : Seat::second];
    };
    const std::string hash = hash_in("here", "x", "y", "3");
    EXPECT_EQ(hash_in("far away/there", "x", "y", "3"), hash);
    EXPECT_NE(hash_in("here", "y", "x", "3"), hash);
    EXPECT_NE(hash_in("here", "x", "y", "4"), hash);
}

TEST_F(Programs, KeepAllTheirGamesUnderAnAliasAndARenamingIsReported) {
    test_patch("two.db", "v3", "v2");
    EXPECT_THAT(names_in("one.db two.db --alias new=patch"),
                ElementsAre(is_build_of("old"), "patch"));
    EXPECT_THAT(league.run("hex-rate table one.db two.db").err,
                HasSubstr(R"(some games of "old" count for "new@)"));
    EXPECT_THAT(league.run("hex-rate sprt one.db two.db --test new").err,
                HasSubstr("name one of them: new@"));
}

TEST_F(Programs, DoNotGetTheGamesThatWereEnteredWhichCountOnce) {
    test_patch("two.db", "v3", "v1");
    league.write("else.sgf", "(;GM[11]SZ[4]PB[new]PW[old]RE[B+];B[d4];W[a1];B[d3];W[resign])");
    league.must_run("hex-tourney enter two.db else.sgf");
    const auto games = objects_in(league.must_run("hex-record convert two.db --to jsonl").out);
    EXPECT_FALSE(games.at(4).contains("first_program") || games.at(4).contains("clocks"));
    EXPECT_FALSE(games.at(4).contains("date")) << "the day of its entry is not the day of the game";
    EXPECT_EQ(rate_json(league, "table two.db else.sgf")["games"], 5);
    EXPECT_EQ(rate_json(league, "table <(hex-record convert two.db --to csv) else.sgf")["games"],
              5);
}

TEST_F(Programs, ThatWereTunedDifferByTheirValues) {
    for (const std::string range : {"1", "4"}) {
        league.configure(R"("format": "tune", "board": 4, "tune": {"games": 8, "parameters": [
                            {"name": "c", "min": 0, "start": 0.1, "max": )" +
                             range + R"(}]}, "games": 2)",
                         {fake("a", "value={c}")});
        league.must_run("hex-tourney run t.json --db tuning-" + range + ".db");
    }
    EXPECT_THAT(names_in("tuning-*.db"),
                ElementsAre("a (start)", StartsWith("a (tuned)@"), StartsWith("a (tuned)@")));
}

TEST_F(Programs, ThatMeetThemselvesStayTwoPlayers) {
    test_patch("two.db", "v3", "v3");
    EXPECT_THAT(names_in("one.db two.db"), SizeIs(4));
}

TEST_F(Programs, BeforeAndAfterAnAcceptedChangeAreApartButTheEventKeepsItsEntrants) {
    build("v2", "retrained");
    test_patch("one.db", "v2", "v1", "--games 8 --accept-changes");
    EXPECT_THAT(names_in("one.db"), ElementsAre(is_build_of("new"), is_build_of("new"), "old"));
    EXPECT_EQ(names_in("<(hex-record convert one.db --to pgn)"), names_in("one.db"));
    EXPECT_THAT(json_from(league, "hex-tourney status one.db")["ratings"]["players"], SizeIs(2));
    const json test = rate_json(league, "sprt <(hex-record convert one.db --to csv)");
    EXPECT_EQ(test["tested"], "new");
    EXPECT_EQ(test["pairs"], 4);
    league.write("club.csv", "first,second,winner\nx,y,x\n");
    EXPECT_EQ(rate_json(league, "sprt one.db club.csv --test new --against old")["pairs"], 4);
    EXPECT_EQ(rate_json(league, "sprt one.db --test " + names_in("one.db")[0])["against"], "old");
}

TEST_F(Programs, TakeTheGamesOfTheirNameOnlyIfNoOtherHasIt) {
    league.write("typed.csv", "first,second,winner\nnew,old,new\n");
    EXPECT_THAT(names_in("typed.csv one.db"), ElementsAre("new", "old"));
    test_patch("two.db", "v3", "v1");
    EXPECT_THAT(names_in("typed.csv one.db two.db"),
                ElementsAre("new", is_build_of("new"), is_build_of("new"), "old"));
}

} // namespace
} // namespace hexarena::test
