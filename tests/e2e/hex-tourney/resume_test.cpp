#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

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

} // namespace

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
        ASSERT_THAT(status, testing::AnyOf(0, 137)) << league.read("progress");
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
    EXPECT_THAT(announced_in(league.play().err), testing::IsEmpty());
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
        EXPECT_THAT(refused.err, testing::AllOf(HasSubstr(words), HasSubstr("--accept-changes")));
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
    EXPECT_THAT(announced_in(full.err), testing::SizeIs(league.games().size()));
    EXPECT_EQ(league.survivors("pids"), 0);
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 1500U);
}

} // namespace hexarena::test
