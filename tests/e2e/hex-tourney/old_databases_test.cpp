// The files in databases/ are what users have stored with schema versions 1 and 5: the released
// tools made them, and the .jsonl and .status files that go with them. They are never made again.

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>

#include "tests/e2e/hex-tourney/checks.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {
namespace {

/// Begins a command that must do without root's right to write anywhere.
const std::string without_privilege = "$( ((EUID)) || echo setpriv --bounding-set=-dac_override) ";

/// Cuts JSON lines down to the keys that those releases wrote.
const std::string released_keys = R"( | sed -E 's/("reason":[^,]*),.*/\1}/')";

void unpack(const Sandbox& box, const std::string& archive) {
    box.must_run(
        "tar --no-same-owner -xzf " +
        shell_word(source_dir() / "tests/e2e/hex-tourney/databases" / (archive + ".tar.gz")));
}

void unpack_version_1(const Sandbox& box) {
    unpack(box, "version-1-formats");
}

int version_of(const std::filesystem::path& path) {
    return SQLite::Database(path, SQLite::OPEN_READWRITE).execAndGet("PRAGMA user_version");
}

void expect_every_reader_to_work(const Sandbox& box, const std::string& database,
                                 const std::string& games) {
    for (const std::string command :
         {"hex-tourney status {}", "hex-tourney games {}", "hex-tourney faults {}",
          "hex-rate table {}", "hex-rate report {} -o -", "hex-record validate {}"}) {
        EXPECT_THAT(box.run(without_privilege + fmt::format(fmt::runtime(command), database)),
                    ExitsWith(0))
            << command;
    }
    EXPECT_EQ(
        box.run(without_privilege + "hex-record convert --to jsonl " + database + released_keys)
            .out,
        box.read(games));
}

} // namespace

class Version1 : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override { unpack_version_1(league); }

    League league;
};

TEST_P(Version1, IsReadWholeAndUnchangedAlsoWhereNothingCanBeWritten) {
    for (const std::string state : {"-finished", "-half"}) {
        const std::string name = GetParam() + state;
        const std::string bytes = league.read(name + ".db");
        league.must_run(
            fmt::format("cp {0}.db t.db; mkdir {0}; cp t.db {0}; chmod -R a-w {0}", name));
        expect_every_reader_to_work(league, "t.db", name + ".jsonl");
        expect_every_reader_to_work(league, name + "/t.db", name + ".jsonl");
        league.must_run("chmod -R u+w " + name);

        const auto released = nlohmann::json::parse(league.read(name + ".status"));
        const auto status = status_of(league);
        EXPECT_EQ(status["games_left"], released["games_left"]);
        EXPECT_EQ(status["complete"], state == "-finished");
        for (const std::string key : {"rank", "points", "wins", "losses", "byes", "reach",
                                      "buchholz", "sonneborn_berger"}) {
            const bool is_ranked_anew = GetParam() == "gauntlet" || GetParam() == "adaptive";
            if (key != "rank" || !is_ranked_anew) {
                EXPECT_EQ(column_of(status, key), column_of(released, key)) << name << ' ' << key;
            }
        }
        EXPECT_TRUE(league.read("t.db") == bytes);
        EXPECT_EQ(league.run("ls t.db*").out, "t.db\n");
    }
}

TEST_P(Version1, ResumesToTheGamesThatTheReleasedToolsPlayed) {
    for (const std::string state : {"-finished", "-half"}) {
        league.must_run(fmt::format("cp {}{}.db t.db", GetParam(), state));
        ASSERT_THAT(league.run(fmt::format("hex-tourney run {}.json --db t.db", GetParam())),
                    ExitsWith(0));
        EXPECT_EQ(league.run("hex-record convert t.db --to jsonl" + released_keys).out,
                  league.read(GetParam() + "-finished.jsonl"));
        EXPECT_EQ(version_of(league / "t.db"), 9);
    }
}

INSTANTIATE_TEST_SUITE_P(OfEveryFormat, Version1,
                         testing::Values("round-robin", "gauntlet", "swiss", "knockout", "sprt",
                                         "adaptive"));

class Version5 : public testing::Test {
protected:
    void SetUp() override { unpack(league, "version-5"); }

    League league;
};

TEST_F(Version5, IsReadWholeAndShowsNoSecret) {
    expect_every_reader_to_work(league, "league.db", "league.jsonl");
    EXPECT_EQ(count_of(league.must_run("hex-rate report league.db -o -").out, "-secret"), 0);
    const std::string shown =
        league
            .must_run("hex-rate report league.db --show-commands -o -; hex-tourney status "
                      "league.db; hex-tourney status league.db --format json")
            .out;
    EXPECT_GT(count_of(shown, "command-secret"), 0);
    EXPECT_EQ(count_of(shown, "first-secret") + count_of(shown, "second-secret"), 0);
}

TEST_F(Version5, ResumesWithoutAFlagAndForgetsItsEnvironmentValues) {
    ASSERT_THAT(league.run("hex-tourney run league.json --games 6"), ExitsWith(0));
    EXPECT_THAT(league.must_run("hex-record convert league.db --to jsonl" + released_keys).out,
                testing::StartsWith(league.read("league.jsonl")));
    const std::string bytes = league.read("league.db");
    EXPECT_EQ(count_of(bytes, "first-secret") + count_of(bytes, "second-secret"), 0);
    league.write("net.bin", "other weights");
    EXPECT_THAT(league.run("hex-tourney run league.json --games 8"), ExitsWith(2));
}

TEST_F(Version5, OfAClassResumesWithoutAFlag) {
    if (const auto reason = reason_to_skip_bubblewrap()) {
        GTEST_SKIP() << *reason;
    }
    EXPECT_THAT(league.run("hex-tourney run class.json --games 4"), ExitsWith(0));
    EXPECT_THAT(league.games("class.db"),
                testing::AllOf(testing::SizeIs(4), Each(EndsBy(Reason::connection))));
}

TEST_F(Version5, OfAnSprtIsFoundAgainByItsCommand) {
    EXPECT_THAT(league
                    .run("hex-tourney run --engine 'new=./engine.sh seed={seed} --net net.bin' "
                         "--engine 'old=./engine.sh seed={seed}' --board 4 --sprt 0,400")
                    .err,
                HasSubstr("67 games stored in sprt-a0694911.db"));
}

TEST(OldDatabase, KeepsItsRulingsAndWithdrawals) {
    const League league;
    const std::string stored =
        shell_word(source_dir() / "tests/e2e/hex-tourney/databases/version-1");
    EXPECT_THAT(
        league.run(fmt::format(
            "cp {0}.db t.db && hex-record convert t.db --to jsonl {1} | diff - {0}.jsonl >&2",
            stored, released_keys)),
        ExitsWith(0));
    EXPECT_THAT(league.run("hex-tourney withdraw t.db c --undo"), ExitsWith(0));
    const auto status = status_of(league);
    EXPECT_EQ(status["games_left"], 1);
    EXPECT_EQ(status["events"].size(), 5U);
    EXPECT_THAT(league.run("hex-tourney faults t.db 4").out, HasSubstr("exited with status 3"));
}

TEST(OldDatabase, AMigrationThatIsKilledAtAnyWriteLeavesOneVersionOrTheOther) {
    const League league;
    unpack_version_1(league);
    std::set<int> versions;
    for (int write = 1; true; ++write) {
        const Ran ran = league.run(fmt::format(
            "cp swiss-half.db t.db; strace -o /dev/null -e trace=pwrite64 "
            "-e inject=pwrite64:signal=KILL:when={} hex-tourney withdraw t.db a; exit $?",
            write));
        if (ran.status != 137) {
            EXPECT_THAT(ran.err, HasSubstr("Withdrew a"));
            break;
        }
        EXPECT_EQ(league.run("hex-record convert t.db --to jsonl" + released_keys).out,
                  league.read("swiss-half.jsonl"));
        versions.insert(version_of(league / "t.db"));
        ASSERT_THAT(league.run("hex-tourney withdraw t.db a"), ExitsWith(0)) << write;
    }
    EXPECT_THAT(versions, testing::ElementsAre(1, 9));
}

TEST(OldDatabase, OneThatAKilledRunLeftIsReadUnchangedWithOrWithoutItsCompanions) {
    const League league;
    unpack_version_1(league);
    league.must_run(R"(mkdir open all no-shm alone; cp killed.db* open; cp killed.db* all
        cp killed.db killed.db-wal no-shm; cp killed.db* alone)");
    version_of(league / "alone/killed.db"); // SQLite folds the log in, and stays in WAL mode.
    league.must_run("chmod -R a-w all no-shm alone; md5sum */killed.db */*-wal >sums");
    for (const std::string folder : {"open", "all", "no-shm", "alone"}) {
        SCOPED_TRACE(folder);
        expect_every_reader_to_work(league, folder + "/killed.db", "killed.jsonl");
        const Ran ran = league.run(without_privilege + "hex-record validate " + folder);
        EXPECT_THAT(ran.out + ran.err,
                    testing::AllOf(HasSubstr("10 games"), Not(HasSubstr("skipped"))));
    }
    EXPECT_THAT(league.run("md5sum --check sums; status=$?; chmod -R u+w .; exit $status"),
                ExitsWith(0));
    ASSERT_THAT(league.run("hex-tourney run swiss.json --db killed.db"), ExitsWith(0));
    EXPECT_EQ(league.run("hex-record convert killed.db --to jsonl" + released_keys).out,
              league.read("swiss-finished.jsonl"));
}

TEST(OldDatabase, OneThatNeedsRecoveryWhereNothingCanBeWrittenSaysWhatToDo) {
    const League league;
    unpack_version_1(league);
    league.run(R"(mkdir shut; cp swiss-half.db shut/t.db
        strace -o /dev/null -e trace=unlink -e inject=unlink:signal=KILL hex-tourney withdraw shut/t.db a
        chmod -R a-w shut)");
    const Ran ran = league.run(without_privilege + "hex-tourney status shut/t.db");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err, HasSubstr("to a folder that you can write"));
    EXPECT_THAT(league.run("chmod -R u+w shut; cp shut/t.db* .; hex-tourney status t.db"),
                ExitsWith(0));
}

} // namespace hexarena::test
