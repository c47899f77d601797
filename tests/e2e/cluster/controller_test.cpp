// A controller that is down, busy or slow for a while.

#include "tests/e2e/cluster/cluster_league.hpp"

namespace hexarena::test {

TEST(Controller, AnOutageAtTheTestSubmissionAndAtTheFirstIsWaitedOut) {
    for (const std::string message :
         {"Unable to contact slurm controller (connect failure)",
          "Slurm backup controller in standby mode", "QOSMaxSubmitJobPerUserLimit"}) {
        const ClusterLeague league;
        league.set_up(R"("board": 3)", "");
        EXPECT_EQ(league.on_mock_slurm("fail_times 3 sbatch.before '" + message + "'; play").out,
                  "exit 0\n");
        EXPECT_THAT(league.read("progress"), HasSubstr(message));
        league.expect_clean_games(2);
    }
}

TEST(Controller, AnOutageThatLastsEndsTheRunWithSlurmsMessage) {
    ClusterLeague league;
    league.poll = 0.01;
    league.set_up(R"("board": 3)", "");
    EXPECT_EQ(league.on_mock_slurm("fail_times 99 sbatch.before 'Socket timed out'; play").out,
              "exit 1\n");
    EXPECT_THAT(league.read("progress"), EndsWith("Socket timed out\n"));
}

TEST(Controller, AMisspeltClusterIsRefusedAtOnce) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", "");
    const Ran ran = league.on_mock_slurm(R"sh(
        fail_times 99 sbatch.before "'x' can't be reached now, or it is an invalid entry"
        play; calls_of sbatch)sh");
    EXPECT_EQ(ran.out, "exit 2\n1\n");
}

TEST(Controller, AnArrayIsKeptIfSbatchTimedOutAndSqueueIsDownToo) {
    const ClusterLeague league;
    league.set_up(R"("board": 3, "games": 4)", R"("games_per_batch": 2)");
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold
        fail_times 1 sbatch.after 'Socket timed out'; fail_times 2 squeue.before 'Socket timed out'
        start_manager; await '(($(calls_of squeue) >= 4))'
        finish_held; ls mock/tasks | xargs)sh");
    EXPECT_EQ(ran.out, "exit 0\n1_0 1_1\n") << ran.err;
    league.expect_clean_games(4);
}

TEST(Controller, AnArrayThatAppearsLateIsKeptAndOneThatAppearsTooLateIsCancelled) {
    for (const auto& [blind_looks, states] :
         {std::pair(1, "CANCELLED"), std::pair(2, "CANCELLED CANCELLED")}) {
        const ClusterLeague league;
        league.set_up(R"("board": 3)", "");
        const Ran ran = league.on_mock_slurm(fmt::format(R"sh(
            touch mock/hold; fail_times 1 sbatch.after 'Socket timed out'
            fail_times {} squeue.before ''; sed -i 's/exit 1/exit 0/' mock/squeue.before
            start_manager; await '(($(calls_of squeue) >= 5))'
            kill $manager; wait; cut -d'|' -f4 mock/tasks/* | xargs)sh",
                                                         blind_looks));
        EXPECT_EQ(trim(ran.out), states) << ran.err;
    }
}

TEST(Controller, ARestartWaitsForTheQueueAndSubmitsNothingTwice) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", "");
    const Ran ran = league.on_mock_slurm(R"sh(
        touch mock/hold; start_manager; await '[[ -f mock/tasks/1_0 ]]'; kill_manager
        fail_times 3 squeue.before 'Unable to contact slurm controller (connect failure)'
        start_manager; await 'grep -q -e "Found 1 task" -e error progress'
        start-task 1_0 n1; finish; ls mock/tasks)sh");
    EXPECT_EQ(ran.out, "exit 0\n1_0\n") << ran.err;
    league.expect_clean_games(2);
}

TEST(Controller, ACancellationIsTriedAgainDuringARunAndAtItsEnd) {
    const ClusterLeague league;
    league.set_up(R"("board": 3)", R"("games_per_batch": 2)", {fake("a"), fake("b"), fake("c")});
    const Ran ran = league.on_mock_slurm(R"sh(
        cancelled() { grep -l CANCELLED mock/tasks/* | wc -l; }
        touch mock/hold; start_manager; await '[[ -f mock/tasks/1_2 ]]'
        fail_times 2 scancel.before 'Socket timed out'
        hex-tourney withdraw t.db c >/dev/null; await '(($(cancelled) == 2))'
        fail_times 2 scancel.before 'Socket timed out'
        kill $manager; finish; cancelled)sh");
    EXPECT_EQ(ran.out, "exit 143\n3\n") << ran.err;
}

} // namespace hexarena::test
