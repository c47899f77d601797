#pragma once

#include <filesystem>

#include "lib/base/os/interrupts.hpp"

namespace hexarena {

/// Plays a batch as a local run would, and publishes each outcome in the spool around it. It
/// stops early when asked to, and when the run removes the batch.
///
/// Slurm ends a task by signalling its processes one by one, so an engine may die or resign just
/// before the worker gets its signal. An outcome other than a win by connection is therefore
/// published only if the worker is still running some seconds later. An engine's fault is void if
/// the task was suspended or ran out of memory during the game.
///
/// A failure to read the batch or to write an outcome is tried again for a while, and then thrown.
void play_batch(const std::filesystem::path& batch, int games_at_once,
                const StopRequest& stop_request);

} // namespace hexarena
