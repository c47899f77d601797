#include "lib/event/executors/slurm/worker.hpp"

#include <filesystem>

#include "tools/common/options.hpp"
#include "tools/common/program.hpp"

namespace hexarena {
namespace {

struct WorkerOptions {
    std::filesystem::path batch;
    int games_at_once = 1;
};

void add_worker_options(CLI::App& command, WorkerOptions& options) {
    command.add_option("BATCH", options.batch, "A batch in the folder that the nodes share")
        ->type_name("FILE")
        ->required();
    add_number(command, "--concurrency", options.games_at_once, 1, 1000, "N",
               "Games at once (default: 1)");
}

/// Plays until the batch is done or a signal arrives.
int run_worker(const WorkerOptions& options) {
    Interrupts interrupts;
    play_batch(options.batch, options.games_at_once, [&] { return interrupts.request(); });
    return interrupts.exit_status();
}

} // namespace

ToolCommand worker_command() {
    return {
        .name = "worker",
        .place = 170,
        .summary = "Play one batch of games on a cluster's node; run has Slurm start this",
        .examples =
            "hex-tourney worker league.db.slurm/5be1c07a92d4/hexarena-0000001-8f3a60c1de/0.jobs",
        .define = options_and_work(add_worker_options, run_worker)};
}

} // namespace hexarena
