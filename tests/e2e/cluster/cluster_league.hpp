#pragma once

#include <cstdlib>

#include "tests/support/harness.hpp"
#include "tests/support/league.hpp"

namespace hexarena::test {

/// A league whose scripts have the functions of prelude.sh, and a real or a mock Slurm.
class ClusterLeague : public League {
public:
    /// `executor` holds its keys other than `kind` and `poll`.
    void set_up(const std::string& settings, const std::string& executor,
                const std::vector<std::string>& engines = {fake("a"), fake("b")}) const {
        configure(fmt::format(R"({}, "executor": {{"kind": "slurm", "poll": {}{}{}}})", settings,
                              poll, executor.empty() ? "" : ", ", executor),
                  engines);
    }

    Ran on_real_slurm(const std::string& script) const {
        write("script.sh", prelude() + script);
        return run(shell_word(source_dir() / "tools/local-slurm.sh") + " run bash script.sh");
    }

    Ran on_mock_slurm(const std::string& script) const {
        if (std::filesystem::create_directories(path() / "mock/tasks")) {
            write("mock/config", "MaxArraySize            = 1001\n");
            for (const char* name : {"sbatch", "squeue", "scancel", "scontrol", "start-task"}) {
                create_symlink(here() / "mock-slurm.sh", path() / "mock" / name);
            }
        }
        return run("export MOCK=$PWD/mock PATH=$PWD/mock:$PATH\n" + prelude() + script);
    }

    /// Each game's players, moves and result, in the order of the schedule.
    std::vector<std::string> summaries() const {
        std::vector<std::string> lines;
        for (const GameRecord& game : games()) {
            lines.push_back(fmt::format("{} - {}: {}; {} by {}", game.players[Seat::first],
                                        game.players[Seat::second], to_string(game.moves),
                                        winner_of(game), name_of(game.result->reason)));
        }
        return lines;
    }

    /// That `count` games are stored, and none was lost to a fault.
    void expect_clean_games(int count) const {
        EXPECT_THAT(summaries(), AllOf(SizeIs(count), Each(EndsWith("by connection"))))
            << read("progress");
    }

    double poll = 0.1;

private:
    static std::filesystem::path here() { return source_dir() / "tests/e2e/cluster"; }
    static std::string prelude() { return "source " + shell_word(here() / "prelude.sh") + '\n'; }
};

} // namespace hexarena::test
