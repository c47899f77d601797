#include <map>

#include "tests/e2e/cluster/cluster_league.hpp"

namespace hexarena::test {

TEST(Submission, PassesEverySettingToSbatch) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 4)",
                  R"("partition": "p", "account": "acc", "time_limit": "1-12", "cpus": 4,
                     "memory": "8G", "gpus": "a100:2", "games_at_once": 2,
                     "sbatch_args": ["--qos=high", "-x", "n[7-9]"])");
    EXPECT_EQ(league.on_mock_slurm("play").out, "exit 0\n");
    EXPECT_THAT(league.read("mock/sbatch.calls"),
                HasSubstr("--partition=p --account=acc --time=1-12 --cpus-per-task=4 --mem=8G "
                          "--gres=gpu:a100:2 --qos=high --no-requeue --exclude=n[7-9] --job-name"));
    league.expect_clean_games(4);
}

TEST(Submission, SlotsAndLimitsOnInstancesCountWithinATask) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 4, "max_instances": 1)",
                  R"("games_at_once": 2, "games_per_batch": 12, "try_engines": false)",
                  {fake("a", "sleep=0.01 mark=a"), fake("b", "mark=slot{slot}"), fake("c")});
    EXPECT_EQ(league.on_mock_slurm("play").out, "exit 0\n");
    league.expect_clean_games(12);
    EXPECT_EQ(count_of(league.read("a"), "\n"), 1);
    EXPECT_THAT(league.run("ls slot*").out, MatchesRegex("(slot[01]\n)+"));
}

TEST(Submission, RefusesBadSettingsBeforeStartingAnything) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", R"("partion": "p")", {fake("a", "mark=started"), fake("b")});
    EXPECT_EQ(league.on_mock_slurm("play").out, "exit 2\n");
    league.set_up(R"("board": 3)", R"("folder": "t.json/x")",
                  {fake("a", "mark=started"), fake("b")});
    EXPECT_EQ(league.on_mock_slurm("play").out, "exit 2\n");
    league.set_up(R"("board": 3)", "", {fake("a", "mark=started"), fake("b")});
    EXPECT_EQ(league
                  .on_mock_slurm("rm mock/s*; ln -s $(type -P timeout) mock; "
                                 "PATH=$MOCK:$(dirname $(type -P hex-tourney)) play")
                  .out,
              "exit 2\n");
    EXPECT_THAT(league.read("progress"),
                AllOf(HasSubstr("did you mean \"partition\""), HasSubstr("not a folder that you"),
                      HasSubstr("needs Slurm's sbatch")));
    EXPECT_FALSE(exists(league / "started") || exists(league / "t.db"));
}

TEST(Submission, DoesNotTryEnginesHereIfTheyNeedAGpu) {
    const ClusterLeague league;
    league.write("gpu.sh", "[ -n \"$SLURMD_NODENAME\" ] && exec fake-engine\n");
    league.set_up(R"("board": 3)", "", {entry("a", "sh gpu.sh"), fake("b")});
    EXPECT_EQ(league.on_mock_slurm("play").out, "exit 2\n");
    league.set_up(R"("board": 3)", R"("gpus": 1)", {entry("a", "sh gpu.sh"), fake("b")});
    EXPECT_EQ(league.on_mock_slurm("play").out, "exit 0\n");
}

TEST(Submission, KeepsWithinTheArrayLimitAndMaxTasks) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 40)", R"("games_per_batch": 2, "max_tasks": 7)");
    const Ran ran = league.on_mock_slurm(R"sh(
        printf 'MaxArraySize = 100\nSchedulerParameters = a,max_array_tasks=3,b\n' >mock/config
        touch mock/hold
        start_manager
        await '(($(calls_of squeue) >= 3))'
        grep -o -e '--array=[^ ]*' mock/sbatch.calls | xargs
        kill $manager; finish; grep -l CANCELLED mock/tasks/* | wc -l)sh");
    EXPECT_EQ(ran.out, "--array=0-2 --array=0-2 --array=0-0\nexit 143\n7\n");
}

TEST(Submission, DoesWithoutArraysWhereTheyAreSwitchedOff) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 6)", R"("games_per_batch": 2)");
    EXPECT_EQ(league
                  .on_mock_slurm("echo 'MaxArraySize = 0' >mock/config\n"
                                 "SLURM_ARRAY_TASK_ID=9 play; ls mock/tasks | xargs")
                  .out,
              "exit 0\n1 2 3\n");
    league.expect_clean_games(6);
}

TEST(Submission, FollowsAndCancelsTasksOnTheClusterThatTheEnvironmentNames) {
    for (const auto& [variables, folder] : std::map<std::string, std::string>{
             {"SBATCH_CLUSTERS=far", "tasks-far"},
             {"SBATCH_CLUSTERS=near SLURM_CLUSTERS=far,near", "tasks-far"},
             {"SLURM_CLUSTERS=all", "tasks"}}) {
        const ClusterLeague league;
        league.set_up(R"("board": 3)", "");
        const Ran ran = league.on_mock_slurm("touch mock/hold; export " + variables + R"sh(
            start_manager; await 'grep -qs Void progress || (($(calls_of squeue) >= 3))'
            kill $manager; finish; grep -c Void progress; grep -l CANCELLED mock/tasks*/*)sh");
        EXPECT_EQ(ran.out, "exit 143\n0\nmock/" + folder + "/1_0\n") << variables;
    }
}

TEST(Submission, WorksWithSigchldIgnoredAndSignalsBlockedOnBothSides) {
    const ClusterLeague league;
    league.write("worker",
                 "#!/bin/sh\nexec env --ignore-signal=CHLD --block-signal hex-tourney \"$@\"\n");
    league.set_up(R"("board": 3)", R"("worker": "worker")");
    const Ran ran = league.on_mock_slurm("chmod +x worker; timeout -s KILL 60 ./worker run t.json");
    EXPECT_EQ(ran.status, 0) << ran.err;
    league.expect_clean_games(2);
}

TEST(Submission, PollsOnlyAsOftenAsItIsTold) {
    ClusterLeague league;
    league.poll = 600;
    league.set_up(R"("board": 3, "games": 8)", R"("games_per_batch": 2, "max_tasks": 2)");
    EXPECT_EQ(league.on_mock_slurm("play; wc -l <mock/squeue.calls").out, "exit 0\n1\n");
}

TEST(Submission, SubmitsNothingTwiceWhenSbatchLosesTheAnswer) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 4)", R"("games_per_batch": 2)");
    league.write("lose", "[[ $* == *test-only* ]] || { echo 'Socket timed out' >&2; exit 1; }");
    EXPECT_EQ(league.on_mock_slurm("mv lose mock/sbatch.after; play; ls mock/tasks | xargs").out,
              "exit 0\n1_0 1_1\n");
    league.expect_clean_games(4);
}

TEST(Submission, FitsUnderALimitOnTheUsersJobs) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 12)", R"("games_per_batch": 2)");
    league.write("limit", R"sh(
        [[ $* =~ --array=0-([0-9]+) ]] || return 0
        live=$(cat "$MOCK"/tasks/* 2>/dev/null | grep -c -e PENDING -e RUNNING)
        ((live + BASH_REMATCH[1] < 2)) || { echo QOSMaxSubmitJobPerUserLimit >&2; exit 1; })sh");
    EXPECT_EQ(league.on_mock_slurm("mv limit mock/sbatch.before; play").out, "exit 0\n");
    league.expect_clean_games(12);
}

TEST(Submission, SitsOutAControllerThatIsDownAndWarnsOfATaskThatCannotStart) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", "");
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold
        echo 'echo "Unable to contact slurm controller" >&2; exit 1' >mock/squeue.before
        start_manager
        await 'grep -q "Unable to contact" progress'
        hex-tourney status t.db
        sed -i s/Priority/PartitionTimeLimit/ mock/tasks/1_0
        rm mock/squeue.before
        await 'grep -q "may never start.*PartitionTimeLimit" progress'
        start-task 1_0 n1
        finish; grep -c Void progress)sh");
    EXPECT_THAT(ran.out, AllOf(ContainsRegex("unknown +1 +2"), HasSubstr("The queue is unknown"),
                               EndsWith("exit 0\n0\n")));
}

TEST(Submission, PlaysEveryFormat) {
    for (const std::string format :
         {R"("gauntlet")", R"("knockout")", R"("adaptive", "adaptive": {"budget": 24})"}) {
        const ClusterLeague league;
        league.set_up(R"("board": 3, "format": )" + format, R"("max_tasks": 4)",
                      {fake("a"), fake("b"), fake("c"), fake("d")});
        EXPECT_EQ(league.on_mock_slurm("play").out, "exit 0\n") << league.read("progress");
        EXPECT_GE(league.games().size(), 6);
    }
}

} // namespace hexarena::test
