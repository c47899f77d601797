#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "lib/base/core/random.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

/// The numbers in lines that begin "Game N:".
std::vector<int> announced_in(const std::string& progress) {
    std::vector<int> numbers;
    for (const std::string_view line : split(progress, '\n')) {
        if (line.starts_with("Game ") && line.find(':') != line.npos) {
            numbers.push_back(parse_number<int>(line.substr(5, line.find(':') - 5)).value());
        }
    }
    return numbers;
}

class Killed : public testing::TestWithParam<std::string> {};

TEST_P(Killed, AtRandomMomentsItStillPlaysEveryGameExactlyOnce) {
    const std::string settings = R"("board": 4, "restart": true, "concurrency": 2, )" + GetParam();
    std::vector<std::string> engines;
    for (const std::string name : {"a", "b", "c", "d", "e"}) {
        engines.push_back(fake(name, "sleep=0.003 swaps=swap mark=pids"));
    }
    const League unbroken(settings, engines);
    const Ran whole = unbroken.play();
    ASSERT_THAT(whole, ExitsWith(0));

    const League league(settings, engines);
    Random random(1);
    std::multiset<int> announced;
    int kills = -1;
    for (int status = 137; status == 137; ++kills) {
        // The moments follow this machine's speed, and grow in case it has slowed since.
        const double moment = whole.seconds * random.unit() * (0.1 + 0.01 * kills);
        status =
            league
                .play_while(fmt::format("sleep {:.4f}; kill -KILL $manager; wait $manager", moment))
                .status;
        ASSERT_THAT(status, AnyOf(0, 137)) << league.read("progress");
        for (const int game : announced_in(league.read("progress"))) {
            announced.insert(game);
            ASSERT_EQ(announced.count(game), 1U)
                << "game " << game << " was announced, lost and played again";
        }
    }
    EXPECT_GE(kills, 3);
    EXPECT_EQ(essence_of(league.games()), essence_of(unbroken.games()));
    EXPECT_EQ(league.survivors("pids"), 0);
    EXPECT_EQ(league.run("ls t.db*").out, "t.db\n");
}

INSTANTIATE_TEST_SUITE_P(Manager, Killed,
                         testing::Values(R"("games": 6)",
                                         R"("format": "swiss", "games": 6, "rounds": 4)"));

TEST(League, GrowsByTheMissingGamesOnly) {
    const League league(R"("board": 4)", {fake("a"), fake("b")});
    league.play();
    const std::vector<GameRecord> before = league.games();
    EXPECT_THAT(announced_in(league.play().err), IsEmpty());
    league.configure(R"("board": 4, "games": 4, "name": "Renamed")",
                     {fake("new"), fake("b"), fake("a")});
    EXPECT_EQ(announced_in(league.play().err).size(), 10U);
    const std::vector<GameRecord> after = league.games();
    EXPECT_EQ(std::vector(after.begin(), after.begin() + 2), before);
    EXPECT_EQ(status_of(league)["ratings"]["games"], 12);
}

TEST(League, AChangeIsRefusedWithTheWayForwardAndRecordedIfAccepted) {
    const std::string engine = entry("a", "env X=1 sh -o nounset engine.sh");
    const std::map<std::string, std::function<void(const League&)>> changes{
        {"binary", [](const League& it) { it.write("engine.sh", "exec fake-engine seed=2"); }},
        {"command",
         [&](const League& it) { it.configure(R"("board": 4)", {engine, fake("b", "sleep=0")}); }},
        {"board: was 4x4, is 5x5",
         [&](const League& it) { it.configure(R"("board": 5)", {engine, fake("b")}); }},
        {"time: was none, is 90",
         [&](const League& it) { it.configure(R"("board": 4, "time": 90)", {engine, fake("b")}); }},
        {"openings", [&](const League& it) {
             it.configure(R"("board": 4, "openings": ["a1"])", {engine, fake("b")});
         }}};
    for (const auto& [words, change] : changes) {
        const League league(R"("board": 4)", {engine, fake("b")});
        league.write("engine.sh", "exec fake-engine");
        league.play();
        change(league);
        const Ran refused = league.play("--games 4");
        EXPECT_THAT(refused, ExitsWith(2));
        EXPECT_THAT(refused.err, AllOf(HasSubstr(words), HasSubstr("--accept-changes")));
        EXPECT_EQ(league.games().size(), 2U);
        EXPECT_THAT(league.play("--games 4 --accept-changes"), ExitsWith(0));
        EXPECT_THAT(status_of(league)["events"][0]["text"].get<std::string>(), HasSubstr(words));
        EXPECT_THAT(league.run("hex-record validate t.db"), ExitsWith(0));
        EXPECT_THAT(league.play("--games 4"), ExitsWith(0));
    }
}

TEST(League, HasOneManagerAndAnyNumberOfReaders) {
    const League league(R"("board": 4, "games": 100000)", {fake("a", "sleep=0.002"), fake("b")});
    const Ran ran = league.play_while(R"(await 'grep -q ^Game progress'; ln t.db alias.db
        hex-tourney run t.json --db alias.db; echo $?
        hex-tourney status t.db >/dev/null && hex-rate table t.db >/dev/null && hex-record validate t.db >/dev/null; echo $?
        kill -TERM $manager; wait $manager)");
    EXPECT_EQ(ran.out, "2\n0\n") << ran.err;
    EXPECT_THAT(ran.err, HasSubstr("is in use by another hex-tourney"));
}

TEST(League, WaitingForAnOutsideReaderIsAnnouncedAndCanBeInterrupted) {
    const League league(R"("board": 3)", {fake("a"), fake("b")});
    league.play();
    league.configure(R"("board": 3, "games": 4)", {fake("a"), fake("b")});
    SQLite::Database reader(league / "t.db");
    SQLite::Statement cursor(reader, "SELECT * FROM games");
    cursor.executeStep();
    EXPECT_THAT(
        league.play_while("await 'grep -q Waiting progress'; kill -INT $manager; wait $manager"),
        ExitsWith(1));
    EXPECT_THAT(league.read("progress"), HasSubstr("database is locked"));
}

TEST(League, AForeignOrNewerDatabaseIsRefusedUntouched) {
    const std::map<std::string, std::function<void(const League&)>> cases{
        {"is not a Hexarena database; it",
         [](const League& it) { it.write("t.db", "my notes\n"); }},
        {"is not a Hexarena database",
         [](const League& it) {
             SQLite::Database(it / "t.db", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
                 .exec("CREATE TABLE games (x)");
         }},
        {"newer Hexarena", [](const League& it) {
             it.play();
             SQLite::Database(it / "t.db", SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 99");
         }}};
    for (const auto& [words, make] : cases) {
        const League league(R"("board": 3)", {fake("a"), fake("b")});
        make(league);
        const std::string bytes = league.read("t.db");
        for (const std::string command : {League::command, "hex-tourney status t.db"}) {
            const Ran ran = league.run(command);
            EXPECT_THAT(ran, ExitsWith(2));
            EXPECT_THAT(ran.err, HasSubstr(words));
        }
        EXPECT_TRUE(league.read("t.db") == bytes);
        EXPECT_EQ(league.run("ls t.db*").out, "t.db\n");
    }
}

TEST(League, ADamagedDatabaseEndsInOneMessage) {
    const League league(R"("board": 3)", {fake("a"), fake("b")});
    league.play();
    league.run("truncate -s 9000 t.db");
    for (const std::string command :
         {League::command, "hex-tourney status t.db", "hex-rate table t.db"}) {
        const Ran ran = league.run(command);
        EXPECT_THAT(ran, ExitsWith(1));
        EXPECT_EQ(count_of(ran.err, "is damaged"), 1) << ran.err;
    }
}

TEST(League, AFullDiskStopsTheRunCleanlyAndLosesNoAnnouncedGame) {
    const League league(R"("board": 7, "games": 1500)", {fake("a", "mark=pids"), fake("b")});
    const Ran full = league.run(
        fmt::format("set -o pipefail; (ulimit -f 400; {}) 2>&1 | cat >&2", League::command));
    EXPECT_THAT(full, ExitsWith(1));
    EXPECT_THAT(full.err, HasSubstr("Make room on the disk"));
    EXPECT_THAT(announced_in(full.err), SizeIs(league.games().size()));
    EXPECT_EQ(league.survivors("pids"), 0);
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 1500U);
}

// The files that an engine reads are part of what it is. Those that it writes are not.

TEST(Identity, AnSprtOfAChangedNetworkIsANewTest) {
    const League league;
    const std::string test = "hex-tourney run --engine 'new=sh engine --net net.bin' --engine "
                             "'old=fake-engine seed={seed}' --board 3 --sprt 0,200 --quiet";
    league.write("engine", R"sh(exec fake-engine $(cat "$2"))sh");
    league.write("net.bin", "resigns=bw");
    EXPECT_THAT(league.run(test).out, HasSubstr("H0"));
    league.write("net.bin", "seed=5");
    EXPECT_THAT(league.run(test).err, HasSubstr(" 0 games stored"));
    EXPECT_THAT(league.run(test).err, Not(HasSubstr(" 0 games stored")));
}

TEST(Identity, CoversFilesHoweverTheyAreNamed) {
    for (const std::string& engine :
         {fake("a", "--net nets/a.bin"), fake("a", "--net=nets/a.bin"), fake("a", "--nets nets"),
          fake("a", "", R"("setup": ["param_value 0.7 nets/a.bin"])"),
          fake("a", "", R"("environment": {"NET": "nets/a.bin"})")}) {
        const League league(R"("board": 3)", {engine, fake("b")});
        league.write("nets/a.bin", "1");
        ASSERT_THAT(league.play(), ExitsWith(0));
        league.write("nets/a.bin", "1");
        EXPECT_THAT(league.play("--games 4"), ExitsWith(0)) << engine;
        league.write("nets/a.bin", "2");
        const Ran ran = league.play("--games 6");
        EXPECT_THAT(ran, ExitsWith(2)) << engine;
        EXPECT_THAT(ran.err, ContainsRegex("--replay-changed.*--accept-changes"));
    }
}

TEST(Identity, LeavesOutWhatTheEngineWrites) {
    for (const bool existed : {true, false}) {
        const League league(R"("board": 3)", {fake("a", "log=a.log"), fake("b")});
        if (existed) {
            league.write("a.log", "earlier\n");
        }
        for (const char* games : {"--games 2", "--games 4", "--games 6"}) {
            EXPECT_THAT(league.play(games), ExitsWith(0)) << existed << games;
        }
    }
}

TEST(Identity, ReplayChangedPlaysOnlyTheChangedEnginesGamesAgain) {
    const League league(R"("board": 5)", {entry("a", "sh a.sh net.bin"), fake("b"), fake("c")});
    league.write("a.sh", R"sh(exec $(cat "$1"))sh");
    league.write("net.bin", "fake-engine resigns=bw");
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.write("net.bin", "hex-engine --playouts 300");
    const Ran ran = league.play("--replay-changed");
    EXPECT_THAT(ran.err, HasSubstr("2 games stored in t.db, 4 to play"));
    EXPECT_EQ(league.games().size(), 6U);
    EXPECT_THAT(champions_of(league), ElementsAre("a"));
    EXPECT_THAT(league.play(), ExitsWith(0));
}

TEST(Identity, AFileThatChangesDuringARunStopsItsEngine) {
    const League league(R"("board": 4, "games": 20000)",
                        {fake("a", "sleep=0.001 --net net.bin"), fake("b")});
    league.write("net.bin", "1");
    const Ran ran = league.play_while(R"(await '(($(grep -c ^Game progress) >= 20))'
        echo 2 > new.bin; mv new.bin net.bin; await '[[ ! -d /proc/$manager ]]'; wait $manager)");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(league.read("progress"), HasSubstr("net.bin has changed"));
}

} // namespace
} // namespace hexarena::test
