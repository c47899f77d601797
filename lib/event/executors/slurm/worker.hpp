#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>

#include "lib/base/os/interrupts.hpp"

namespace hexarena {

// Events on a node that can make an engine fail through no fault of its own.

/// Detects when the kernel kills a process of this task for lack of memory. The victim may not be
/// the engine that used the memory, and the worker usually survives. Without control groups it
/// detects nothing.
class MemoryKills {
public:
    /// `root` is the folder that holds `proc` and `sys`.
    explicit MemoryKills(const std::filesystem::path& root = "/");

    /// Whether a process has been killed since the last call.
    bool happened();

private:
    std::int64_t count() const;

    std::filesystem::path counter_;
    std::int64_t seen_ = 0;
};

/// While it exists, detects the signals with which Slurm suspends and resumes a task. Create it
/// before any thread, so that all threads block those signals.
class Suspensions {
public:
    Suspensions();
    Suspensions(const Suspensions&) = delete;
    Suspensions& operator=(const Suspensions&) = delete;
    ~Suspensions();

    /// Whether such a signal has arrived since the last call.
    bool happened();

private:
    sigset_t watched_{};
    sigset_t previous_mask_{};
};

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
