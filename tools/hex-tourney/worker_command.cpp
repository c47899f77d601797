#include "lib/commands/tourney/commands.hpp"
#include "tools/common/value_options.hpp"
#include "tools/hex-tourney/commands.hpp"

namespace hexarena {

void add_worker_command(Program& program) {
    const auto batch = std::make_shared<std::filesystem::path>();
    const auto games_at_once = std::make_shared<int>(1);
    CLI::App& worker = program.command(
        "worker", "Play one batch of games on a cluster's node; run has Slurm start this",
        "hex-tourney worker league.db.slurm/5be1c07a92d4/hexarena-0000001-8f3a60c1de/0.jobs",
        [=] { return run_worker(*batch, *games_at_once); });
    worker.add_option("BATCH", *batch, "A batch in the folder that the nodes share")
        ->type_name("FILE")
        ->required();
    add_number(worker, "--concurrency", *games_at_once, 1, 1000, "N", "Games at once (default: 1)");
}

} // namespace hexarena
