#pragma once

#include <filesystem>

namespace hexarena {

/// Plays a batch as a local run would, and publishes each outcome in the spool around it. Returns
/// the exit status. It stops early on a signal, and when the coordinator removes the batch.
///
/// Slurm ends a task by signalling its processes one by one, so an engine may die, or resign, just
/// before the worker hears of it. An outcome that the board does not prove is therefore published
/// only once the worker has outlived it by some seconds. A fault in a game that was suspended, or
/// in which the task ran out of memory, is void.
int run_worker(const std::filesystem::path& batch, int games_at_once);

} // namespace hexarena
