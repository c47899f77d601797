#include "lib/event/executors/slurm/worker.hpp"

#include <filesystem>

#include "tools/common/command.hpp"

namespace hexarena {

ToolCommand worker_command() {
    ToolCommand command(
        "worker", 170, "Play one batch of games on a cluster's node; run has Slurm start this",
        "hex-tourney worker league.db.slurm/5be1c07a92d4/hexarena-0000001-8f3a60c1de/0.jobs");
    auto& batch = command.keep<std::filesystem::path>();
    int& games_at_once = command.keep(1);
    command.option("BATCH", batch, "FILE", "A batch in the folder that the nodes share")
        ->required();
    command.number("--concurrency", games_at_once, 1, 1000, "N", "Games at once (default: 1)");
    command.runs([&] {
        Interrupts interrupts;
        play_batch(batch, games_at_once, [&] { return interrupts.request(); });
        return interrupts.exit_status();
    });
    return command;
}

} // namespace hexarena
