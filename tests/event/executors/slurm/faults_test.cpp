#include "lib/event/executors/slurm/outcome_collector.hpp"
#include "lib/event/executors/slurm/worker.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

TEST(SlurmError, AnUnreachableOrBusyControllerIsPassing) {
    for (const char* text :
         {"Unable to contact slurm controller (receive failure)",
          "Socket timed out on send/recv operation", "Communication connection failure",
          "Connection refused", "Connection reset by peer", "Connection timed out reading",
          "Transport endpoint is not connected", "Slurm backup controller in standby mode",
          "Controller is in standby mode, try a different controller",
          "Rate limit exceeded, please retry later", "Unable to create job record, try again",
          "MaxJobCount limit reached", "Requested nodes are busy",
          "Resource temporarily unavailable", "Job can not be altered now, try again later",
          "I/O error writing script/environment to file", "Protocol authentication error"}) {
        EXPECT_TRUE(SlurmError(text).is_passing()) << text;
    }
}

TEST(QueueEntry, IsStuckOnlyForAReasonThatWaitingCannotMend) {
    const auto is_stuck = [](const char* reason) {
        return QueueEntry{.state = "PENDING", .reason = reason}.is_stuck();
    };
    for (const char* reason :
         {"QOSMinCpuNotSatisfied", "QOSMinGRES", "QOSMinMemory", "QOSMaxCpuPerNode",
          "AssocMaxMemPerNode", "MaxMemPerLimit", "ReservationDeleted"}) {
        EXPECT_TRUE(is_stuck(reason)) << reason;
    }
    for (const char* reason : {"Priority", "Resources", "QOSMaxJobsPerUserLimit", "Reservation"}) {
        EXPECT_FALSE(is_stuck(reason)) << reason;
    }
}

TEST(SlurmError, AWrongRequestIsNotPassing) {
    for (const char* text :
         {"Invalid partition name specified", "Invalid qos specification",
          "Invalid account or account/partition combination specified",
          "Requested node configuration is not available", "Access/permission denied",
          "Requested time limit is invalid (missing or exceeds some limit)"}) {
        EXPECT_FALSE(SlurmError(text).is_passing()) << text;
    }
}

using enum AvoidedNodes::Verdict;

TEST(AvoidedNodes, ExcusesOnlyTasksSubmittedBeforeTheNodeWasKnownToBeBad) {
    AvoidedNodes nodes;
    EXPECT_EQ(nodes.note_failure("n1", "a", 1, 3), now_avoided);
    EXPECT_EQ(nodes.note_failure("n1", "a", 2, 4), excused);
    EXPECT_EQ(nodes.note_failure("n1", "a", 3, 4), counts);
}

TEST(AvoidedNodes, ClearsANodeOnceTheEngineHasPlayedThere) {
    AvoidedNodes nodes;
    nodes.note_failure("n1", "a", 1, 2);
    nodes.note_failure("n2", "a", 1, 2);
    nodes.note_game("n1", {{"b", "c"}});
    EXPECT_EQ(nodes.avoided(), "n1,n2");
    nodes.note_game("n1", {{"b", "a"}});
    EXPECT_EQ(nodes.avoided(), "n2");
}

TEST(MemoryKills, ReadsEitherVersionOfControlGroups) {
    for (const auto& [groups, counter] :
         {std::pair("0::/slurm/job_1\n", "slurm/job_1/memory.events"),
          std::pair("5:cpu:/x\n4:memory:/slurm/job_1\n0::/\n",
                    "memory/slurm/job_1/memory.oom_control")}) {
        const test::Sandbox root;
        const std::string file = std::string("sys/fs/cgroup/") + counter;
        root.write("proc/self/cgroup", groups);
        root.write(file, "oom_kill_disable 0\noom_kill 2\n");
        MemoryKills kills(root.path());
        EXPECT_FALSE(kills.happened());
        root.write(file, "oom_kill_disable 0\noom_kill 3\n");
        EXPECT_TRUE(kills.happened());
        EXPECT_FALSE(kills.happened());
    }
}

// What follows when the wait for a file is over. tests/e2e/cluster has the waiting itself.

class CollectorWithoutWaits : public testing::Test {
protected:
    void SetUp() override {
        spool_.prepare();
        assignments_.add({.game = 1});
        assignments_.assign(task_, "1_0", {1});
        spool_.publish({task_, 1, assignments_.game(1).fingerprint},
                       {.game = 1, .played = PlayedGame()});
    }

    /// Puts a link to itself, which cannot be read, in the place of `path`.
    void break_file(const std::filesystem::path& path) const {
        rename(path, folder_ / "hidden");
        create_symlink(path.filename(), path);
    }

    test::Sandbox folder_;
    Spool spool_{folder_.path()};
    TaskId task_{Spool::array_name(1), 0};
    SlurmSettings settings_;
    TaskAssignments assignments_;
    AvoidedNodes nodes_;
    Submitter submitter_{settings_, spool_, assignments_, nodes_};
    Executor::Warn warn_ = [](const std::string&) {};
    OutcomeCollector collector_{spool_, assignments_, nodes_, submitter_, warn_};
};

TEST_F(CollectorWithoutWaits, AnUnreadableOutcomeIsVoidOnceAndIsStillTakenLater) {
    const std::filesystem::path file = *std::filesystem::directory_iterator(folder_ / "outcomes");
    break_file(file);
    collector_.scan();
    collector_.clear_away();
    collector_.scan();
    EXPECT_THAT(collector_.take(),
                ElementsAre(testing::Field(&GameOutcome::void_cause, HasSubstr("cannot read"))));
    ASSERT_TRUE(is_symlink(file));

    rename(folder_ / "hidden", file);
    collector_.scan();
    const std::vector<GameOutcome> outcomes = collector_.take();
    ASSERT_EQ(outcomes.size(), 1U);
    EXPECT_TRUE(outcomes[0].played);
}

TEST_F(CollectorWithoutWaits, TakesTheOutcomeOfAJobThatHadOtherLimits) {
    GameJob job = {.game = 1};
    for (Entrant& entrant : job.entrants.values) {
        entrant.engine.launch.arguments = {"engine"};
    }
    const std::string earlier = JobWriter().line(job);
    job.entrants[Seat::first].engine.launch.confinement.sandbox = true;
    TaskAssignments assignments;
    assignments.expect(job);
    const OutcomeLabel label{task_, 1, job_fingerprint(earlier)};
    EXPECT_EQ(assignments.find(label), nullptr);
    assignments.expect_earlier(earlier);
    EXPECT_NE(assignments.find(label), nullptr);
}

TEST_F(CollectorWithoutWaits, TakesTheOutcomeOfAJobOfTheFirstVersion) {
    assignments_.expect_left({.game = 1});
    std::string line = assignments_.game(1).line;
    line.replace(line.find(R"("version":2)"), 11, R"("version":1)");
    EXPECT_NE(assignments_.find({task_, 1, job_fingerprint(line)}), nullptr);
}

TEST_F(CollectorWithoutWaits, AFolderThatCannotBeListedIsAnError) {
    break_file(folder_ / "outcomes");
    EXPECT_THROW(collector_.scan(), Error);
}

TEST_F(CollectorWithoutWaits, AnUnreadableLogDoesNotMeanThatTheTaskNeverStarted) {
    spool_.write_batch(task_, "\n");
    break_file(folder_.write(task_.array + "/0.log", ""));
    collector_.write_off(task_, "FAILED", 1);
    EXPECT_EQ(collector_.take().at(0).void_cause, "task 1_0 failed");
}

} // namespace
} // namespace hexarena
