// What users and other programs do to a database, and to a run's processes, while it plays.

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

class LongRun : public testing::Test {
protected:
    /// Runs `action` once twenty games have been announced, and waits for the run to end.
    Ran interfere(const std::string& action) const {
        return league.play_while("await '(($(grep -c ^Game progress) >= 20))'\n" + action +
                                 "\nawait '[[ ! -d /proc/$manager ]]'; wait $manager");
    }

    /// Holds the engines, and waits until a plain copy of the database has the games that had been
    /// announced. Their number is left in the file `earlier`.
    const std::string await_checkpoint = R"sh(grep -c ^Game progress > earlier; touch held
        await 'rm -f probe.db*; cp t.db probe.db
            (($(hex-tourney games probe.db --format csv | wc -l) > $(<earlier)))'
        )sh";

    std::size_t games_announced() const { return count_of(league.read("progress"), "\nGame "); }

    League league{R"("board": 4, "games": 20000)",
                  {fake("a", "sleep=0.001 hold=1"), fake("b", "sleep=0.001")}};
};

class LostDatabase : public LongRun, public testing::WithParamInterface<std::string> {};

TEST_P(LostDatabase, StopsTheRunWhichSavesEveryGameWhereItSays) {
    league.write("other.txt", "another file");
    EXPECT_THAT(interfere(GetParam()), ExitsWith(1));
    EXPECT_THAT(league.read("progress"), HasSubstr("Every game is saved in t-rescued.db"));
    EXPECT_GE(league.games("t-rescued.db").size(), games_announced());
    EXPECT_THAT(league.run("hex-tourney run t.json --db t-rescued.db --games 2"), ExitsWith(0));
}

INSTANTIATE_TEST_SUITE_P(By, LostDatabase,
                         testing::Values("rm t.db", "rm -r t.db*", "mv t.db moved.db",
                                         "mv other.txt t.db", "cp t.db copy; mv copy t.db"));

TEST_F(LongRun, SavesItsGamesAsRecordsIfItsDatabaseIsOverwrittenInPlace) {
    EXPECT_THAT(interfere("sleep 1.5; echo oops > t.db"), ExitsWith(1));
    EXPECT_THAT(league.read("progress"), HasSubstr("is saved in t-rescued."));
    EXPECT_GE(std::stoul(league.must_run("hex-record convert t-rescued.* --to jsonl | wc -l").out),
              games_announced());
}

TEST_F(LongRun, LeavesItsGamesInADatabaseThatIsRenamedJustBeforeAKill) {
    interfere(await_checkpoint + "mv t.db moved.db; kill -9 $manager");
    EXPECT_GE(league.games("moved.db").size(), std::stoul(league.read("earlier")));
}

TEST_F(LongRun, CanBeCopiedAsAPlainFileWhileItPlaysAndAfterAKill) {
    interfere(await_checkpoint + "cp t.db during.db; kill -9 $manager");
    league.must_run("cp t.db after.db");
    for (const char* copy : {"during.db", "after.db"}) {
        EXPECT_GE(league.games(copy).size(), std::stoul(league.read("earlier"))) << copy;
    }
}

TEST(PlainCopy, HoldsTheLastGameThoughNoOtherFollowsIt) {
    const League league(R"("board": 3, "format": "gauntlet", "concurrency": 1, "games": 1)",
                        {fake("a"), fake("b"), fake("slow", "sleep=600")});
    league.play_while(R"sh(await 'grep -q ^Game progress'
        await 'rm -f copy.db*; cp t.db copy.db; hex-tourney games copy.db | grep -q connection'
        kill -9 $manager)sh");
    EXPECT_EQ(league.games("copy.db").size(), 1U);
}

TEST(Guard, LeavesNoneOfAnEnginesProcessesWhenItIsKilled) {
    const League league(R"("board": 3, "games": 1)",
                        {fake("a", "child=1 mark=marks sleep=60 log=log"), fake("b")});
    league.play_while(R"sh(await 'grep -qs genmove log'
        engine=$(tail -3 marks | head -1); tail -3 marks > doomed
        kill -9 $(ps -o ppid= $engine)
        await '! ps -o state= $(< doomed) | grep -qv Z'; touch ended
        kill -9 $manager)sh");
    EXPECT_TRUE(exists(league / "ended"));
}

TEST(Run, WaitsForAnOrganisersCommandThatHoldsTheDatabase) {
    const League league(R"("board": 3)", {fake("a"), fake("b")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    const Ran ran = league.run(fmt::format(R"(
        strace -o trace -e trace=fsync,fdatasync -e inject=fsync,fdatasync:delay_enter=500000 \
            hex-tourney overrule t.db 1 --winner b --reason x &
        until [[ -s trace ]]; do sleep 0.01; done
        {} --games 4 && wait $!)",
                                           League::command));
    EXPECT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(league.games().size(), 4U);
}

TEST(Run, PlaysOnAMountThatShowsAFixedOwner) {
    const League league(R"("board": 3)", {fake("a"), fake("b")});
    EXPECT_THAT(league.run(on_odd_machine() + League::command), ExitsWith(0));
}

} // namespace hexarena::test
