// What follows when the wait for a file is over. tests/e2e/cluster has the waiting itself.

#include <gmock/gmock.h>

#include "lib/event/executors/slurm/outcome_collector.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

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
                testing::ElementsAre(
                    testing::Field(&GameOutcome::void_cause, testing::HasSubstr("cannot read"))));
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
    const std::string earlier = to_json_line(job);
    job.entrants[Seat::first].engine.launch.confinement.sandbox = true;
    TaskAssignments assignments;
    assignments.expect(job);
    const OutcomeLabel label{task_, 1, job_fingerprint(earlier)};
    EXPECT_EQ(assignments.find(label), nullptr);
    assignments.expect_earlier(earlier);
    EXPECT_NE(assignments.find(label), nullptr);
}

TEST_F(CollectorWithoutWaits, TakesTheOutcomeOfAJobOfTheFirstVersion) {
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
