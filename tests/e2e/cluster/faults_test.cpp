#include "tests/e2e/cluster/cluster_league.hpp"

namespace hexarena::test {
namespace {

/// Runs `blow` while `$engine` thinks in the first game of the task whose worker is `$worker`.
/// Later games go quickly.
void expect_no_loss_from(const std::string& blow, const std::string& cause) {
    const ClusterLeague league;
    league.write("slow.sh", "mkdir once && exec fake-engine sleep=60 mark=engine log=log\n"
                            "exec fake-engine\n");
    league.set_up(R"("board": 3, "move_timeout": 30)", R"("try_engines": false)",
                  {entry("a", "sh slow.sh"), fake("b")});
    const Ran ran = league.on_mock_slurm("start_manager; await 'grep -qs genmove log'\n"
                                         "engine=$(<engine) worker=$(<mock/1_0.pid)\n" +
                                         blow + "\nfinish");
    EXPECT_EQ(ran.out, "exit 0\n") << ran.err;
    EXPECT_THAT(league.read("progress"), ContainsRegex("Void attempt 1 .* on n1: .*" + cause));
    league.expect_clean_games(2);
}

TEST(TaskFaults, AnEngineSignalledBeforeItsWorkerDoesNotLose) {
    expect_no_loss_from("kill $engine; sleep 0.5; kill $worker", "task 1_0 failed");
}

TEST(TaskFaults, AnEngineKilledBeforeItsWorkerDoesNotLose) {
    expect_no_loss_from("kill -KILL $engine; sleep 0.5; kill -KILL $worker", "task 1_0 failed");
}

TEST(TaskFaults, AnEngineThatOutlivesItsWorkerDoesNotLose) {
    expect_no_loss_from("kill -KILL $worker; await '! grep -qs . /proc/$engine/cmdline'",
                        "task 1_0 failed");
}

TEST(TaskFaults, AnEngineThatFailsInASuspendedTaskDoesNotLose) {
    expect_no_loss_from("kill -STOP $worker; kill $engine; kill -CONT $worker", "was suspended");
}

TEST(TaskFaults, AnEngineThatFailsByItselfLosesOnItsHost) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "move_timeout": 1)", "", {fake("a", "fault=hang"), fake("b")});
    const Ran ran = league.on_mock_slurm("play; hex-tourney status t.db");
    EXPECT_THAT(ran.out, ContainsRegex("^exit 0\n.*\nn1 +2 +2\n"));
    EXPECT_THAT(league.summaries(), Each(EndsWith("b by time")));
}

TEST(TaskFaults, ATimedOutTaskVoidsOnlyTheGameThatItWasPlaying) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 10)", R"("games_per_batch": 10)",
                  {fake("a", "sleep=0.1"), fake("b")});
    const Ran ran = league.on_mock_slurm(R"sh(
        echo 'sed s/FAILED/TIMEOUT/ "$MOCK"/tasks/*; exit' >mock/squeue.before
        start_manager; await '(($(games_told) > 0))'; kill "$(<mock/1_0.pid)"
        finish; grep Void progress)sh");
    EXPECT_THAT(
        ran.out,
        MatchesRegex("exit 0\nVoid attempt [^\n]* on n1: task 1_0 reached its time limit\n"));
    league.expect_clean_games(10);
}

TEST(TaskFaults, AWorkerThatCannotRunIsTriedABoundedNumberOfTimes) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "max_attempts": 3)", R"("worker": "/no/such/hex-tourney")");
    EXPECT_EQ(league.on_mock_slurm("play; ls mock/tasks | xargs").out, "exit 1\n1_0 2_0 3_0\n");
    EXPECT_THAT(league.read("progress"),
                ContainsRegex("on n1: task 1_0 failed: .*/no/such/hex-tourney"));
    EXPECT_THAT(league.read("progress"), HasSubstr("left unplayed after 3 void attempts"));
}

TEST(TaskFaults, AnEngineThatIsMissingOrDifferentIsReportedWithTheNode) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 4)", R"("games_per_batch": 2)",
                  {entry("a", "./engine"), fake("b")});
    const Ran ran = league.on_mock_slurm(R"sh(
        printf '#!/bin/sh\nexec fake-engine\n' >engine; chmod +x engine; touch mock/hold
        start_manager; await '[[ -f mock/tasks/1_1 ]]'
        mv engine right; start-task 1_0 bare
        echo '#!/bin/sh' >engine; start-task 1_1 stale
        await 'grep -q "node stale" progress'
        mv right engine; finish_held)sh");
    EXPECT_EQ(ran.out, "exit 0\n") << ran.err;
    EXPECT_THAT(league.read("progress"), HasSubstr("on bare: a is missing"));
    EXPECT_THAT(league.read("progress"), HasSubstr("on stale: a is different"));
    EXPECT_THAT(league.read("mock/sbatch.calls"), HasSubstr("--exclude=bare,stale"));
    league.expect_clean_games(4);
}

TEST(TaskFaults, AnEngineThatStartsNowhereEndsTheRun) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 12, "max_attempts": 2)",
                  R"("try_engines": false, "games_per_batch": 12)",
                  {fake("a", "fault=stillborn"), fake("b")});
    league.write("full", "[[ $* != *exclude* ]] || exit 1");
    EXPECT_EQ(league.on_mock_slurm("mv full mock/sbatch.before; play").out, "exit 1\n");
    EXPECT_THAT(league.read("progress"), HasSubstr("no node is avoided any longer"));
    EXPECT_THAT(league.read("progress"), HasSubstr("\"a\" is suspended"));
    EXPECT_TRUE(league.games().empty());
}

TEST(TaskFaults, TheWorkerRefusesWhatIsNoBatch) {
    const Sandbox sandbox;
    sandbox.write("hexarena-0000001-0/0.jobs", "{\"version\": 99}\n");
    EXPECT_EQ(sandbox.run("hex-tourney worker t.json").status, 2);
    const Ran ran = sandbox.run("hex-tourney worker hexarena-0000001-0/0.jobs");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr("its version is 99"));
}

} // namespace
} // namespace hexarena::test
