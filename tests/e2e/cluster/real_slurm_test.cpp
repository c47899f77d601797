#include "tests/e2e/cluster/cluster_league.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {
namespace {

class RealSlurm : public testing::Test {
protected:
    void SetUp() override {
        league_.poll = 0.5;
        const Ran trial = league_.on_real_slurm("true");
        constexpr int cannot_start = 77;
        if (trial.status == cannot_start && std::getenv("HEXARENA_REQUIRE_SLURM") == nullptr) {
            GTEST_SKIP() << trial.err;
        }
        ASSERT_EQ(trial.status, 0) << trial.err;
    }

    /// An engine that hangs at its third start on n2, which with `restart` is in the second game.
    std::string engine_script() const {
        return fmt::format(R"sh(cd {}
            [ "$SLURMD_NODENAME" = n2 ] && echo >>starts && [ $(wc -l <starts) = 3 ] && sleep 90
            exec fake-engine "$@")sh",
                           shell_word(league_.path()));
    }

    /// Kills n2 while that engine hangs, and checks that each of `games` is stored once.
    void play_through_a_dead_node(int games) const {
        // Slurm is told of the death, which it would take some twenty seconds to notice.
        const Ran ran = league_.on_real_slurm(R"sh(
            touch starts; start_manager; await '(($(wc -l <starts) >= 3))'
            kill_node n2; scontrol update nodename=n2 state=down reason=killed
            finish; games_told; grep -o '^Game [0-9]*:' progress | sort | uniq -d)sh");
        const std::string progress = league_.read("progress");
        EXPECT_EQ(ran.out, fmt::format("exit 0\n{}\n", games)) << ran.err << progress;
        EXPECT_THAT(progress, ContainsRegex("Void attempt .* on n2: task [0-9_]+ lost its node"));
        league_.expect_clean_games(games);
    }

    ClusterLeague league_;
};

TEST_F(RealSlurm, PlaysEachGameOnceThroughACancelledTaskADeadNodeAndAKilledCoordinator) {
    const std::vector<std::string> engines{fake("a", "sleep=0.02"), fake("b", "sleep=0.02"),
                                           fake("c", "sleep=0.02")};
    const std::string settings = R"("board": 5, "games": 20, "restart": true)";
    league_.set_up(settings, R"("games_per_batch": 6, "max_tasks": 8)", engines);
    const Ran ran = league_.on_real_slurm(R"sh(
        task_on() { squeue --noheader --states=running --nodelist="$1" --format=%i; }
        start_manager
        await '(($(games_told) >= 2))'
        hex-tourney status t.db >status
        # Again if need be, since a task may just have published its last game.
        await 'scancel "$(task_on n1)" && sleep 2 && grep -q "was cancelled" progress'

        kill_manager
        start_manager
        await 'grep -q "of the last run" progress'

        # The node dies with a task that it has just begun.
        old=$(task_on n2)
        await '[[ -n $(task_on n2) && $(task_on n2) != "$old" ]]'
        kill_node n2
        finish
        hex-tourney status t.db --format json >status.json
        await '[[ -z $(squeue --noheader --states=pending,running) ]]'
        ls)sh");
    const std::string progress = league_.read("progress");
    ASSERT_THAT(ran.out, HasSubstr("exit 0")) << ran.err << progress;
    EXPECT_THAT(ran.out, Not(HasSubstr("t.db.slurm")));
    EXPECT_THAT(progress, ContainsRegex("Void attempt .* on n1: task [0-9_]+ was cancelled"));
    EXPECT_THAT(progress, ContainsRegex("Void attempt .* on n2: task [0-9_]+ lost its node"));
    EXPECT_THAT(league_.read("status"), ContainsRegex("queued +[1-7] +[1-9]"));
    EXPECT_THAT(league_.read("status"), ContainsRegex("finished +[1-9]"));
    EXPECT_THAT(league_.read("status.json"), ContainsRegex(R"("name":"n1","games".*"name":"n2")"));
    league_.expect_clean_games(60);

    ClusterLeague local;
    local.configure(settings, {fake("a"), fake("b"), fake("c")});
    ASSERT_EQ(local.play().status, 0);
    EXPECT_EQ(league_.summaries(), local.summaries());
}

TEST_F(RealSlurm, AClassLosesNoGameWithANode) {
    const std::string settings = R"("board": 4, "games": 4, "restart": true, "sandbox": false)";
    const std::vector<std::string> entry{
        R"({"for_each": "class/*", "folder": "{path}", "command": "sh run.sh seed={seed}"})"};
    const ClusterLeague local;
    for (const std::string name : {"ada", "bo", "cy"}) {
        league_.write("class/" + name + "/run.sh", engine_script());
        local.write("class/" + name + "/run.sh", engine_script());
    }
    league_.set_up(settings, R"("games_per_batch": 6)", entry);
    play_through_a_dead_node(12);

    local.configure(settings, entry);
    ASSERT_EQ(local.play().status, 0);
    EXPECT_EQ(league_.summaries(), local.summaries());
}

TEST_F(RealSlurm, ATuningLosesNoGameWithANode) {
    league_.write("run.sh", engine_script());
    league_.set_up(
        R"("board": 4, "games": 2, "restart": true, "format": "tune", "tune": {"games": 16,
                      "parameters": [{"name": "c", "min": 0, "max": 1, "start": 0.1}]})",
        R"("games_per_batch": 8)", {entry("a", "sh run.sh seed={seed} unused={c}")});
    play_through_a_dead_node(16 + 2);
}

TEST_F(RealSlurm, GivesTheGamesOfALocalRunFromAFolderWithAnAwkwardName) {
    const std::vector<std::string> engines{
        entry("it's $(touch injected)", "hex-engine --level mcts --playouts 50 --seed {seed}"),
        entry("b", "hex-engine --level greedy --seed {seed}"), fake("c"), fake("d")};
    const std::string settings = R"("format": "swiss", "board": 5, "games": 4, "restart": true)";
    league_.set_up(settings, R"("folder": "a b'\"$(touch injected);%j\\\n#SBATCH -p x",
                                "partition": "main", "time_limit": "10", "memory": "1M",
                                "sbatch_args": ["--comment", "it's $HOME"])",
                   engines);
    const Ran ran = league_.on_real_slurm("play; find . -name injected -o -name '*.jobs'");
    ASSERT_EQ(ran.out, "exit 0\n") << ran.err << league_.read("progress");

    ClusterLeague local;
    local.configure(settings, engines);
    ASSERT_EQ(local.play().status, 0);
    EXPECT_EQ(local.summaries().size(), 16);
    EXPECT_EQ(league_.summaries(), local.summaries());
}

TEST_F(RealSlurm, AVerdictOrAnInterruptCancelsWhatIsOutstanding) {
    league_.set_up(R"("format": "sprt", "sprt": {"elo0": 0, "elo1": 100}, "board": 5)",
                   R"("games_per_batch": 20, "max_tasks": 10)",
                   {entry("new", "hex-engine --level greedy"), fake("old", "sleep=0.01")});
    const Ran ran = league_.on_real_slurm(R"sh(
        count() { squeue --noheader --array --states="$1" | wc -l; }
        start_manager
        await '(($(games_told) >= 1))'
        kill -INT $manager
        finish
        echo "left $(count pending,running)"
        before=$(count cancelled)
        play
        echo "left $(count pending,running), more cancelled $(($(count cancelled) > before))")sh");
    EXPECT_EQ(ran.out, "exit 130\nleft 0\nexit 0\nleft 0, more cancelled 1\n") << ran.err;
    EXPECT_THAT(league_.read("results"), HasSubstr("H1"));
    EXPECT_THAT(league_.summaries(), Each(EndsWith("by connection")));
}

TEST_F(RealSlurm, AvoidsANodeWhereAnEngineCannotStart) {
    league_.write("picky.sh", "[ \"$SLURMD_NODENAME\" = n1 ] && exit 1\nexec fake-engine\n");
    league_.set_up(R"("board": 3, "games": 24)", R"("games_per_batch": 12)",
                   {entry("picky", "sh picky.sh"), fake("b")});
    const Ran ran = league_.on_real_slurm("play; grep -c '^Void' progress");
    EXPECT_EQ(ran.out, "exit 0\n1\n") << ran.err << league_.read("progress");
    EXPECT_THAT(league_.read("progress"), HasSubstr("avoid the node n1, where \"picky\""));
    league_.expect_clean_games(24);
}

TEST_F(RealSlurm, PlaysAClassInTheSandbox) {
    if (const auto obstacle = reason_to_skip_bubblewrap()) {
        GTEST_SKIP() << *obstacle;
    }
    const std::string fakes = shell_word(source_dir() / "tests/e2e/protocols/fakes");
    league_.must_run("for name in ada bo hog; do mkdir -p class/$name; cp " + fakes +
                     "/{strategy,manchester_tcp}.py class/$name; done");
    league_.write("class/hog/strategy.py",
                  league_.read("class/hog/strategy.py") +
                      "\ndef choose(*_):\n    kept = b'x' * 200_000_000\n    while True: pass\n");
    league_.set_up(R"("board": 5, "sandbox": true, "pause": true, "ram_mb": 100,
                      "keep_stderr": true)",
                   "", {R"({"for_each": "class/*", "folder": "{path}", "protocol": "manchester-tcp",
                        "build": "cp manchester_tcp.py agent.py",
                        "command": ["sh", "-c", "ls .. >&2; exec python3 agent.py"]})"});
    const Ran ran = league_.on_real_slurm("play; hex-tourney handouts t.db -o out");
    ASSERT_EQ(ran.out, "exit 0\n") << ran.err << league_.read("progress");
    EXPECT_THAT(league_.read("out/hog/summary.txt"), HasSubstr(R"("ram_mb" is 100)"));
    EXPECT_THAT(league_.read("out/ada/summary.txt"), ContainsRegex("Peak MB +[1-9]"));
    EXPECT_THAT(league_.read("out/ada/stderr-of-game-1.txt"), StartsWith("ada\nthinking"));
}

TEST_F(RealSlurm, ShowsSlurmsOwnRefusal) {
    league_.set_up(R"("board": 3)", R"("partition": "nowhere")");
    EXPECT_EQ(league_.on_real_slurm("play").out, "exit 2\n");
    EXPECT_THAT(league_.read("progress"), HasSubstr("invalid partition specified: nowhere"));
    EXPECT_FALSE(exists(league_ / "t.db"));

    league_.set_up(R"("board": 3)", R"("memory": "1000T")");
    EXPECT_EQ(league_.on_real_slurm("play").out, "exit 1\n");
    EXPECT_THAT(league_.read("progress"), HasSubstr("node configuration is not available"));
    EXPECT_FALSE(exists(league_ / "t.db.slurm"));
}

TEST_F(RealSlurm, PlaysTheExample) {
    std::filesystem::copy(source_dir() / "examples/cluster.json", league_ / "t.json");
    EXPECT_EQ(league_.on_real_slurm("play").out, "exit 0\n") << league_.read("progress");
    league_.expect_clean_games(60);
}

} // namespace
} // namespace hexarena::test
