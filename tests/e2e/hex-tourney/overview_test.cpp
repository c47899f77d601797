#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

TEST(Overview, ListsEachDatabaseAndAnUnreadableOneHidesNoOther) {
    const std::string resigner = fake("weak", "resigns=bw");
    const League league(R"("name": "=Spring", "board": 3)", {resigner, fake("strong")});
    league.must_run(League::command);
    league.configure(R"("board": 5, "format": "sprt", "sprt": {"elo1": 200})",
                     {fake("new"), resigner});
    league.must_run("hex-tourney run t.json --db test.db");
    league.configure(R"("board": 3, "on_failure": "wait")",
                     {fake("a"), resigner, entry("broken", "false")});
    league.run("hex-tourney run t.json --db open.db");
    league.write("junk.db", "This is no database, whatever its name says.\n");

    const std::string command = "hex-tourney status t.db junk.db test.db absent.db open.db";
    const json list = json_from(league, command, 1);
    ASSERT_EQ(list.size(), 5U);
    EXPECT_THAT(list[0]["date"].get<std::string>(), MatchesRegex("2[0-9-]{9} [0-9:]{8}"));
    json first = list[0];
    first.erase("date");
    EXPECT_EQ(first, json::parse(R"({"file": "t.db", "name": "=Spring", "format": "round-robin",
        "board": "3x3", "players": ["weak", "strong"], "games": 2, "state": "finished",
        "verdict": null, "leaders": ["strong"], "result": "Champion: strong", "error": null})"));
    EXPECT_EQ(list[1]["state"], "unreadable");
    EXPECT_EQ(list[2]["verdict"], "H1");
    EXPECT_EQ(list[3]["state"], "unreadable");
    EXPECT_EQ(list[4]["state"], "stopped");
    EXPECT_EQ(list[4]["result"], "Leader: a");
    EXPECT_FALSE(exists(league / "absent.db"));

    const Ran text = league.run(command);
    EXPECT_EQ(count_of(text.out, "\n"), 6);
    EXPECT_THAT(text.out, ContainsRegex("test.db .*new, weak .*H1 accepted: new leads weak"));
    EXPECT_THAT(text.err, AllOf(HasSubstr("junk.db"), HasSubstr("absent.db")));
    EXPECT_THAT(league.run(command + " --format csv").out, HasSubstr("\nt.db,'=Spring,"));
    EXPECT_EQ(count_of(league.run(command + " --format markdown").out, "\n"), 7);
    EXPECT_EQ(json_from(league, "hex-tourney status t.db --list"), json::array({list[0]}));
}

} // namespace
} // namespace hexarena::test
