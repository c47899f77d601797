// A network file system that fails for a while. A link to itself stands for a file that gives an
// error, since permissions do not hinder root.

#include "tests/e2e/cluster/cluster_league.hpp"

namespace hexarena::test {
namespace {

/// One task of two games is queued, and its coordinator is running.
constexpr const char* with_a_queued_task = R"sh(
    hide() { mv "$1" hidden; }
    break_file() { hide "$1"; ln -s "${1##*/}" "$1"; }
    cut_short() { hide "$1"; head -c 20 hidden >"$1"; }
    mend() { [[ -d hidden && -L $1 ]] && rm "$1"; mv -T hidden "$1"; }
    await_polls() { polls=$(($(calls_of squeue) + 3)); await '(($(calls_of squeue) >= polls))'; }
    summary() { finish; ls mock/tasks | xargs; grep -c Void progress; }
    touch mock/hold; start_manager; await '[[ -f mock/tasks/1_0 ]]'; rm mock/hold
    spool=$(echo t.db.slurm/*); batch=$(echo "$spool"/*/0.jobs)
)sh";

constexpr const char* nothing_replayed = "exit 0\n1_0\n0\n";

class SharedFolder : public testing::Test {
protected:
    void SetUp() override {
        league_.poll = 0.2;
        league_.set_up(R"("board": 3)", "");
    }

    std::string output_of(const std::string& script) const {
        const Ran ran = league_.on_mock_slurm(with_a_queued_task + script);
        return ran.out;
    }

    /// The task plays while the coordinator is stopped, which then finds `file` spoilt by `fault`.
    void expect_no_replay_after(const std::string& fault, const std::string& file) const {
        EXPECT_EQ(output_of(fmt::format(R"sh(
            kill -STOP $manager; start-task 1_0 n1; file=$(echo "$spool"/{1}); {0} "$file"
            kill -CONT $manager; await_polls; mend "$file"; summary)sh",
                                        fault, file)),
                  nothing_replayed)
            << league_.read("progress");
        league_.expect_clean_games(2);
    }

    ClusterLeague league_;
};

TEST_F(SharedFolder, AnOutcomeThatCannotBeReadIsKept) {
    expect_no_replay_after("break_file", "outcomes/*.0.1.*");
    EXPECT_THAT(league_.read("progress"), HasSubstr("Waiting for the outcome of game 1"));
}

TEST_F(SharedFolder, AnOutcomeThatIsCutShortIsKept) {
    expect_no_replay_after("cut_short", "outcomes/*.0.1.*");
}

TEST_F(SharedFolder, AnOutcomeThatIsNotVisibleYetIsAwaited) {
    expect_no_replay_after("hide", "outcomes/*.0.1.*");
}

TEST_F(SharedFolder, AFolderThatCannotBeListedIsAwaited) {
    expect_no_replay_after("break_file", "outcomes");
}

TEST_F(SharedFolder, AnUnreadOutcomeOutlastsAnInterruptedRun) {
    EXPECT_EQ(output_of(R"sh(
        kill_manager; start-task 1_0 n1; file=$(echo "$spool"/outcomes/*.0.1.*); break_file "$file"
        start_manager; await '(($(games_told) > 0))'; kill $manager; finish
        mend "$file"; start_manager; summary)sh"),
              std::string("exit 143\n") + nothing_replayed);
    league_.expect_clean_games(2);
}

TEST_F(SharedFolder, ARestartAndStatusDoNotTakeAnUnreadableBatchForNone) {
    EXPECT_EQ(output_of(R"sh(
        kill_manager; break_file "$batch"; hex-tourney status t.db | grep -c 'cannot read'
        start_manager; await 'grep -q "cannot read" progress'
        mend "$batch"; start-task 1_0 n1; summary)sh"),
              std::string("1\n") + nothing_replayed);
}

TEST_F(SharedFolder, ATaskWaitsForItsBatchToAppearWhole) {
    EXPECT_EQ(output_of(R"sh(
        hide "$batch"; start-task 1_0 n1 &
        await_polls; head -c 20 hidden >"$batch"
        await '[[ -f ${batch%jobs}log ]] || grep -q Void progress'
        await_polls; mend "$batch"; summary)sh"),
              nothing_replayed);
}

TEST_F(SharedFolder, AWorkerKeepsAnOutcomeUntilItCanBeWritten) {
    EXPECT_EQ(output_of(R"sh(
        hide "$spool/outcomes"; start-task 1_0 n1 &
        await_polls; await_polls; mend "$spool/outcomes"; summary)sh"),
              nothing_replayed);
}

} // namespace
} // namespace hexarena::test
