// How fast one coordinator accepts outcomes from the shared folder, against the floor of reading
// and removing the same files in turn. Slurm is a stand-in that takes every task and runs none; the
// outcomes are random 11x11 games. TMPDIR chooses the file system.

#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "lib/base/os/file.hpp"
#include "lib/event/executors/job_json.hpp"
#include "lib/event/executors/slurm/shared_folder.hpp"
#include "tests/support/random_game.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

namespace fs = std::filesystem;

constexpr int games = 10'000;
constexpr const char* run_command = "PATH=$PWD:$PATH hex-tourney run t.json --db t.db";

/// Runs the coordinator until it has written every batch, and kills it there.
double write_batches(const Sandbox& sandbox) {
    sandbox.write("t.json", fmt::format(R"({{"games": {}, "openings": "none", "engines": [
        {{"name": "a", "command": "hex-engine"}}, {{"name": "b", "command": "hex-engine"}}],
        "executor": {{"kind": "slurm", "games_per_batch": 100, "max_tasks": {}}}}})",
                                        games, games / 100));
    sandbox.write("sbatch", "#!/bin/sh\ncase $* in *--array*) echo >submitted; sleep 60; esac\n");
    return sandbox
        .must_run(fmt::format("for name in squeue scancel scontrol; do\n"
                              "echo '#!/bin/sh' >$name; done; chmod +x s*\n"
                              "mkfifo submitted; {} &\n"
                              "read -r <submitted; kill -KILL $!; wait; true",
                              run_command))
        .seconds;
}

void publish_outcomes(const Spool& spool, const TaskId& task) {
    Random random(task.index);
    for (const std::string& line : spool.read_batch(task)) {
        const GameJob job = parse_job(line);
        const Game game = random_game(job.terms.rules, random);
        PlayedGame played{.moves = game.moves(),
                          .result = Result{*game.winner(), Reason::connection}};
        while (played.seconds.size() < played.moves.size()) {
            played.seconds.push_back(static_cast<float>(random.unit()));
        }
        spool.publish({task, job.game, job_fingerprint(line)},
                      {.game = job.game, .played = played, .host = "node"});
    }
}

double read_and_remove(const fs::path& folder) {
    const auto start = std::chrono::steady_clock::now();
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
        read_file(file);
        fs::remove(file);
    }
    return Seconds(std::chrono::steady_clock::now() - start).count();
}

void compare_with_floor() {
    const Sandbox sandbox;
    const double writing = write_batches(sandbox);
    const Spool spool(fs::directory_iterator(sandbox / "t.db.slurm")->path());
    std::vector<std::jthread> workers;
    for (const TaskId& task : spool.list_batches()) {
        workers.emplace_back(publish_outcomes, spool, task);
    }
    workers.clear();
    fs::copy(spool.root() / "outcomes", sandbox / "floor");
    sandbox.must_run("sync -f .");

    const double floor = read_and_remove(sandbox / "floor");
    const Ran accepting = sandbox.must_run(run_command);
    sandbox.must_run(fmt::format("hex-tourney status t.db --format json | "
                                 "grep -q '\"games\":{},\"games_left\":0.*\"void_attempts\":0'",
                                 games));
    const auto report = [&](const char* work, double seconds) {
        fmt::print("{:<44} {:6.2f} s {:8.0f} a second {:5.1f} x floor\n", work, seconds,
                   games / seconds, seconds / floor);
    };
    fmt::print("{} games; the coordinator's peak memory is {} MB\n", games,
               accepting.peak_kilobytes / 1024);
    report("Floor: read and remove the files", floor);
    report("Number the games and write their batches", writing);
    report("Accept: read, replay, store, remove, rate", accepting.seconds);
    report("Both", writing + accepting.seconds);
}

} // namespace
} // namespace hexarena::test

int main() {
    hexarena::test::compare_with_floor();
}
