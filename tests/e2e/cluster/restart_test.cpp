#include "tests/e2e/cluster/cluster_league.hpp"

namespace hexarena::test {
namespace {

/// Leaves two queued tasks of two games each, and no coordinator.
void abandon_two_tasks(const ClusterLeague& league) {
    league.set_up(R"("board": 3, "games": 4)", R"("games_per_batch": 2)");
    const Ran ran = league.on_mock_slurm("touch mock/hold; start_manager; await '[[ -f "
                                         "mock/tasks/1_1 ]]'; kill_manager; rm mock/hold");
    ASSERT_EQ(ran.status, 0) << ran.err;
}

TEST(Restart, AdoptsTasksThoughKilledBeforeSbatchAnswered) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 4)", R"("games_per_batch": 2)");
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold
        echo '[[ $* == *test-only* ]] || { touch "$MOCK/heard"; sleep 60; }' >mock/sbatch.after
        start_manager; await '[[ -f mock/heard ]]'; kill_manager; rm mock/sbatch.after
        start_manager; await 'grep -q "Found 2 tasks" progress'
        start-task 1_0 n1; start-task 1_1 n2
        finish; ls mock/tasks | xargs)sh");
    EXPECT_EQ(ran.out, "exit 0\n1_0 1_1\n") << ran.err;
    league.expect_clean_games(4);
}

TEST(Restart, FindsTasksOnTheirClusterFromAShellThatNamesNone) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", "");
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold; SLURM_CLUSTERS=far start_manager; await '[[ -f mock/tasks-far/1_0 ]]'
        kill_manager; rm mock/hold
        hex-tourney status t.db | grep -c '^queued'
        start_manager; await 'grep -q -e "stays on the cluster far" -e "^Game" progress'
        SLURM_CLUSTERS=far start-task 1_0 n1; finish; ls mock/tasks*/*)sh");
    EXPECT_EQ(ran.out, "1\nexit 0\nmock/tasks-far/1_0\n") << ran.err;
    league.expect_clean_games(2);
}

TEST(Restart, ATuningAdoptsItsTasksWithTheValuesThatTheyWereGiven) {
    const ClusterLeague league;
    league.set_up(R"("board": 4, "format": "tune", "tune": {"games": 48, "parameters": [
                      {"name": "c", "min": 0, "max": 1, "start": 0.1}]})",
                  R"("games_per_batch": 8)", {fake("a", "unused={c}")});
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold; start_manager; await '[[ -f mock/tasks/1_1 ]]'
        start-task 1_1 n1; await '[[ -f mock/tasks/2_0 ]]'; kill_manager
        start_manager; await 'grep -q "tasks of the last run" progress'
        finish_held; calls_of scancel)sh");
    EXPECT_EQ(ran.out, "exit 0\n0\n") << ran.err;
    EXPECT_EQ(league.games().size(), 48U + 20);
    EXPECT_THAT(league.read("results"), HasSubstr("in a separate match of 10 pairs"));
}

TEST(DuringARun, AWithdrawalAndAPauseReachACluster) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", R"("games_per_batch": 2)", {fake("a"), fake("b"), fake("c")});
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold; start_manager; await '[[ -f mock/tasks/1_2 ]]'
        hex-tourney pause t.db 2>&1; hex-tourney withdraw t.db c
        rm mock/hold; hex-tourney resume t.db; finish)sh");
    EXPECT_EQ(ran.out, "Paused: running games finish, and no others start.\nexit 0\n") << ran.err;
    league.expect_clean_games(2);
}

TEST(Restart, StoresWhatWasPlayedMeanwhileAndResubmitsWhatWasLost) {
    const ClusterLeague league;
    abandon_two_tasks(league);
    EXPECT_THAT(
        league.on_mock_slurm("start-task 1_0 n1; hex-tourney status t.db --format json").out,
        HasSubstr(R"("cluster":{"queued":{"tasks":1,"games":2},"running":{"tasks":0,"games":0},)"
                  R"("ended":{"tasks":0,"games":0},"unknown":{"tasks":0,"games":0},)"
                  R"("finished":{"games":2,"not_stored":2},"tasks":[{"id":"1_1",)"));
    EXPECT_EQ(
        league.on_mock_slurm("rm mock/tasks/*; play; ls mock/tasks; grep -c Void progress").out,
        "exit 0\n2_0\n0\n");
    league.expect_clean_games(4);
}

TEST(Restart, DropsTheTasksAndOutcomesOfJobsThatHaveChanged) {
    const ClusterLeague league;
    abandon_two_tasks(league);
    league.set_up(R"("board": 3, "games": 4, "move_timeout": 99)", "");
    const Ran ran = league.on_mock_slurm("start-task 1_0 stale; play; cat mock/scancel.calls\n"
                                         "hex-tourney status t.db | grep -c stale");
    EXPECT_EQ(ran.out, "exit 0\n1_1\n0\n");
    league.expect_clean_games(4);
}

TEST(Restart, TakesNothingFromAnotherDatabaseOfTheSameName) {
    const ClusterLeague league;
    abandon_two_tasks(league);
    const Ran ran = league.on_mock_slurm(
        "start-task 1_0 stale; rm t.db; play; hex-tourney status t.db | grep -c stale");
    EXPECT_EQ(ran.out, "exit 0\n0\n");
    league.expect_clean_games(4);
}

TEST(Restart, SubmitsNothingWhileTheQueueIsUnknown) {
    const ClusterLeague league;
    abandon_two_tasks(league);
    EXPECT_EQ(league
                  .on_mock_slurm("echo exit 1 >mock/squeue.before; play; ls mock/tasks | xargs\n"
                                 "find t.db.slurm -name '*.jobs' | wc -l")
                  .out,
              "exit 1\n1_0 1_1\n2\n");
}

TEST(Restart, IgnoresRepeatsAndReplaysDamagedAndForgedOutcomes) {
    const ClusterLeague league;
    abandon_two_tasks(league);
    const Ran ran = league.on_mock_slurm(R"sh(
        start-task 1_0 n1; start-task 1_1 n2
        cd t.db.slurm/*/outcomes
        truncate -s 20 *.0.1.*
        sed -i 's/"winner":"first"/"winner":"x"/; s/"winner":"second"/"winner":"first"/
                s/"winner":"x"/"winner":"second"/' *.0.2.*
        name=$(echo *.1.3.*); cp "$name" "${name/.1.3./.7.3.}"
        touch stray .hexarena-draft
        cd - >/dev/null
        play; games_told; ls -d t.db*)sh");
    EXPECT_EQ(ran.out, "exit 0\n4\nt.db\n") << ran.err;
    EXPECT_THAT(league.read("progress"), HasSubstr("was rejected"));
    league.expect_clean_games(4);
}

TEST(Restart, LeavesTheWriteAheadLogOfAKilledLocalRun) {
    const ClusterLeague league;
    const std::vector<std::string> engines{fake("a", "sleep=0.02"), fake("b")};
    league.configure(R"("board": 3, "games": 1000)", engines);
    // Bytes 18 and 19 of the header are 2 for a write-ahead log, and 1 for a rollback journal.
    const std::string mode = "od -An -tu1 -j18 -N2 t.db | xargs\n";
    const Ran local =
        league.on_mock_slurm("start_manager; await '(($(games_told) > 0))'; kill_manager\n" + mode);
    if (local.out != "2 2\n") {
        GTEST_SKIP() << "the temporary folder is not on a local disk";
    }
    league.set_up(R"("board": 3, "games": 1000)", R"("max_tasks": 1)", engines);
    const Ran remote =
        league.on_mock_slurm("touch mock/hold; start_manager; await '[[ -f mock/tasks/1_0 ]]'\n" +
                             mode + "ls -d t.db* | xargs; kill $manager; finish");
    EXPECT_EQ(remote.out, "1 1\nt.db t.db-run t.db.slurm\nexit 143\n");
    EXPECT_FALSE(league.games().empty());
}

} // namespace
} // namespace hexarena::test
