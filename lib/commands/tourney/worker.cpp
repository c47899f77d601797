#include "lib/event/executors/slurm/worker.hpp"

#include <filesystem>

#include "lib/commands/tourney/commands.hpp"

namespace hexarena {

int run_worker(const std::filesystem::path& batch, int games_at_once) {
    Interrupts interrupts;
    play_batch(batch, games_at_once, [&] { return interrupts.request(); });
    return interrupts.exit_status();
}

} // namespace hexarena
