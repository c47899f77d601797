#pragma once

#include <filesystem>

#include "lib/os/interrupts.hpp"

namespace hexarena {

/// Plays a batch as a local run would, and publishes each outcome in the spool around it. It
/// stops early when asked to, and when the coordinator removes the batch.
///
/// Slurm ends a task by signalling its processes one by one, so an engine may die, or resign, just
/// before the worker hears of it. An outcome that the board does not prove is therefore published
/// only once the worker has outlived it by some seconds. A fault in a game that was suspended, or
/// in which the task ran out of memory, is void.
void play_batch(const std::filesystem::path& batch, int games_at_once,
                const StopRequest& stop_request);

} // namespace hexarena
