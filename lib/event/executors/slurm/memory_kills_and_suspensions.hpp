#pragma once

#include <csignal>
#include <cstdint>
#include <filesystem>

// Events on a node that can make an engine fail through no fault of its own.

namespace hexarena {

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

} // namespace hexarena
